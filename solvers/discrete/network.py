"""A small binary network with any weights: the textbook's, one update at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers.arrays import Ints
from solvers.clock import CYCLING, RUNNING, STEP, finish, running
from solvers.discrete import network_words as words
from solvers.discrete.state_space import StateSpace, state_number
from solvers.discrete.theorems import theorem_table
from solvers.hopfield.binary import narration
from solvers.hopfield.binary.parameters import TIES, UPDATE, Ties, Update
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary import update
from solvers.hopfield.engines.binary.wiring import energy, field, new_neurons, written_out
from solvers.parameters import Parameters, parameter
from solvers.problems.networks import Network
from solvers.roles import Role
from solvers.solver import NO_SUCH_ACTION, Action, Solver, State, Unit
from solvers.text import InputError, Message, Text
from solvers.trace import Trace, record
from solvers.view import Focus, Layer, Matrix, Table, View

UPDATE_NEURON = "update-neuron"
DRAWN_NEURONS = 6  # 64 states still fit a panel
PATIENCE = 20_000  # random updates: an equilibrium may be within reach and yet too unlikely to wait for


class DiscreteParameters(Parameters):
    update: Update = parameter("in-turn", UPDATE)
    ties: Ties = parameter("off", TIES)


@dataclass(kw_only=True)
class DiscreteState(State):
    network: update.BinaryNetwork  # its neurons are `best`
    before: Ints  # the neurons before the last update
    updates: int = 0  # since the start or the last edit


class Discrete(Solver[Network, DiscreteParameters, DiscreteState]):
    title = Text("Discrete Hopfield network", "离散 Hopfield 网络")
    question = Text("Where can the network go?", "网络能走到哪些状态？")
    parameters_model = DiscreteParameters
    problem_kinds = ("network",)
    units = (Unit(STEP, labels.UPDATE, pace=1),)
    phases = narration.PHASES
    series = (labels.BINARY_ENERGY,)
    charts = (narration.energy_chart(0),)

    def __init__(self, problem: Network, parameters: DiscreteParameters) -> None:
        super().__init__(problem, parameters)
        self.wiring = written_out(problem.weights, problem.thresholds)
        self.rule = update.named_rule(parameters.update, parameters.ties)

    @cached_property
    def state_space(self) -> StateSpace:
        return StateSpace(self.wiring, self.rule)

    @cached_property
    def theorems(self) -> Table:
        return theorem_table(self.wiring.weights, self.parameters.ties)

    def start(self, rng: np.random.Generator, trace: Trace) -> DiscreteState:
        neurons = new_neurons(self.problem.start)
        network = update.new_network(neurons, longest_cycle=2 ** len(self.problem))
        state = DiscreteState(rng=rng, best=neurons.y, network=network, before=neurons.y.copy())
        self._record(state, trace, Role.STATE)
        return state

    def advance(self, state: DiscreteState, trace: Trace) -> None:
        while running(state.clock):
            state.before[:] = state.best
            update.relax(state.network, self.wiring, self.rule, state.rng, state.clock)
            state.updates += 1
            self._record(state, trace, Role.STATE)
            if (
                self.rule.update == update.RANDOM
                and state.clock.status == RUNNING
                and self._is_hopeless(state)
            ):
                finish(state.clock, CYCLING)

    def _is_hopeless(self, state: DiscreteState) -> bool:
        """In a random order a repeat proves nothing alone. It ends the run where no way leads out."""
        if self.state_space.can_settle[state_number(state.best)]:
            return state.updates >= PATIENCE
        return bool(state.network.progress.flips) and update.met_before(state.network)

    def adapt(self, state: DiscreteState, previous: Self, trace: Trace) -> None:
        self._begin_afresh(state)

    def act(self, state: DiscreteState, action: Action, trace: Trace) -> None:
        if action.name != UPDATE_NEURON:
            raise InputError(NO_SUCH_ACTION(name=action.name))
        if len(action.values) != 3 or action.values[0] or action.values[1] not in range(len(self.problem)):
            raise InputError(words.BAD_NEURON(last=len(self.problem) - 1))
        neuron = int(action.values[1])
        state.before[:] = state.best
        update.update_neuron(state.network, self.wiring, neuron, self.rule.ties, 0.0, 0.0)
        self._begin_afresh(state)
        state.network.progress.neuron = neuron
        self._record(state, trace, Role.FOCUS)

    def _begin_afresh(self, state: DiscreteState) -> None:
        update.forget(state.network)
        state.updates = 0

    def _record(self, state: DiscreteState, trace: Trace, role: Role) -> None:
        record(trace, state.clock, 0, self._energy(state.best), role.value)

    def _energy(self, y: Ints) -> float:
        return energy(self.wiring, new_neurons(y))

    def observe(self, state: DiscreteState, focus: Focus | None) -> View:
        y, last = state.best, int(state.network.progress.neuron)
        active = (0, last) if last >= 0 else None
        layers: list[Layer] = [Matrix(y[None].astype(float), active, UPDATE_NEURON, rows_are_cities=False)]
        if len(y) <= DRAWN_NEURONS:
            layers.append(self.state_space.layer(y))
        at_rest = self.state_space.equilibria[state_number(y)]
        return View(
            [*layers, self.theorems],
            self._sentence(state),
            narration.SETTLED if at_rest else narration.phase_of(state.clock.status),
            self._detail(state, focus),
            facts=((labels.ENERGY, self._energy(y)), (words.STATE, words.spelled(y))),
            levels={0: self._energy(y)},
        )

    def _sentence(self, state: DiscreteState) -> Message:
        return words.JOINED(event=self._event(state), outlook=self._outlook(state))

    def _event(self, state: DiscreteState) -> Message:
        y, before, neuron = state.best, state.before, int(state.network.progress.neuron)
        change = words.energy_change(*(self.state_space.energies[state_number(each)] for each in (before, y)))
        if neuron >= 0:
            z = field(self.wiring, new_neurons(before), neuron)
            if y[neuron] == before[neuron]:
                return words.STAYS(neuron=neuron + 1, z=z, y=y[neuron])
            return words.BECOMES(neuron=neuron + 1, z=z, y=y[neuron], change=change)
        if state.updates and (y != before).any():
            return words.ALL_AT_ONCE(state=words.spelled(y), change=change)
        return words.STANDS(state=words.spelled(y), energy=self._energy(y))

    def _outlook(self, state: DiscreteState) -> Message:
        space, number, period = (
            self.state_space,
            state_number(state.best),
            int(state.network.progress.period),
        )
        if space.equilibria[number]:
            return words.AT_MINIMUM() if space.minima[number] else words.ON_A_SLOPE()
        if state.clock.status == RUNNING:
            unstable = np.flatnonzero(space.unstable[number] & space.bits) + 1
            wording = words.UNSTABLE_MINIMUM if space.minima[number] else words.UNSTABLE
            return wording(neurons=", ".join(map(str, unstable)))
        if self.rule.update == update.RANDOM:
            return words.GAVE_UP(updates=PATIENCE) if space.can_settle[number] else words.NO_WAY_OUT()
        return words.CYCLE(
            steps=period if self.rule.update == update.SYNCHRONOUS else period * len(self.problem)
        )

    def _detail(self, state: DiscreteState, focus: Focus | None) -> list[Message]:
        """What the pointed-at neuron would do now, or else what the last one did."""
        if focus is not None and focus[0] == 0 and 0 <= focus[1] < len(self.problem):
            heading, neuron, y = words.IF_UPDATED, focus[1], state.best
        elif state.network.progress.neuron >= 0:
            heading, neuron, y = words.WAS_UPDATED, int(state.network.progress.neuron), state.before
        else:
            return []
        z = field(self.wiring, new_neurons(y), neuron)
        terms = words.written_sum(self.wiring.weights[neuron], y, self.wiring.thresholds[neuron])
        decision = narration.decision(z, self.parameters.ties)
        return [heading(neuron=neuron + 1), words.FIELD(terms=terms, z=z), decision()]

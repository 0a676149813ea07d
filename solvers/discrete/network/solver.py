"""The small network as a solver."""

from functools import cached_property
from typing import Self

import numpy as np

from solvers import vocabulary
from solvers.clock import CYCLING, RUNNING, STEP, finish, running
from solvers.discrete.network import dynamics, narration
from solvers.discrete.network.dynamics import DiscreteState
from solvers.discrete.network.parameters import DiscreteParameters
from solvers.discrete.network.state_space import StateSpace, state_number
from solvers.discrete.network.theorems import theorem_table
from solvers.hopfield.binary import narration as binary
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary import update
from solvers.hopfield.engines.binary.wiring import energy, new_neurons, written_out
from solvers.problems.networks import Network
from solvers.roles import Role
from solvers.solver import NO_SUCH_ACTION, Action, Solver, Unit
from solvers.text import InputError, Text
from solvers.trace import Trace, record
from solvers.view import Focus, Layer, Matrix, Table, View

UPDATE_NEURON = "update-neuron"
DRAWN_NEURONS = 6  # 64 states still fit a panel


class Discrete(Solver[Network, DiscreteParameters, DiscreteState]):
    title = Text("Discrete Hopfield network", "离散 Hopfield 网络")
    question = Text("Where can the network go?", "网络能走到哪些状态？")
    parameters_model = DiscreteParameters
    problem_kinds = ("network",)
    units = (Unit(STEP, labels.UPDATE, pace=1),)
    phases, series, charts = binary.PHASES, narration.SERIES, narration.CHARTS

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
            dynamics.step(state, self.wiring, self.rule)
            self._record(state, trace, Role.STATE)
            unsettled = self.rule.update == update.RANDOM and state.clock.status == RUNNING
            if unsettled and dynamics.never_settles(state, self.state_space):
                finish(state.clock, CYCLING)

    def adapt(self, state: DiscreteState, previous: Self, trace: Trace) -> None:
        dynamics.forget(state)

    def act(self, state: DiscreteState, action: Action, trace: Trace) -> None:
        if action.name != UPDATE_NEURON:
            raise InputError(NO_SUCH_ACTION(name=action.name))
        if len(action.values) != 3 or action.values[0] or action.values[1] not in range(len(self.problem)):
            raise InputError(narration.BAD_NEURON(last=len(self.problem) - 1))
        dynamics.update_by_hand(state, self.wiring, self.rule, int(action.values[1]))
        self._record(state, trace, Role.FOCUS)

    def _record(self, state: DiscreteState, trace: Trace, role: Role) -> None:
        record(trace, state.clock, narration.ENERGY, energy(self.wiring, state.network.neurons), role.value)

    def observe(self, state: DiscreteState, focus: Focus | None) -> View:
        y, last = state.best, int(state.network.progress.neuron)
        active = (0, last) if last >= 0 else None
        layers: list[Layer] = [Matrix(y[None].astype(float), active, UPDATE_NEURON, rows_are_cities=False)]
        if len(y) <= DRAWN_NEURONS:
            layers.append(self.state_space.layer(y))
        at_rest = self.state_space.equilibria[state_number(y)]
        level = energy(self.wiring, state.network.neurons)
        return View(
            [*layers, self.theorems],
            narration.sentence(state, self.wiring, self.state_space),
            binary.SETTLED if at_rest else binary.phase_of(state.clock.status),
            narration.detail(state, self.wiring, self.parameters.ties, focus),
            facts=((vocabulary.ENERGY, level), (narration.STATE, narration.as_text(y))),
            levels={narration.ENERGY: level},
        )

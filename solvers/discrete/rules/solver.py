"""A solver of any binary problem, but for how its neurons move."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, Self, TypeVar

import numpy as np

from solvers.arrays import Floats, Record
from solvers.clock import MINIMUM, STEP
from solvers.discrete.rules import narration, sampling
from solvers.hopfield.display import labels
from solvers.hopfield.display.picture import SET_NEURON, neuron_setting
from solvers.hopfield.engines.binary.between import mean_energy
from solvers.hopfield.engines.binary.sparse import (
    SparseNetwork,
    SparseWiring,
    keep_if_best,
    random_network,
    refresh,
    sparse_wiring,
)
from solvers.hopfield.readout import FIRING
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.problems.binary.base import Formulated
from solvers.roles import Role
from solvers.solver import Action, Solver, State
from solvers.text import InputError, Message, Text
from solvers.trace import Trace
from solvers.view import Focus, Layer, Matrix, Pressures, View

MOST_SHOWN = 40_000  # neurons, and rules
PENALTY = Control(
    Text("Rules' weight", "规则的权重"),
    Text(
        "What a broken rule costs before any learning, in units of a neuron's usual cost.",
        "学习之前违反一条规则的代价，以神经元通常的代价为单位。",
    ),
    "A₀",
    log=True,
)


class RulesParameters(Parameters):
    penalty: float = parameter(1.0, PENALTY, (0.001, 1000))


class Progress(Record):
    event: int


@dataclass(kw_only=True)
class RulesState(State):
    """`best` is the state with the fewest broken rules, and of those the cheapest."""

    net: SparseNetwork
    progress: Progress


ParametersType = TypeVar("ParametersType", bound=RulesParameters)
StateType = TypeVar("StateType", bound=RulesState)


class RulesSolver(Solver[Formulated, ParametersType, StateType], Generic[ParametersType, StateType]):
    question = Text("Which neurons fire?", "哪些神经元被激活？")
    problem_kinds: ClassVar[Sequence[str]] = ("sudoku", "colouring", "max-cut", "queens", "binary", "network")
    series, charts = sampling.SERIES, narration.CHARTS

    @classmethod
    def defaults(cls, problem: Formulated) -> Settings:
        """A weight that is not learned must outweigh any neuron's cost, or breaking a rule would pay."""
        if not (problem.has_cost and len(problem.formulation.rules)):
            return {}
        wiring = sparse_wiring(problem.formulation)
        return {"penalty": float(np.clip(np.ceil(2.5 * wiring.largest / wiring.unit), 1, 1000))}

    @cached_property
    def wiring(self) -> SparseWiring:
        return sparse_wiring(self.problem.formulation)

    @property
    def penalty(self) -> float:
        return self.parameters.penalty * self.wiring.unit

    @abstractmethod
    def new_state(self, start: RulesState) -> StateType: ...

    @abstractmethod
    def narrate(self, state: StateType) -> tuple[Message, int]:
        """The sentence, and the phase."""

    def start(self, rng: np.random.Generator, trace: Trace) -> StateType:
        net, best = random_network(self.wiring, self.penalty, rng), self.problem.formulation.settled.copy()
        if (start := self.problem.formulation.start) is not None:
            net.spins[:] = 2 * start[self.wiring.places] - 1
        state = self.new_state(RulesState(rng=rng, best=best, net=net, progress=Progress()))
        self.disturb(state, sampling.BEGAN, trace)
        return state

    def disturb(self, state: StateType, event: int, trace: Trace) -> None:
        refresh(state.net, self.wiring)
        keep_if_best(state.net, self.wiring, state.best)
        state.progress.event, role = event, Role.FOCUS if event == sampling.EDITED else Role.STATE
        sampling.sample(state.net.totals, state.clock, trace, role.value)

    def adapt(self, state: StateType, previous: Self, trace: Trace) -> None:
        """Each weight moves as far as the slider moved, so that what was learned stays."""
        self.wiring = previous.wiring
        state.net.penalties[:] = self.penalty + (state.net.penalties - previous.penalty)
        self.disturb(state, sampling.EDITED, trace)

    def act(self, state: StateType, action: Action, trace: Trace) -> None:
        formulation = self.problem.formulation
        row, column, value = neuron_setting(action, *formulation.shape)
        if not formulation.free[place := row * formulation.shape[1] + column]:
            raise InputError(narration.SETTLED(neuron=self.problem.neuron_name(place)))
        state.net.spins[np.searchsorted(self.wiring.places, place)] = 1 if value >= FIRING else -1
        self.disturb(state, sampling.EDITED, trace)

    def has_result(self, state: StateType) -> bool:
        return not state.net.totals.best_broken

    def observe(self, state: StateType, focus: Focus | None) -> View:
        net, totals, problem = state.net, state.net.totals, self.problem
        rows, columns = problem.formulation.shape
        place = focus[0] * columns + focus[1] if focus and focus[0] < rows and focus[1] < columns else None
        levels = {sampling.ENERGY: totals.energy, sampling.BROKEN: totals.broken, sampling.COST: totals.cost}
        levels |= {} if totals.best_broken else {sampling.BEST: totals.best_cost}
        sentence, phase = self.narrate(state)
        return View(
            self.layers(state),
            narration.SHOWS_THE_BEST(sentence=sentence) if self.stopped_off_best(state) else sentence,
            phase,
            detail=self.detail(state)
            if place is None
            else narration.field_in_numbers(problem, net, self.wiring, place),
            facts=[
                *narration.score(problem, net, self.wiring),
                (labels.MINIMA, int(state.clock.counts[MINIMUM])),
            ],
            levels={series: float(level) for series, level in levels.items()},
        )

    def stopped_off_best(self, state: StateType) -> bool:
        clock, totals = state.clock, state.net.totals
        stopped = clock.status or clock.rested_at == clock.counts[STEP]
        worse = (totals.broken, totals.cost - self.wiring.tie) > (totals.best_broken, totals.best_cost)
        return bool(stopped and worse)

    def layers(self, state: StateType) -> list[Layer]:
        net, wiring, layers = state.net, self.wiring, list[Layer]()
        if 0 < len(self.problem.formulation) <= MOST_SHOWN >= len(net.excesses):
            flipped = state.progress.event == sampling.FLIPPED
            active = (
                divmod(int(wiring.places[net.totals.neuron]), self.problem.formulation.shape[1])
                if flipped
                else None
            )
            thresholds = np.zeros(len(self.problem.formulation), np.float32)
            thresholds[wiring.places] = net.thresholds / wiring.unit
            lifts = ((net.penalties - self.penalty) / wiring.unit).astype(np.float32)
            layers.append(Matrix(self.neurons(state), active, SET_NEURON, rows_are_cities=False))
            excesses, best = narration.excesses(net, wiring).astype(np.int32), None
            if self.stopped_off_best(state):
                best = state.best.copy(), self.problem.formulation.rules.excesses(state.best).astype(np.int32)
            layers.append(Pressures(excesses, lifts, thresholds, best))
        return [*layers, narration.rules_table(self.problem, net, wiring)] if len(net.excesses) else layers

    def detail(self, state: StateType) -> list[Message]:
        """The sum of the neuron that was updated last."""
        if state.progress.event not in (sampling.FLIPPED, sampling.STAYED):
            return []
        place = int(self.wiring.places[state.net.totals.neuron])
        return narration.field_in_numbers(self.problem, state.net, self.wiring, place)

    def neurons(self, state: StateType) -> Floats:
        values = self.problem.formulation.settled.astype(np.float64)
        values[self.wiring.places] = state.net.spins > 0
        return values.reshape(self.problem.formulation.shape)

    def energy_at(self, state: StateType, neurons: Floats) -> float:
        room = np.zeros(self.wiring.targets.max(initial=0))
        return mean_energy(state.net, self.wiring, neurons.ravel()[self.wiring.places], room)

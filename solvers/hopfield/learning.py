"""A Hopfield network that escapes its minima by learning the coefficients of its own energy."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers.arrays import Floats
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield import learning_cycle as cycle
from solvers.hopfield import learning_words as words
from solvers.hopfield.display.picture import QUESTION, neuron_layers, neuron_setting, within
from solvers.hopfield.learning_cycle import Network, Setting
from solvers.hopfield.learning_energy import Coefficients, energy, new_neurons
from solvers.hopfield.learning_parameters import LearningParameters
from solvers.hopfield.learning_rule import Rule, first_lessons, set_coefficients
from solvers.hopfield.learning_terrain import Terrain, terrain_of
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace, record_each, recording
from solvers.view import Edges, Focus, Layer, View


@dataclass(kw_only=True)
class LearningState(State):
    network: Network


class HopfieldLearning(TourSolver[LearningParameters, LearningState]):
    title = Text("Hopfield network with learning", "带学习的 Hopfield 网络")
    question = QUESTION
    parameters_model = LearningParameters
    units = (
        Unit(ROUND, Text("sweep", "一轮扫描"), pace=14),
        Unit(STEP, Text("column", "一列神经元"), pace=4),
        Unit(MINIMUM, Text("minimum", "极小点"), pace=1),
    )
    phases = words.PHASES
    series = words.SERIES
    charts = words.CHARTS
    max_cities = 500
    revision = 2

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        """A small map has few minima to try. On a large one each is dear, and needs slower cooling."""
        n = len(problem)
        return {"patience": min(200 * n, 2000, 6_000_000 // n**2), "cooling": min(0.1, round(8 / n, 3))}

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.problem.distances)

    @cached_property
    def setting(self) -> Setting:
        rule = Rule(**self.parameters.model_dump())
        return Setting(self.problem.space, self.terrain, rule, self._original_coefficients())

    def _original_coefficients(self) -> Coefficients:
        return Coefficients(
            edges=self.parameters.distance * self.terrain.edges,
            rows=self.parameters.rows * self.terrain.scales,
            thresholds=np.zeros(len(self.problem)),
            temperature=np.array([self.parameters.temperature]),
        )

    def start(self, rng: np.random.Generator, trace: Trace) -> LearningState:
        n = len(self.problem)
        y = 1 + rng.random((n, n))
        network = Network(
            neurons=new_neurons(y / y.sum(axis=0)),
            coefficients=self._original_coefficients(),
            lessons=first_lessons(self.terrain),
            progress=cycle.new_progress(),
            scratch=np.zeros(n),
            tour=np.arange(n),
        )
        state = LearningState(rng=rng, best=np.arange(n), network=network)
        self._resume(state, trace, Role.STATE)
        return state

    def advance(self, state: LearningState, trace: Trace) -> None:
        cycle.run(state.network, self.setting, state.rng, state.best, state.clock, trace)

    def adapt(self, state: LearningState, previous: Self, trace: Trace) -> None:
        self.terrain = previous.terrain
        self._resume(state, trace, Role.FOCUS)

    def act(self, state: LearningState, action: Action, trace: Trace) -> None:
        city, stop, value = neuron_setting(action, len(self.problem))
        y = state.network.neurons.y
        y[:, stop] = _column_with(y[:, stop], city, value)
        state.network = state.network._replace(neurons=new_neurons(y))
        self._resume(state, trace, Role.FOCUS)

    def _resume(self, state: LearningState, trace: Trace, role: Role) -> None:
        """After a change from outside, what was a minimum may be one no longer."""
        network = state.network
        set_coefficients(network.coefficients, network.lessons, self.terrain, self.setting.rule)
        network.progress["moved"], network.progress["cold_sweeps"] = 1.0, 0
        if network.progress["phase"] == cycle.STUCK:
            network.progress["phase"] = cycle.DESCEND
        if recording(trace):
            record_each(trace, state.clock, self._levels(network), role.value)

    def _levels(self, network: Network) -> tuple[float, ...]:
        y, lifts, weight = network.neurons.y, network.lessons.lifts, self.parameters.distance
        return cycle.levels(network.coefficients, self.setting.original, y, lifts, weight)

    def observe(self, state: LearningState, focus: Focus | None) -> View:
        network, labels = state.network, self.problem.labels
        y, stop = network.neurons.y, int(network.progress["stop"])
        active = (int(y[:, stop - 1].argmax()), stop - 1) if stop else None
        return View(
            layers=[*neuron_layers(y, active, focus), *_lifted_edges(network)],
            sentence=words.sentence(network, self.setting.rule, state.clock["best_length"], labels),
            phase=int(network.progress["phase"]),
            detail=words.detail(network, self.setting, within(y, focus) or active, labels),
            facts=[
                (words.MINIMA, int(state.clock["counts"][MINIMUM])),
                (words.TEMPERATURE, float(network.coefficients.temperature[0])),
            ],
            levels=dict(enumerate(self._levels(network))),
        )

    def neurons(self, state: LearningState) -> Floats:
        return state.network.neurons.y

    def energy_at(self, state: LearningState, neurons: Floats) -> float:
        return energy(state.network.coefficients, neurons)


def _column_with(column: Floats, city: int, value: float) -> Floats:
    """One neuron set by hand. Its rivals share the rest as before, or evenly if all were silent."""
    rivals = np.arange(len(column)) != city
    shares = column * rivals if column[rivals].any() else 1.0 * rivals
    return np.where(rivals, (1 - value) * shares / shares.sum(), value)


def _lifted_edges(network: Network) -> list[Layer]:
    if network.progress["phase"] not in (cycle.LIFT, cycle.ESCAPE):
        return []
    pairs = network.lessons.lifted
    return [Edges(pairs[pairs[:, 0] >= 0], Role.LIFT)]

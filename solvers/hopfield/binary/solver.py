"""The binary network, and what any network on the binary grid does with edits and its view."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np

from solvers.arrays import Floats
from solvers.clock import STEP
from solvers.hopfield.binary import narration, sampling
from solvers.hopfield.binary.parameters import BinaryParameters, GridParameters
from solvers.hopfield.display import labels, picture
from solvers.hopfield.display.faults import EDITED, Decoding
from solvers.hopfield.engines.binary.grid import grid_energy, mean_grid_energy, new_grid, random_network
from solvers.hopfield.engines.binary.update import BinaryNetwork, UpdateRule, forget, named_rule
from solvers.hopfield.engines.binary.wiring import flip
from solvers.hopfield.readout import FIRING
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, Solver, State, Unit
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View


@dataclass(kw_only=True)
class GridState(State):
    network: BinaryNetwork


ParametersType = TypeVar("ParametersType", bound=GridParameters)
StateType = TypeVar("StateType", bound=GridState)


class GridSolver(Solver[Cities, ParametersType, StateType]):
    question = picture.QUESTION
    max_cities = 300

    def __init__(self, problem: Cities, parameters: ParametersType) -> None:
        super().__init__(problem, parameters)
        p = parameters
        self.grid = new_grid(problem, p.row_weight, p.column_weight, p.distance_weight, p.bias)

    def adapt(self, state: StateType, previous: Self, trace: Trace) -> None:
        self.disturb(state, trace)

    def act(self, state: StateType, action: Action, trace: Trace) -> None:
        city, stop, value = picture.neuron_setting(action, len(self.problem))
        neurons, neuron = state.network.neurons, city * len(self.problem) + stop
        if neurons.y[neuron] != (value >= FIRING):
            flip(neurons, neuron)
        self.disturb(state, trace)

    def disturb(self, state: StateType, trace: Trace) -> None:
        forget(state.network, by_hand=True)
        self.record(state, trace, Role.FOCUS)

    def record(self, state: StateType, trace: Trace, role: Role) -> None:
        sampling.record_levels(state.network, self.grid, state.clock, trace, role.value)

    @abstractmethod
    def narrate(self, state: StateType, decoded: Decoding) -> tuple[Message, int]:
        """The sentence and the phase."""

    @abstractmethod
    def explain(self, state: StateType, z: float) -> Message:
        """What a neuron with this field does."""

    def observe(self, state: StateType, focus: Focus | None) -> View:
        wiring, neurons, progress = self.grid.wiring, state.network.neurons, state.network.progress
        y = neurons.y.reshape(wiring.stops, -1).astype(float)
        decoded, detail = narration.decode_grid(y, self.problem), []
        sentence, phase = self.narrate(state, decoded)
        active = divmod(int(progress.neuron), len(y)) if progress.neuron >= 0 else None
        if neuron := picture.within(y, focus) or active:
            lines, z = narration.field_in_numbers(wiring, neurons, neuron, self.problem.labels)
            detail = [*lines, self.explain(state, z)]
        return View(
            picture.neuron_layers(y, active, focus),
            EDITED(decoded=decoded.clause) if progress.by_hand else sentence,
            phase,
            detail,
            levels=dict(enumerate(grid_energy(neurons, wiring))),
        )


class HopfieldBinary(GridSolver[BinaryParameters, GridState]):
    title = Text("Binary Hopfield network", "二值 Hopfield 网络")
    parameters_model = BinaryParameters
    units = (Unit(STEP, labels.UPDATE, pace=40), picture.UNITS[0])
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS

    @property
    def rule(self) -> UpdateRule:
        return named_rule(self.parameters.update, self.parameters.ties)

    def start(self, rng: np.random.Generator, trace: Trace) -> GridState:
        state = GridState(rng=rng, best=np.arange(len(self.problem)), network=random_network(self.grid, rng))
        self.record(state, trace, Role.STATE)
        return state

    def advance(self, state: GridState, trace: Trace) -> None:
        sampling.settle(state.network, self.grid, self.rule, state.best, state.rng, state.clock, trace)

    def neurons(self, state: GridState) -> Floats:
        return state.network.neurons.y.reshape(len(self.problem), -1).astype(float)

    def energy_at(self, state: GridState, neurons: Floats) -> float:
        return mean_grid_energy(neurons, self.grid.wiring)

    def narrate(self, state: GridState, decoded: Decoding) -> tuple[Message, int]:
        sentence = narration.sentence(state.network, self.rule, decoded, state.clock)
        return sentence, narration.phase_of(state.clock.status)

    def explain(self, state: GridState, z: float) -> Message:
        return narration.decision(z, self.parameters.ties)()

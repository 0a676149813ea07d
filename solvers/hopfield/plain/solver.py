"""The plain network, and what any network that descends like it does with edits and its view."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np

from solvers.arrays import Floats
from solvers.clock import RUNNING
from solvers.hopfield.display import picture
from solvers.hopfield.display.faults import Decoding, decode
from solvers.hopfield.distances import unit_distances
from solvers.hopfield.engines.sigmoid.energy import energies, measure
from solvers.hopfield.engines.sigmoid.neurons import new_weights, set_output
from solvers.hopfield.plain import dynamics, narration, sampling
from solvers.hopfield.plain.parameters import DescentParameters, PlainParameters
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, Solver, State
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View


@dataclass(kw_only=True)
class DescentState(State):
    descent: dynamics.Descent


ParametersType = TypeVar("ParametersType", bound=DescentParameters)
StateType = TypeVar("StateType", bound=DescentState)


class DescentSolver(Solver[Cities, ParametersType, StateType]):
    question = picture.QUESTION
    units = picture.UNITS
    max_cities = 300

    def __init__(self, problem: Cities, parameters: ParametersType) -> None:
        super().__init__(problem, parameters)
        p = parameters
        weights = new_weights(p.row_weight, p.column_weight, p.distance_weight, p.bias, p.temperature)
        self.setup = dynamics.DescentSetup(problem.space, unit_distances(problem), weights, p.time_step)

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        """The paper's at ten cities. Elsewhere T falls with n, so that a row's idle neurons sum to little."""
        if len(problem) == 10:
            return {}
        temperature = min(0.25, round(0.5 / math.log(len(problem)), 3))
        return {"bias": 0.55, "distance_weight": 1.0, "temperature": temperature}

    def adapt(self, state: StateType, previous: Self, trace: Trace) -> None:
        if self.setup.original != previous.setup.original:
            dynamics.shift_weights(state.descent, previous.setup.original, self.setup.original)
            self.disturb(state, trace)

    def act(self, state: StateType, action: Action, trace: Trace) -> None:
        city, stop, y = picture.neuron_setting(action, len(self.problem))
        set_output(state.descent.network, city, stop, y, self.parameters.temperature)
        self.disturb(state, trace)

    def disturb(self, state: StateType, trace: Trace) -> None:
        dynamics.unsettle(state.descent)
        self.record(state, trace, Role.FOCUS)

    def record(self, state: StateType, trace: Trace, role: Role) -> None:
        sampling.record_levels(state.descent, self.setup, state.clock, trace, role.value)

    def neurons(self, state: StateType) -> Floats:
        return state.descent.network.y

    def energy_at(self, state: StateType, neurons: Floats) -> float:
        """F, since that is what the neurons descend."""
        return energies(state.descent.weights, self.setup.distances, neurons)[1]

    @abstractmethod
    def narrate(self, state: StateType, decoded: Decoding) -> tuple[Message, int]:
        """The sentence and the phase."""

    def observe(self, state: StateType, focus: Focus | None) -> View:
        descent, setup, y = state.descent, self.setup, state.descent.network.y
        active = narration.last_updated(descent)
        neuron = picture.within(y, focus) or active
        return View(
            picture.neuron_layers(y, active, focus),
            *self.narrate(state, decode(y, self.problem)),
            detail=narration.update_in_numbers(descent, setup, neuron, self.problem.labels) if neuron else (),
            levels=dict(enumerate(sampling.levels(descent.weights, setup, measure(setup.distances, y)))),
        )


class Hopfield(DescentSolver[PlainParameters, DescentState]):
    title = Text("Hopfield network", "Hopfield 网络")
    parameters_model = PlainParameters
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS

    def start(self, rng: np.random.Generator, trace: Trace) -> DescentState:
        descent = dynamics.random_descent(self.setup, rng)
        state = DescentState(rng=rng, best=np.arange(len(self.problem)), descent=descent)
        self.record(state, trace, Role.STATE)
        return state

    def advance(self, state: DescentState, trace: Trace) -> None:
        sampling.settle(state.descent, self.setup, state.best, state.clock, trace)

    def narrate(self, state: DescentState, decoded: Decoding) -> tuple[Message, int]:
        if state.clock.status == RUNNING:
            return narration.descending(state.descent, decoded, state.clock), narration.DESCEND
        return decoded.verdict(narration.STUCK_ON_TOUR), narration.STUCK

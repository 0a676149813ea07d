"""Mean-field annealing as a solver."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers import vocabulary
from solvers.arrays import Floats
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield.display import labels, picture
from solvers.hopfield.display.faults import decode
from solvers.hopfield.distances import with_round_trips
from solvers.hopfield.engines.potts import set_neuron
from solvers.hopfield.mean_field import dynamics, narration, sampling
from solvers.hopfield.mean_field.parameters import MeanFieldParameters
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, View


@dataclass(kw_only=True)
class MeanFieldState(State):
    network: dynamics.MeanFieldNetwork


class MeanField(TourSolver[MeanFieldParameters, MeanFieldState]):
    title = Text("Mean-field annealing", "平均场退火")
    question = picture.QUESTION
    parameters_model = MeanFieldParameters
    units = (
        Unit(ROUND, labels.SWEEP, pace=20),
        Unit(STEP, labels.COLUMN, pace=4),
        Unit(MINIMUM, labels.ONE_COOLING, pace=1),
    )
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS
    max_cities = 500

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        return {"patience": len(problem) // 2}

    @cached_property
    def distances_and_spacing(self) -> tuple[Floats, Floats]:
        return with_round_trips(self.problem.distances)

    @cached_property
    def rule(self) -> dynamics.CoolingRule:
        return dynamics.CoolingRule(self.distances_and_spacing[1], **self.parameters.model_dump())

    def start(self, rng: np.random.Generator, trace: Trace) -> MeanFieldState:
        network = dynamics.new_network(self.distances_and_spacing[0])
        state = MeanFieldState(rng=rng, best=np.arange(len(self.problem)), network=network)
        dynamics.reheat(network, self.rule, rng)
        sampling.record_levels(network, state.clock, trace, Role.HEAT.value)
        return state

    def advance(self, state: MeanFieldState, trace: Trace) -> None:
        space = self.problem.space
        sampling.anneal(state.network, self.rule, space, state.rng, state.best, state.clock, trace)

    def adapt(self, state: MeanFieldState, previous: Self, trace: Trace) -> None:
        self.distances_and_spacing = previous.distances_and_spacing
        dynamics.set_rows(state.network, self.rule)
        sampling.record_levels(state.network, state.clock, trace, Role.FOCUS.value)

    def act(self, state: MeanFieldState, action: Action, trace: Trace) -> None:
        """Set a neuron, and let every neuron respond."""
        network, progress, count = state.network, state.network.progress, len(self.problem)
        set_neuron(network.neurons, *picture.neuron_setting(action, count))
        if progress.molten < count:
            progress.molten = count
            dynamics.reset_rows(network, self.rule, 1.0)
        progress.phase, progress.stop, progress.position = dynamics.COOL, -1, 0
        sampling.record_levels(network, state.clock, trace, Role.FOCUS.value)

    def observe(self, state: MeanFieldState, focus: Focus | None) -> View:
        network, names = state.network, self.problem.labels
        y, stop = network.neurons.y, int(network.progress.stop)
        active = None if stop < 0 else (int(network.neurons.winners[stop]), stop)
        neuron = picture.within(y, focus) or active
        return View(
            picture.neuron_layers(y, active, focus),
            narration.sentence(network, decode(y, self.problem), state.clock.best_length, names),
            int(network.progress.phase),
            detail=narration.detail(network, neuron, names) if neuron else (),
            facts=[
                (vocabulary.TEMPERATURE, float(network.coefficients.temperature[0])),
                (narration.COOLINGS, int(state.clock.counts[MINIMUM])),
            ],
            levels=dict(enumerate(sampling.levels(network))),
        )

"""The learning network as a solver."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers import vocabulary
from solvers.arrays import Floats
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield.display import labels, picture
from solvers.hopfield.display.faults import decode
from solvers.hopfield.distances import in_short_legs
from solvers.hopfield.engines import potts
from solvers.hopfield.learning import cycle, narration, sampling, worked_step
from solvers.hopfield.learning.dynamics import CEILING, LearningRule
from solvers.hopfield.learning.lifts import standing_lifts
from solvers.hopfield.learning.parameters import LearningParameters, defaults_for
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, View


@dataclass(kw_only=True)
class LearningState(State):
    learner: cycle.Learner


class HopfieldLearning(TourSolver[LearningParameters, LearningState]):
    title = Text("Hopfield network with learning", "带学习的 Hopfield 网络")
    question = picture.QUESTION
    parameters_model, retired_parameters = LearningParameters, ("memory",)
    units = (Unit(ROUND, labels.SWEEP, pace=14), Unit(STEP, labels.COLUMN, pace=4), picture.UNITS[2])
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS
    max_cities = 500
    revision = 3

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        return defaults_for(len(problem))

    @cached_property
    def distances_and_ways(self) -> tuple[Floats, Floats]:
        return in_short_legs(self.problem.distances)

    @cached_property
    def setup(self) -> cycle.LearningSetup:
        p, count = self.parameters, len(self.problem)
        distances, ways = (p.distance * each for each in self.distances_and_ways)
        original = potts.Coefficients(
            ways, np.full(count, p.rows), np.zeros(count), np.array([p.temperature])
        )
        rates = p.rate * p.edge_rate, p.rate * p.row_rate, p.rate * p.threshold_rate
        rule = LearningRule(*rates, p.fading, p.row_fading, original, distances, CEILING * (1 + ways.max()))
        return cycle.LearningSetup(rule, np.arange(count), p.warming, p.cooling, p.restart, p.patience)

    def start(self, rng: np.random.Generator, trace: Trace) -> LearningState:
        learner = cycle.new_learner(self.setup.rule.original, rng)
        state = LearningState(rng=rng, best=np.arange(len(self.problem)), learner=learner)
        sampling.record_levels(learner, self.setup, state.clock, trace, Role.STATE.value)
        return state

    def advance(self, state: LearningState, trace: Trace) -> None:
        sampling.learn(
            state.learner, self.setup, self.problem.space, state.rng, state.best, state.clock, trace
        )

    def adapt(self, state: LearningState, previous: Self, trace: Trace) -> None:
        """Move each coefficient as far as its slider moved, so that what was learned stays."""
        self.distances_and_ways = previous.distances_and_ways
        new, old = self.setup.rule.original, previous.setup.rule.original
        for learned, now, before in zip(state.learner.learned, new, old, strict=True):
            learned[:] = now + (learned - before)
        self._disturb(state, trace)

    def act(self, state: LearningState, action: Action, trace: Trace) -> None:
        potts.set_neuron(state.learner.neurons, *picture.neuron_setting(action, len(self.problem)))
        self._disturb(state, trace)

    def _disturb(self, state: LearningState, trace: Trace) -> None:
        """After an edit the sweep under way proves no equilibrium, and the jump in energy is the user's."""
        progress = state.learner.progress
        progress.stage, progress.sweeps, progress.moved = cycle.EDITED, 0, progress.stop > 0
        sampling.record_levels(state.learner, self.setup, state.clock, trace, Role.FOCUS.value)

    def observe(self, state: LearningState, focus: Focus | None) -> View:
        learner, names = state.learner, self.problem.labels
        y, stop = learner.neurons.y, int(learner.progress.stop) - 1
        active = (int(learner.neurons.winners[stop]), stop) if stop >= 0 else None
        return View(
            [
                *picture.neuron_layers(y, active, focus),
                *worked_step.layers(learner, names),
                standing_lifts(learner.learned, self.setup.rule),
            ],
            *narration.situation(learner, self.setup, decode(y, self.problem), state.clock),
            detail=worked_step.detail(learner, self.setup, picture.within(y, focus), names),
            facts=[
                (labels.MINIMA, int(state.clock.counts[MINIMUM])),
                (vocabulary.TEMPERATURE, float(learner.learned.temperature[0])),
            ],
            levels=dict(enumerate(sampling.levels(learner, self.setup))),
        )

    def neurons(self, state: LearningState) -> Floats:
        return state.learner.neurons.y

    def energy_at(self, state: LearningState, neurons: Floats) -> float:
        others = potts.new_neurons(len(neurons))
        others.y[:] = neurons
        potts.normalise(others)
        return potts.energy(state.learner.learned, others)

"""The chaotic network as a solver."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from solvers.arrays import Floats
from solvers.hopfield.chaotic import dynamics, narration, sampling
from solvers.hopfield.chaotic.dynamics import BIAS, STEEPNESS, ChaosSetup
from solvers.hopfield.chaotic.parameters import FEEDBACK, ChaoticParameters
from solvers.hopfield.display import picture
from solvers.hopfield.display.faults import decode
from solvers.hopfield.distances import capped
from solvers.hopfield.engines.sigmoid.neurons import new_weights, set_output
from solvers.roles import Role
from solvers.solver import Action, State, TourSolver
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, View


@dataclass(kw_only=True)
class ChaoticState(State):
    chaos: dynamics.Chaos
    probe: sampling.Probe


class Chaotic(TourSolver[ChaoticParameters, ChaoticState]):
    title = Text("Chaotic network", "混沌神经网络")
    question = picture.QUESTION
    parameters_model = ChaoticParameters
    units = (replace(picture.UNITS[0], pace=40), *picture.UNITS[1:])
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS
    max_cities = 200

    @cached_property
    def distances(self) -> Floats:
        return capped(self.problem.distances)

    @cached_property
    def setup(self) -> ChaosSetup:
        p = self.parameters
        weights = new_weights(p.row_weight, p.column_weight, p.distance_weight, BIAS, STEEPNESS)
        return ChaosSetup(self.problem.space, self.distances, weights, p.feedback, p.decay, p.input_gain)

    def start(self, rng: np.random.Generator, trace: Trace) -> ChaoticState:
        chaos, probe = dynamics.new_chaos(len(self.problem)), sampling.new_probe(len(self.problem))
        state = ChaoticState(rng=rng, best=np.arange(len(self.problem)), chaos=chaos, probe=probe)
        dynamics.randomise(chaos, self.setup, rng)
        sampling.record_levels(chaos, self.setup, state.clock, trace, Role.HEAT.value)
        return state

    def advance(self, state: ChaoticState, trace: Trace) -> None:
        sampling.search(state.chaos, state.probe, self.setup, state.rng, state.best, state.clock, trace)

    def adapt(self, state: ChaoticState, previous: Self, trace: Trace) -> None:
        """Moving the slider of z₀ sets z to it, so that the chaos can be brought back by hand."""
        self.distances = previous.distances
        if self.parameters.feedback != previous.parameters.feedback:
            state.chaos.progress.feedback = self.parameters.feedback
        self._disturb(state, trace)

    def act(self, state: ChaoticState, action: Action, trace: Trace) -> None:
        """Set a neuron, and trace that one from now on."""
        city, stop, y = picture.neuron_setting(action, len(self.problem))
        set_output(state.chaos.network, city, stop, y, STEEPNESS)
        traced = state.probe.traced
        if (city, stop) != (traced.city, traced.stop):
            traced.city, traced.stop, traced.entries = city, stop, 0
        self._disturb(state, trace)

    def _disturb(self, state: ChaoticState, trace: Trace) -> None:
        """After an edit, neurons that were still may be so no longer."""
        progress = state.chaos.progress
        progress.phase, progress.indecision = min(progress.phase, dynamics.SETTLE), 1.0
        progress.by_hand = True
        sampling.record_levels(state.chaos, self.setup, state.clock, trace, Role.FOCUS.value)

    def observe(self, state: ChaoticState, focus: Focus | None) -> View:
        chaos, names = state.chaos, self.problem.labels
        y, progress = chaos.network.y, chaos.progress
        active = divmod(int(progress.position) - 1, len(y)) if progress.position else None
        city, stop = traced = int(state.probe.traced.city), int(state.probe.traced.stop)
        neuron = picture.within(y, focus) or active or traced
        return View(
            [*picture.neuron_layers(y, active, focus), narration.bifurcation(state.probe)],
            narration.sentence(chaos, decode(y, self.problem)),
            int(progress.phase),
            detail=narration.update_in_numbers(chaos, self.setup, neuron, names),
            facts=[
                (FEEDBACK.label, float(progress.feedback)),
                (narration.TRACED, narration.NEURON(city=names[city], stop=stop + 1)),
            ],
            levels=dict(enumerate(sampling.levels(chaos, self.setup))),
        )

"""The plain network with the published learning rule."""

from dataclasses import dataclass, replace

import numpy as np

from solvers.hopfield.abd import dynamics, narration, sampling
from solvers.hopfield.abd.parameters import LEARNING_STEPS, PRESETS, AbdParameters
from solvers.hopfield.display.faults import Decoding
from solvers.hopfield.plain.dynamics import random_descent
from solvers.hopfield.plain.solver import DescentSolver, DescentState
from solvers.roles import Role
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View


@dataclass(kw_only=True)
class AbdState(DescentState):
    learning: dynamics.Learning


class HopfieldAbd(DescentSolver[AbdParameters, AbdState]):
    title = Text("Hopfield network, learning as published", "Hopfield 网络（论文中的学习）")
    parameters_model, presets = AbdParameters, PRESETS
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS

    def start(self, rng: np.random.Generator, trace: Trace) -> AbdState:
        descent, learning = random_descent(self.setup, rng), dynamics.new_learning(len(self.problem))
        state = AbdState(rng=rng, best=np.arange(len(self.problem)), descent=descent, learning=learning)
        self.record(state, trace, Role.STATE)
        return state

    def advance(self, state: AbdState, trace: Trace) -> None:
        p = self.parameters
        repeats = p.max_lifts if p.until_escape else 1
        rule = dynamics.AbdRule(p.learning_rate, p.learning_steps, repeats, p.restore_weights)
        sampling.learn(state.descent, state.learning, self.setup, rule, state.best, state.clock, trace)

    def disturb(self, state: AbdState, trace: Trace) -> None:
        super().disturb(state, trace)
        progress = state.learning.progress
        mid_lift = progress.stage not in (dynamics.DESCENDING, dynamics.STUCK, dynamics.RESTORED)
        progress.stage = dynamics.ESCAPING if mid_lift else dynamics.DESCENDING

    def narrate(self, state: AbdState, decoded: Decoding) -> tuple[Message, int]:
        return narration.situation(state.descent, state.learning, decoded, state.clock)

    def observe(self, state: AbdState, focus: Focus | None) -> View:
        progress = state.learning.progress
        facts = (
            (LEARNING_STEPS.label, int(progress.learning_steps)),
            (narration.ESCAPES, int(progress.escapes)),
        )
        return replace(super().observe(state, focus), facts=facts)

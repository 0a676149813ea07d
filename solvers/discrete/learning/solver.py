"""The learning rule as a solver of binary problems."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solvers import vocabulary
from solvers.arrays import Floats
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.discrete.learning import narration, sampling
from solvers.discrete.learning.dynamics import NOISES, Rule
from solvers.discrete.learning.parameters import BinaryLearningParameters, defaults_for
from solvers.discrete.rules.narration import of_the_state
from solvers.discrete.rules.sampling import STUCK
from solvers.discrete.rules.solver import RulesSolver, RulesState
from solvers.hopfield.display import labels, learning_step
from solvers.parameters import Settings
from solvers.problems.binary.base import Formulated
from solvers.solver import Unit
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Layer

_NOTED = 30


@dataclass(kw_only=True)
class BinaryLearningState(RulesState):
    progress: sampling.LearningProgress
    noises: Floats  # the thresholds' ξ. Drawing them at every step would take most of its time
    notes: Floats


class BinaryLearning(RulesSolver[BinaryLearningParameters, BinaryLearningState]):
    title = Text("Learning, for any problem", "学习（任意问题）")
    parameters_model = BinaryLearningParameters
    units = (
        Unit(ROUND, Text("learning step", "一次学习"), pace=30),
        Unit(STEP, labels.FLIP, pace=6),
        Unit(MINIMUM, vocabulary.MINIMUM, pace=2),
    )
    phases = narration.PHASES
    patience_seconds = 5  # a minimum takes as long as it has broken rules, which no default can foresee

    @classmethod
    def defaults(cls, problem: Formulated) -> Settings:
        return defaults_for(problem)

    @cached_property
    def rule(self) -> Rule:
        p = self.parameters
        rates = p.rate * p.penalty_rate, p.rate * p.multiplier_rate, p.rate * p.threshold_rate
        return Rule(*rates, p.fading, self.penalty, self.problem.has_cost, p.patience)

    def new_state(self, start: RulesState) -> BinaryLearningState:
        noises = start.rng.exponential(size=(NOISES + len(start.net.spins)) * self.problem.has_cost)
        own = {"progress": sampling.LearningProgress(), "noises": noises, "notes": np.zeros((_NOTED, 5))}
        return BinaryLearningState(**{**vars(start), **own})

    def advance(self, state: BinaryLearningState, trace: Trace) -> None:
        learner = state.net, self.wiring, self.rule, state.progress, state.noises, state.notes
        sampling.learn(*learner, state.best, state.rng, state.clock, trace)

    def narrate(self, state: BinaryLearningState) -> tuple[Message, int]:
        event, clock = int(state.progress.event), state.clock
        if sentence := narration.of_learning(state.net, state.progress):
            return sentence, narration.LEARN
        if clock.rested_at == clock.counts[STEP]:
            return narration.RESTING(), narration.STUCK
        solved = not (state.net.totals.broken or self.problem.has_cost)
        phase = narration.DESCEND if event != STUCK else narration.SOLVED if solved else narration.STUCK
        return of_the_state(self.problem, state.net, self.wiring, event), phase

    def lessons(self, state: BinaryLearningState) -> list[learning_step.Lesson]:
        return narration.lessons(
            self.problem, state.net, self.wiring, self.rule, state.progress, state.noises, state.notes
        )

    def layers(self, state: BinaryLearningState) -> list[Layer]:
        return [*super().layers(state), learning_step.table(self.lessons(state))]

    def detail(self, state: BinaryLearningState) -> list[Message]:
        return learning_step.lines(self.lessons(state)) or super().detail(state)


class QueensLearning(BinaryLearning):
    title = Text("N queens, with learning", "N 皇后（带学习）")
    problem_kinds = ("queens",)
    revision = 2

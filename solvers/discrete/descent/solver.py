"""Plain descent as a solver of binary problems."""

from solvers.clock import ROUND
from solvers.discrete.descent import sampling
from solvers.discrete.rules import narration
from solvers.discrete.rules.sampling import STUCK
from solvers.discrete.rules.solver import RulesParameters, RulesSolver, RulesState
from solvers.hopfield.display import labels
from solvers.solver import Unit
from solvers.text import Message, Text
from solvers.trace import Trace


class BinaryDescent(RulesSolver[RulesParameters, RulesState]):
    title = Text("Descent alone", "只做下降")
    parameters_model = RulesParameters
    units = (Unit(ROUND, labels.FLIP, pace=12),)
    phases = (labels.DESCEND, labels.STUCK, narration.SOLVED_PHASE)

    def new_state(self, start: RulesState) -> RulesState:
        return start

    def advance(self, state: RulesState, trace: Trace) -> None:
        sampling.run(state.net, self.wiring, state.progress, state.best, state.rng, state.clock, trace)

    def narrate(self, state: RulesState) -> tuple[Message, int]:
        event, solved = int(state.progress.event), not (state.net.totals.broken or self.problem.has_cost)
        return narration.of_the_state(self.problem, state.net, self.wiring, event), (1 + solved) * (
            event == STUCK
        )

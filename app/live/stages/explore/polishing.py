"""Local search from a tour that someone else made. The run says whose it was."""

from collections.abc import Sequence

from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.runs.run import Edit, Run, new_run
from solvers.search.single_moves import START_TOUR
from solvers.solver import Action
from solvers.text import InputError, Text

NO_TOUR = Text("There is no tour here yet.", "这里还没有回路。")
BY_HAND = "hand"


def polishing_run(problem: Problem, tour: Sequence[int] | None, maker: str, seed: int) -> Run:
    if tour is None or not isinstance(problem, Cities):
        raise InputError(NO_TOUR())
    start = Action(name=START_TOUR, values=tuple(tour), label=maker)
    return new_run(problem, "local-search", seed=seed).changed(edits=[Edit(step=0, action=start)])

"""Local search from a tour that someone else made. The run says whose it was."""

from collections.abc import Sequence
from dataclasses import dataclass

from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.runs.run import Edit, Run, new_run
from solvers.solver import Action
from solvers.text import InputError, Text

NO_TOUR = Text("There is no tour here yet.", "这里还没有回路。")
BY_HAND = "hand"


@dataclass(frozen=True)
class MeasuredTour:
    cities: Cities
    order: Sequence[int]
    length: float
    maker: str


def measured(problem: Problem, order: Sequence[int] | None, maker: str) -> MeasuredTour:
    if order is None or not isinstance(problem, Cities):
        raise InputError(NO_TOUR())
    return MeasuredTour(problem, order, problem.length(order), maker)


def polishing_run(tour: MeasuredTour | None, seed: int) -> Run:
    if tour is None:
        raise InputError(NO_TOUR())
    start = Action(name="start-tour", values=tuple(tour.order), label=tour.maker)
    return new_run(tour.cities, "local-search", seed=seed).changed(edits=[Edit(step=0, action=start)])

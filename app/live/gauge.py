"""Posting the yardstick of whatever cities a stage has."""

from collections.abc import Callable
from time import monotonic

from app.live.board import Board, Same
from app.live.surveyor import Survey
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem


class Gauge:
    def __init__(self, survey: Callable[[Cities], Survey]) -> None:
        self._begin = survey
        self._problem: Problem | None = None
        self._survey: Survey | None = None
        self.pending = False  # as last posted

    def post(self, board: Board, problem: Problem, hurried: bool = False) -> None:
        if problem is not self._problem:
            self._problem = problem
            self._survey = self._begin(problem) if isinstance(problem, Cities) and len(problem) else None
        if self._survey and hurried:
            self._survey.hurried_at = monotonic()
        self.pending = self._survey is not None and not self._survey.done
        found = self._survey.yardstick if self._survey else None
        board.post_if_new(
            "yardstick", (Same(found), self.pending), lambda: {"found": found, "pending": self.pending}
        )

"""Publishing what is known of the optimum of a stage's cities."""

from collections.abc import Callable
from time import perf_counter

from app.live.optimum.worker import OptimumSearch
from app.live.protocol.topics import Same, Topics
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem


class OptimumFeed:
    def __init__(self, find_optimum: Callable[[Cities], OptimumSearch]) -> None:
        self._find_optimum = find_optimum
        self._problem: Problem | None = None
        self._search: OptimumSearch | None = None
        self.pending = False  # as last published

    @property
    def without_tour(self) -> dict[str, object]:
        found = self._search.yardstick if self._search else None
        return {"found": found and {**vars(found), "tour": []}, "pending": self.pending}

    def publish(self, topics: Topics, problem: Problem, hurried: bool = False) -> None:
        if problem is not self._problem:
            self._problem = problem
            self._search = None
            if isinstance(problem, Cities) and len(problem):
                self._search = self._find_optimum(problem)
        if self._search and hurried:
            self._search.hurried_at = perf_counter()
        self.pending = self._search is not None and not self._search.done
        found = self._search.yardstick if self._search else None
        topics.publish_if_new(
            "yardstick", (Same(found), self.pending), lambda: {"found": found, "pending": self.pending}
        )

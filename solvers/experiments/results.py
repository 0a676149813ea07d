"""Every run's result, in arrays of a row for each group and a column for each seed."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from solvers.arrays import Bools, Floats
from solvers.experiments.execution.tasks import Failure, OptimumRecord, RunRecord, TaskResult
from solvers.experiments.plan import Plan
from solvers.runs.result import Outcome

STATUSES: tuple[str, ...] = ("pending", "failed", *get_args(Outcome))
PENDING, FAILED = 0, 1
Spans = Sequence[Sequence[tuple[int, int]]]  # for each group, ranges of offsets from its first run
TIE = 1e-9  # lengths closer than this share differ only by rounding


class ResultArrays:
    def __init__(self, plan: Plan) -> None:
        shape, largest = (len(plan.groups), plan.runs), plan.city_count if plan.binary is None else 1
        self.statuses = np.zeros(shape, np.uint8)  # positions in STATUSES
        self.costs = np.full(shape, np.inf)  # infinite without a tour, or with a broken rule
        self.broken = np.zeros(shape, np.int32)
        self.work = np.zeros(shape, np.int64)
        self.steps = np.zeros(shape, np.int64)
        self.seconds = np.zeros(shape)
        self.bests = np.zeros((*shape, plan.state_size), np.min_scalar_type(largest))  # tours or neurons
        self.minima = np.zeros((*shape, 2, plan.minima))  # the state's length, and the best so far
        self.errors: dict[tuple[int, int], str] = {}
        self.done = [0] * len(plan.groups)

        self.instances = plan.instance_count
        self.shortest = np.full(self.instances, np.inf)  # from the search for the optimum, or from a run
        self.proved = np.zeros(self.instances, np.bool_)
        # A fresh instance has too few runs for their best to stand in until its optimum is searched for.
        self.has_optimum = np.full(self.instances, plan.problem is not None)
        self.revisions = 0  # of how runs are judged

    def add_runs(self, group: int, first: int, answers: Sequence[TaskResult]) -> None:
        for offset, answer in enumerate(answers, first):
            if isinstance(answer, RunRecord):
                self._add_run((group, offset), answer)
            elif isinstance(answer, Failure):
                self.statuses[group, offset], self.errors[group, offset] = FAILED, answer.error
        self.done[group] += len(answers)

    def add_optima(self, first: int, answers: Sequence[TaskResult]) -> None:
        """Where the search fails, the best run stands in for it, unproved."""
        for offset, answer in enumerate(answers, first):
            if isinstance(answer, OptimumRecord):
                self._update_shortest(offset, answer.length)
                self.proved[offset] = answer.proved
            self.has_optimum[offset] = True
        self.revisions += len(answers)

    def _add_run(self, place: tuple[int, int], found: RunRecord) -> None:
        self.statuses[place] = STATUSES.index(found.status)
        self.steps[place], self.seconds[place] = found.steps, found.seconds
        if found.fault:
            self.errors[place] = found.fault
        if found.minima is not None:
            self.minima[place] = found.minima
        if found.best is not None:
            self.bests[place] = found.best
        self.costs[place], self.broken[place], self.work[place] = found.cost, found.broken, found.work
        self._update_shortest(place[1] % self.instances, found.cost)

    def _update_shortest(self, instance: int, length: float) -> None:
        if length < self.shortest[instance]:
            self.shortest[instance] = length
            self.revisions += 1

    def first_error(self, group: int) -> str | None:
        """Of a run that failed, or that says why it has no tour."""
        suspect = (self.statuses[group] != PENDING) & (self.statuses[group] != STATUSES.index("finished"))
        offsets = np.flatnonzero(suspect).tolist() if self.errors else []
        return next((self.errors[group, each] for each in offsets if (group, each) in self.errors), None)

    def spans(self) -> Spans:
        """The runs that are done."""
        edges = np.diff(self.statuses != PENDING, prepend=False, append=False)
        return [
            [(start, stop) for start, stop in np.flatnonzero(row).reshape(-1, 2).tolist()] for row in edges
        ]

    def shortest_by_seed(self) -> Floats:
        """For each seed, the shortest length known, or NaN while it cannot be judged."""
        return np.broadcast_to(np.where(self.has_optimum, self.shortest, np.nan), self.costs.shape[1:])


def excess(lengths: Floats, shortest: Floats) -> Floats:
    """In percent, and exactly 0 for a tie. Not finite without a tour, or over an optimum of length 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(is_optimal(lengths, shortest), 0.0, 100 * (lengths / shortest - 1))


def is_optimal(lengths: Floats, shortest: Floats) -> Bools:
    return np.isfinite(lengths) & (lengths <= shortest + np.abs(shortest) * TIE)

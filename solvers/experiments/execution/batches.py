"""Cutting jobs into batches: of one seed at first, and then of as many as take about a tenth of a second."""

import heapq
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

_BATCH_SECONDS = 0.1
_LARGE = 100
_GROWTH = 8  # a few quick runs say little about the next ones


class Batch(NamedTuple):
    job: int
    offsets: range  # from the plan's first seed
    losses: int = 0  # how often a worker was lost with it


class Batches:
    """The job that is furthest behind goes next, so a cancelled experiment has as many runs of each."""

    def __init__(self, counts: Sequence[int], costly_to_begin: Sequence[int] = ()) -> None:
        """The jobs that are `costly_to_begin` start a process for each batch, so their first is large."""
        self._counts = counts
        self._sizes = [_LARGE if job in costly_to_begin else 1 for job in range(len(counts))]
        self._behind = [(0, job) for job, count in enumerate(counts) if count]  # a heap, by seeds handed out
        self._returned: deque[Batch] = deque()

    def __bool__(self) -> bool:
        return bool(self._returned or self._behind)

    def take(self) -> Batch:
        if self._returned:
            return self._returned.popleft()
        start, job = heapq.heappop(self._behind)
        stop = min(start + self._sizes[job], self._counts[job])
        if stop < self._counts[job]:
            heapq.heappush(self._behind, (stop, job))
        return Batch(job, range(start, stop))

    def resize(self, job: int, count: int, seconds: float) -> None:
        fitting = int(count * _BATCH_SECONDS / max(seconds, 1e-6))
        self._sizes[job] = max(1, min(fitting, _GROWTH * self._sizes[job]))

    def requeue(self, job: int, offsets: range, losses: int = 0) -> None:
        """One by one, so that a run which is slow, or kills its worker, takes no other with it."""
        self._returned.extend(Batch(job, range(offset, offset + 1), losses) for offset in offsets)

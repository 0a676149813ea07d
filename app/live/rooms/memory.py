"""Keeping track of a room's memory, and giving back what closed rooms held."""

import ctypes
import sys
from time import perf_counter

from app.live.protocol.topics import Topics
from app.live.stages.stage import Stage
from solvers import limits

_MEASURING_SECONDS = 3.0  # between estimates, which are too costly for every turn


class MemoryMeter:
    def __init__(self) -> None:
        self.bytes = 0
        self._due_at, self._budget = 0.0, limits.TIMELINE_BYTES

    def invalidate(self) -> None:
        self._due_at = 0.0

    def update(self, stage: Stage, topics: Topics, checkpoint_bytes: int) -> None:
        """When an estimate is due, or a new budget may be too small, fit the stage to it and measure."""
        if perf_counter() >= self._due_at or checkpoint_bytes < min(self._budget, self.bytes):
            self.bytes = stage.fit_memory(checkpoint_bytes) + topics.size
            self._due_at, self._budget = perf_counter() + _MEASURING_SECONDS, checkpoint_bytes


def return_freed_memory() -> None:
    """glibc keeps the gaps that closed rooms leave in its heaps, so a busy server would keep growing."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))

"""A run's curves in bounded memory. Every point kept is a true sample: thinning keeps lows and highs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Ints
from solvers.clock import STEP, Clock
from solvers.kernel import inline_kernel, kernel

CAPACITY = 2048
POINT = np.dtype([("step", np.float64), ("value", np.float32), ("role", np.uint8)])
_NEXT_DUE, _THINNINGS = 0, 1


class Trace(NamedTuple):
    points: NDArray[np.void]  # one row a series
    sizes: Ints
    progress: Ints

    @property
    def thinnings(self) -> int:
        return int(self.progress[_THINNINGS])

    def curve(self, series: int) -> NDArray[np.void]:
        return self.points[series, : self.sizes[series]]

    def until(self, step: int) -> "Trace":
        """A copy without what came after `step`."""
        sizes = [np.count_nonzero(self.curve(each)["step"] <= step) for each in range(len(self.sizes))]
        return Trace(self.points.copy(), np.array(sizes, np.int64), np.zeros(2, np.int64))


def new_trace(series: int) -> Trace:
    return Trace(np.zeros((series, CAPACITY), POINT), np.zeros(series, np.int64), np.zeros(2, np.int64))


NO_TRACE = new_trace(0)


@inline_kernel
def recording(trace: Trace) -> bool:
    """Whether anyone watches. Guard an event's sample with this; it must not change the state."""
    return len(trace.sizes) > 0


@inline_kernel
def sample_due(trace: Trace, clock: Clock) -> bool:
    """Guard a routine sample with this: they are taken no more densely than a chart can show."""
    step = clock.counts[STEP]
    if not recording(trace) or step < trace.progress[_NEXT_DUE]:
        return False
    trace.progress[_NEXT_DUE] = step + step // CAPACITY
    return True


@kernel
def record(trace: Trace, clock: Clock, series: int, value: float, role: int) -> None:
    """Add a point at the present step. `role` colours the line that leads to it."""
    if not recording(trace) or not np.isfinite(np.float32(value)):
        return
    if trace.sizes[series] == CAPACITY:
        trace.sizes[series] = _thin(trace.points[series])
        trace.progress[_THINNINGS] += 1
    point = trace.points[series, trace.sizes[series]]
    point["step"], point["value"], point["role"] = clock.counts[STEP], value, role
    trace.sizes[series] += 1


@kernel
def _thin(points: NDArray[np.void]) -> int:
    """Keep the lowest and the highest point of each bucket of steps, and return how many are kept."""
    width = 1.0  # a power of two, so that later buckets are unions of earlier ones
    while points[-1]["step"] / width >= 3 * CAPACITY // 8:
        width *= 2
    kept = first = 0
    while first < len(points):
        low = high = end = first
        while end < len(points) and points[end]["step"] // width == points[first]["step"] // width:
            low = end if points[end]["value"] < points[low]["value"] else low
            high = end if points[end]["value"] > points[high]["value"] else high
            end += 1
        points[kept] = points[min(low, high)]
        if low != high:
            kept += 1
            points[kept] = points[max(low, high)]
        kept, first = kept + 1, end
    return kept

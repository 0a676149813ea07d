"""A run's curves in bounded memory. Every point kept is a true sample: thinning keeps lows and highs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Ints
from solvers.clock import STEP, WORK, Clock
from solvers.kernel import inline_kernel, kernel

CAPACITY = 2048
POINT = np.dtype([("step", np.float64), ("value", np.float32), ("role", np.uint8)])
_NEXT_DUE, _THINNINGS, _HURRIED, _AFFORDED_AT = range(4)
_THRIFT = 32  # in a hurry, a run does this many times a costly sample's work before it takes the next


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
        return Trace(self.points.copy(), np.array(sizes, np.int64), np.zeros_like(self.progress))

    def hurry(self, hurried: bool) -> None:
        self.progress[_HURRIED] = hurried


def new_trace(series: int) -> Trace:
    return Trace(np.zeros((series, CAPACITY), POINT), np.zeros(series, np.int64), np.zeros(4, np.int64))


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


@inline_kernel
def hurried(trace: Trace) -> bool:
    """Whether someone is waiting for the run to get somewhere, rather than watching its steps."""
    return bool(trace.progress[_HURRIED])


@inline_kernel
def costly_sample_due(trace: Trace, clock: Clock, work: int) -> bool:
    """`sample_due` for a sample that takes about this much work. In a hurry, few of those are taken."""
    done = clock.counts[WORK]
    if (hurried(trace) and done < trace.progress[_AFFORDED_AT]) or not sample_due(trace, clock):
        return False
    trace.progress[_AFFORDED_AT] = done + _THRIFT * work
    return True


@inline_kernel
def just_sampled(trace: Trace, clock: Clock, series: int) -> bool:
    """Whether the series has a point at the present step."""
    if not recording(trace) or not trace.sizes[series]:
        return False
    return bool(trace.points[series, trace.sizes[series] - 1]["step"] == clock.counts[STEP])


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
def record_each(trace: Trace, clock: Clock, levels: tuple[float, ...], role: int) -> None:
    """`record` a value for each of the first series."""
    for series, level in enumerate(levels):
        record(trace, clock, series, level, role)


@kernel
def _thin(points: NDArray[np.void]) -> int:
    """Keep the lowest and the highest point of each bucket of steps, and return how many are kept."""
    width = 1.0  # a power of two, so that later buckets are unions of earlier ones
    while points[-1]["step"] / width >= 3 * CAPACITY // 8:
        width *= 2
    kept = first = 0
    while first < len(points):
        bucket_end = (np.floor(points[first]["step"] / width) + 1) * width
        first, kept = keep_extremes(points, first, bucket_end, points, kept)
    return kept


@inline_kernel
def keep_extremes(
    points: NDArray[np.void], first: int, bucket_end: float, kept: NDArray[np.void], size: int
) -> tuple[int, int]:
    """Add the low and the high of the bucket that begins at `first`. Returns the next first, and the size."""
    low, high, end = first, first, first + 1
    while end < len(points) and points[end]["step"] < bucket_end:
        low = end if points[end]["value"] < points[low]["value"] else low
        high = end if points[end]["value"] > points[high]["value"] else high
        end += 1
    kept[size] = points[min(low, high)]
    if low != high:
        size += 1
        kept[size] = points[max(low, high)]
    return end, size + 1

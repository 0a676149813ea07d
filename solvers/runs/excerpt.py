"""A stretch of a run, replayed for samples that its thinned trace no longer has."""

from time import perf_counter

import numpy as np

from solvers.clock import STEP
from solvers.runs.downsampling import downsample
from solvers.runs.milestones import Milestones
from solvers.runs.slicing import Slicer
from solvers.runs.timeline import Timeline
from solvers.trace import CAPACITY, POINT, new_trace, record

_BUCKETS = CAPACITY // 4
_POINTS_A_BUCKET = 3  # up to so many are all kept; of more, the lowest and the highest


class Excerpt:
    """`trace` has the samples from step `first` to `reached`. The timeline itself does not move.

    A trace thins by the distance from step 0, which would leave little of a late and narrow stretch. So each
    bucket of steps is recorded in an empty trace, and thinned alone.
    """

    def __init__(self, timeline: Timeline, first: int, last: int) -> None:
        self.first, self._last, self.reached = first, last, first
        self.trace, self._bucket = new_trace(len(timeline.trace.sizes)), new_trace(len(timeline.trace.sizes))
        self.milestones = Milestones(())
        self._timeline, self._playhead = timeline, timeline.replay_before(first)
        self._width = -(-(last - first) // _BUCKETS)
        self._slicer, self._begun = Slicer(), False

    @property
    def complete(self) -> bool:
        """Whether it has every bucket that the run has gone through."""
        return self.reached == self._last or self._edge > self._timeline.frontier or self._playhead.ended

    def advance(self, seconds: float) -> None:
        deadline = perf_counter() + seconds
        while not self.complete and (left := deadline - perf_counter()) > 0:
            if self._playhead.step < self.first:
                self._slicer.advance(self._playhead, {STEP: self.first}, left)
            elif not self._begun:
                self._begin()
            else:
                self._sample(left)

    @property
    def _edge(self) -> int:
        """Where the present bucket ends."""
        return min(self._last, self.reached + self._width)

    def _begin(self) -> None:
        """Stairs are only sampled where they change, so they need their height at the start."""
        playhead, self._begun = self._playhead, True
        self.milestones = Milestones(self._timeline.milestones.passed, playhead.count)
        for series, level in playhead.solver.observe(playhead.state, None).levels.items():
            if playhead.solver.series[series].style == "stairs":
                record(self.trace, playhead.state.clock, series, float(level), 0)

    def _sample(self, seconds: float) -> None:
        playhead, edge = self._playhead, self._edge
        self._slicer.advance(playhead, self.milestones.before({STEP: edge}), seconds, self._bucket)
        self.milestones.note(playhead)
        if playhead.step == edge or playhead.ended:
            self._keep_bucket()
            self.reached = playhead.step

    def _keep_bucket(self) -> None:
        bucket, trace = self._bucket, self.trace
        kept, sizes = np.empty(bucket.sizes.sum(), POINT), np.empty_like(bucket.sizes)
        downsample(bucket.points, np.zeros_like(sizes), bucket.sizes, _POINTS_A_BUCKET, kept, sizes)
        for series, end in enumerate(sizes.cumsum()):
            points = kept[end - sizes[series] : end][: CAPACITY - trace.sizes[series]]
            trace.points[series, trace.sizes[series] :][: len(points)] = points
            trace.sizes[series] += len(points)
        bucket.sizes[:], bucket.progress[:] = 0, 0

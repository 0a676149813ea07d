"""Cutting a run into short slices of time. A clock decides where slices end, never what a run does."""

from time import perf_counter

from solvers.clock import NEVER, STEP, WORK
from solvers.runs.playhead import Goal, Playhead
from solvers.trace import NO_TRACE, Trace

SLICE_SECONDS = 0.02  # a kernel cannot be interrupted, so Ctrl-C waits this long
_FIRST_WORK = 20_000
_GROWTH = 4  # a cheap stretch of a run says little about the next one


class Slicer:
    """Learns how much work fits in a given time."""

    def __init__(self) -> None:
        self._work_per_second = 0.0
        self._last_work = _FIRST_WORK // _GROWTH

    def advance(self, playhead: Playhead, goal: Goal, seconds: float, trace: Trace = NO_TRACE) -> None:
        """Move toward `goal` for about `seconds` at most."""
        work = _GROWTH * self._last_work
        if self._work_per_second:
            work = max(1, min(work, int(seconds * self._work_per_second)))
        before, started = playhead.count(WORK), perf_counter()
        # Edits take time that no counter shows, so a slice also ends at each.
        ends = {WORK: before + work, STEP: max(playhead.next_edit_step, playhead.step + 1)}
        playhead.advance(
            {**goal, **{key: min(goal.get(key, NEVER), end) for key, end in ends.items()}},
            trace,
            started + seconds,
        )
        done = playhead.count(WORK) - before
        if done >= work:
            self._work_per_second, self._last_work = done / (perf_counter() - started), done

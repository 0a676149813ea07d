"""Dividing a room's turn among commands, computing and publishing."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from app.live.rooms.scheduler import Scheduler
from app.live.stages.player import FRAME_SECONDS, SLICE_SECONDS

_SHORTEST_SLICE = 0.0002  # seconds; any less would all go on calling the kernel
_COMMAND_SECONDS = 0.004  # at least, since publishing after every single command would cost more
_QUIET_SEEK_SECONDS = 0.25  # a seek shows the states on its way only when it takes longer than this
# A run that cannot keep up is shown less often, the more so the longer its state takes to describe.
_WORK_PER_FRAME = 25
_DENSEST_FRAMES, _SPARSEST_FRAMES = 1 / 21, 1 / 10  # seconds


class TurnTimer:
    """In each method, `behind` says that the run has not reached its goal, so someone is waiting for it."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._started = self._published_at = self._publishing_seconds = 0.0

    def start(self) -> None:
        self._started = perf_counter()

    def has_time_for_command(self, behind: bool) -> bool:
        return self._seconds_left(behind) >= 0 or perf_counter() <= self._started + _COMMAND_SECONDS

    def has_time_for_slice(self, behind: bool) -> bool:
        return self._seconds_left(behind) >= _SHORTEST_SLICE

    def slice_seconds(self, behind: bool) -> float:
        longest = SLICE_SECONDS if self._scheduler.contended else 2 * SLICE_SECONDS
        return max(_SHORTEST_SLICE, min(longest, self._seconds_left(behind)))

    @property
    def short_of_time(self) -> bool:
        """Whether so many rooms are waiting that a turn is less than a slice."""
        return self._scheduler.share < SLICE_SECONDS

    @property
    def may_show_seek(self) -> bool:
        return self._started >= self._published_at + _QUIET_SEEK_SECONDS

    @property
    def next_frame_at(self) -> float:
        return self._published_at + FRAME_SECONDS

    @contextmanager
    def publishing(self) -> Iterator[None]:
        begun = perf_counter()
        yield
        self._published_at, self._publishing_seconds = self._started, perf_counter() - begun

    def _seconds_left(self, behind: bool) -> float:
        """Before publishing. A turn is cut short as soon as another room wants one."""
        share = self._scheduler.share
        if behind and not self._scheduler.contended:
            share = min(max(_WORK_PER_FRAME * self._publishing_seconds, _DENSEST_FRAMES), _SPARSEST_FRAMES)
        return self._started + share - min(self._publishing_seconds, share / 2) - perf_counter()

"""Play, pause, step and seek: moving along a timeline at a pace that people can watch."""

from collections.abc import Callable
from time import perf_counter
from typing import Protocol

from app.live.protocol.commands.playback import FLAT_OUT
from solvers.clock import MOMENT, REST, STEP
from solvers.runs.playhead import Goal, Status
from solvers.solver import Unit
from solvers.text import InputError, Text

FRAME_SECONDS = 1 / 30
SLICE_SECONDS = 0.008
DWELL_SECONDS = 0.55
_ARRIVAL_SECONDS = 2
_FASTEST_DWELLING_SPEED = 2

STILL_REPLAYING = Text(
    "The run is still replaying to its step. Try again once it is there.",
    "运行仍在重放到原来的那一步，请等它到达后再试。",
)


class Track(Protocol):
    """What a player moves along: one run, or several abreast."""

    @property
    def status(self) -> Status: ...
    @property
    def ended(self) -> bool: ...
    def count(self, counter: int) -> int: ...
    def reached(self, goal: Goal) -> bool: ...
    def advance(self, goal: Goal, seconds: float) -> None: ...
    def jump_before(self, counter: int, value: int) -> None: ...


class Player:
    def __init__(self, track: Track, unit: Unit) -> None:
        self.track, self.unit = track, unit
        self.speed = 0.0
        self.window: tuple[int, int] | None = None  # the first and last step on a zoomed chart
        self.playing = False
        self.seeking = False  # the states on the way are of no interest
        self._goal: Goal | None = None
        self._after_seek: Callable[[], None] | None = None
        self._paced_until = 0.0  # the steps taken so far cover play up to this time

    @property
    def moving(self) -> bool:
        """Whether another frame follows at once, so that this one need not be complete."""
        return self._goal is not None or (self.playing and self._paced_until < perf_counter() + FRAME_SECONDS)

    @property
    def controls(self) -> dict[str, object]:
        return {
            "playing": self.playing or self._after_seek is not None or (self.behind and not self.seeking),
            "seeking": self.seeking,
            "unit": self.unit.counter,
            "speed": self.speed,
            "window": self.window,
        }

    @property
    def open_ended(self) -> bool:
        """Play and Finish may go on for minutes, so no command waits for them."""
        return self.playing or (self._goal is not None and self._goal.keys() == {REST})

    def arrive(self) -> None:
        """Complete a seek or a step, so that the next command counts from where it ends."""
        deadline = perf_counter() + _ARRIVAL_SECONDS
        while self._goal and not self.open_ended and perf_counter() < deadline:
            self.work()

    def require_arrival(self) -> None:
        """For a command that belongs to the step being sought, and to no step on the way."""
        self.arrive()
        if self.seeking:
            raise InputError(STILL_REPLAYING())

    def on_arrival(self, move: Callable[[], None]) -> None:
        """Make a move from where the present one ends. A long seek keeps only the latest."""
        self.arrive()
        if self.seeking:
            self._after_seek = move
        else:
            move()

    def play(self) -> None:
        if self.track.ended:
            self.track.jump_before(STEP, 0)
        self.pause()
        self.playing, self._paced_until = True, perf_counter() - 1 / self._rate

    def pause(self) -> None:
        """A seek goes on, since the steps on its way are not where the user stands. Reset ends it."""
        self._after_seek = None
        if not self.seeking:
            self.halt()

    def halt(self) -> None:
        self.playing, self.seeking, self._goal, self._after_seek = False, False, None, None

    def next(self, counter: int) -> None:
        self.pause()
        self._goal = self._ahead(counter, 1)

    def step_back(self) -> None:
        self.seek(self.unit.counter, max(0, self.track.count(self.unit.counter) - 1))

    def finish(self) -> None:
        self.pause()
        if self.track.status == "running":
            self._goal = self._ahead(REST, 1)
            self.track.jump_before(REST, self._goal[REST])

    def seek(self, counter: int, value: int) -> None:
        self.halt()
        self.track.jump_before(counter, value)
        self.seeking, self._goal = True, {counter: value}

    def set_pace(self, unit: Unit, speed: float) -> None:
        self.unit, self.speed, self._paced_until = unit, speed, perf_counter()

    def work(self, seconds: float = SLICE_SECONDS) -> bool:
        """Compute for one slice of time. Say whether there is more to do at once."""
        if self.playing and self._goal is None:
            self._goal = self._due()
        if self._goal is None:
            return False
        moments, rests = self.track.count(MOMENT), self.track.count(REST)
        self.track.advance(self._goal, seconds)
        if not self.track.reached(self._goal):
            return True
        if self.track.ended or self.track.count(REST) > rests:
            self.playing = False
        elif MOMENT in self._goal and self.track.count(MOMENT) > moments:
            self._paced_until = perf_counter() + DWELL_SECONDS / 2 ** max(self.speed, -1)
        self.seeking, self._goal = False, None
        if move := self._after_seek:
            self._after_seek = None
            move()
        return self.behind

    @property
    def idle_seconds(self) -> float | None:
        """How long until there is work, or None when only a command can bring any."""
        if self._goal is not None:
            return 0.0
        return max(0.0, self._paced_until + 1 / self._rate - perf_counter()) if self.playing else None

    @property
    def behind(self) -> bool:
        return self._goal is not None

    @property
    def _rate(self) -> float:
        return float(self.unit.pace * 2**self.speed)

    def _due(self) -> Goal | None:
        """The steps that are due for the time gone by."""
        if self.speed >= FLAT_OUT:
            return self._ahead(REST, 1)
        # A machine that cannot keep up plays more slowly; it does not try to catch up later.
        self._paced_until = max(self._paced_until, perf_counter() - 1 / self._rate - 3 * FRAME_SECONDS)
        due = int((perf_counter() - self._paced_until) * self._rate)
        if due < 1:
            return None
        self._paced_until += due / self._rate
        dwell = self._ahead(MOMENT, 1) if self.speed <= _FASTEST_DWELLING_SPEED else {}
        return {**self._ahead(self.unit.counter, due), **dwell}

    def _ahead(self, counter: int, amount: int) -> Goal:
        """So much further, but not past the solver's own stop."""
        return {REST: self.track.count(REST) + 1, counter: self.track.count(counter) + amount}

"""Rooms take turns on the cores, first come first served."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import TypeVar

_ROUND_SECONDS = 1 / 30  # in which every busy room should have a turn
_SHARED_SECONDS = 0.008  # the longest turn while another room waits
_STUCK_SECONDS = 0.05  # a longer turn is compiling or reading a large problem, and no longer holds a core
_BATCH_SECONDS = 0.008
_SPARE_THREADS = 4  # for such turns

Output = TypeVar("Output")
Turn = Callable[[], Callable[[], object]]  # returns what the event loop is to do afterwards


class Scheduler:
    """Unlike a plain pool it runs only one thread a core: more would spend their time passing the GIL."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._waiting: deque[Turn] = deque()
        self._started: dict[int, float] = {}  # by thread
        self._changed = threading.Condition()
        self._closed = False
        self._loop = asyncio.get_running_loop()
        self._finished: deque[Callable[[], object]] = deque()
        self._handed_at = 0.0
        for thread in range(cores + _SPARE_THREADS):
            threading.Thread(target=self._serve, args=(thread,), name="room", daemon=True).start()

    @property
    def share(self) -> float:
        """The seconds that a turn may take now. Most of a short turn holds the GIL, so cores do not count."""
        others = len(self._waiting)
        return min(_SHARED_SECONDS, _ROUND_SECONDS / (1 + others)) if others else _ROUND_SECONDS

    @property
    def contended(self) -> bool:
        return bool(self._waiting)

    def submit(self, work: Callable[[], Output], then: Callable[[Output], object]) -> None:
        """Do `work` on a worker thread, and `then` with its output on the event loop."""
        with self._changed:
            self._waiting.append(lambda: partial(then, work()))
            if len(self._waiting) == 1:
                self._changed.notify()

    def on_loop(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(action)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _serve(self, thread: int) -> None:
        while turn := self._next(thread):
            self._finished.append(turn())
            del turn  # or an idle thread would keep a closed room in memory
            if not self._waiting or perf_counter() > self._handed_at + _BATCH_SECONDS:
                self._hand_over()

    def _hand_over(self) -> None:
        """Under load, several turns at a time: waking the loop costs a good part of a turn."""
        self._handed_at = perf_counter()
        self.on_loop(self._finish)

    def _finish(self) -> None:
        while self._finished:
            self._loop.call_soon(self._finished.popleft())

    def _next(self, thread: int) -> Turn | None:
        with self._changed:
            self._started.pop(thread, None)
            slept = False
            while not (self._closed or (self._waiting and self._core_is_free())):
                self._changed.wait(_STUCK_SECONDS if self._waiting or self._started else None)
                slept = True
                if self._finished:  # held up behind a stuck turn
                    self._hand_over()
            if self._closed:
                return None
            self._started[thread] = perf_counter()
            if slept:
                self._changed.notify()  # another thread takes a free core, or watches for a stuck turn
            return self._waiting.popleft()

    def _core_is_free(self) -> bool:
        recent = perf_counter() - _STUCK_SECONDS
        return sum(started > recent for started in self._started.values()) < self._cores

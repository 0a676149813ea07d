"""Tasks that a worker can pause, and take up again later.

Each has a thread of its own, which waits in `give_way` while another task has the worker. Its state is never
copied, so it goes on exactly as it would have.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from enum import Enum, auto
from time import perf_counter
from typing import Any

from solvers import limits

SLICE_SECONDS = 0.04
_GRACE_SECONDS = 1.0  # a task goes on between two of its slices, but not once its server has gone
_FORGOTTEN_SECONDS = 2 * limits.IDLE_ROOM_SECONDS


class Unfinished(Enum):
    GOING_ON = auto()
    LOST = auto()  # with the process that had begun it


class _Dropped(BaseException):
    """It ends a task's thread, and is no failure of the run."""


class _Task(threading.Thread):
    def __init__(self, key: str, call: Callable[[], Any]) -> None:
        super().__init__(name="task", daemon=True)
        self.answer: Future[Any] = Future()
        self.paused_seconds = 0.0
        self._key, self._call = key, call
        self._changed = threading.Condition()
        self._allowed_until, self._paused, self._dropped = 0.0, False, False

    def run(self) -> None:
        try:
            self.answer.set_result(self._call())
        except _Dropped:
            _tasks.pop(self._key, None)
        except BaseException as error:
            self.answer.set_exception(error)
        with self._changed:
            self._paused = True
            self._changed.notify_all()

    def allow(self) -> None:
        with self._changed:
            self._allowed_until = perf_counter() + _GRACE_SECONDS
            self._changed.notify_all()

    def pause(self, drop: bool = False) -> None:
        """One that is deep in a library's call pauses when that returns. Nobody waits so long."""
        with self._changed:
            self._allowed_until, self._dropped = 0.0, drop
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._paused, SLICE_SECONDS)

    def give_way(self) -> None:
        if (since := perf_counter()) < self._allowed_until:
            return
        with self._changed:
            self._paused = True
            self._changed.notify_all()
            woken = self._changed.wait_for(
                lambda: self._dropped or perf_counter() < self._allowed_until, _FORGOTTEN_SECONDS
            )
            if self._dropped or not woken:
                raise _Dropped
            self._paused = False
        self.paused_seconds += perf_counter() - since


_tasks: dict[str, _Task] = {}  # those begun in this process


def give_way() -> None:
    """Long work calls this often. Outside a pausable task it does nothing."""
    if isinstance(task := threading.current_thread(), _Task):
        task.give_way()


def own_time() -> float:
    """A clock, in seconds, that stands still while the calling task is paused."""
    task = threading.current_thread()
    return perf_counter() - (task.paused_seconds if isinstance(task, _Task) else 0.0)


def run_slice(key: str, call: Callable[[], Any] | None, previous: str | None) -> Any:
    """Pause the `previous` task, and begin `call` or go on with it. Returns its answer, or `Unfinished`."""
    if previous and previous != key and (other := _tasks.get(previous)):
        other.pause()
    task = _Task(key, call) if call else _tasks.get(key)
    if task is None:
        return Unfinished.LOST
    task.allow()
    if call:
        _tasks[key] = task
        task.start()
    if not wait([task.answer], SLICE_SECONDS).done:
        return Unfinished.GOING_ON
    del _tasks[key]
    return task.answer.result()


def drop(key: str) -> None:
    if task := _tasks.pop(key, None):
        task.pause(drop=True)

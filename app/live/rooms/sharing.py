"""Sharing the server's workers among its rooms, a slice at a time."""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from time import perf_counter
from typing import Any
from uuid import uuid4

from solvers.experiments.execution.cancellation import NoToken
from solvers.runtime.pausing import Unfinished, drop, run_slice
from solvers.runtime.workers import Answer

SMALL_SECONDS = 2.0  # of each worker: work that has had less goes before work that has had more
_PRESENTER_WEIGHT = 4
_RECENT_SECONDS = 1.0


class Priority(Enum):
    PRESENTED = auto()
    WATCHED = auto()
    UNWATCHED = auto()


@dataclass
class _Task:
    call: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)  # never marked as running, so it can be cancelled
    key: str = field(default_factory=lambda: uuid4().hex)
    begun: bool = False


class Share(Executor):
    """One room's executor. Its tasks begin in order, and each stays on the worker that began it."""

    def __init__(self, workers: "SharedWorkers", priority: Callable[[], Priority]) -> None:
        self._workers, self._priority = workers, priority
        self.queued: deque[_Task] = deque()
        self.placed: dict[int, _Task] = {}  # one to a worker, which bounds the memory of paused runs
        self.passed_over_at = self._worked_at = -math.inf
        self._seconds = self._recent_seconds = 0.0

    def submit(self, call: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        task = _Task(partial(call, *args, **kwargs))
        if not self.busy and perf_counter() - self._worked_at > _RECENT_SECONDS:
            self._seconds = 0.0
        self._workers.enqueue(self, task)
        return task.future

    def new_token(self) -> NoToken:
        """An experiment is beginning, and counts as small until it has shown otherwise."""
        self._seconds = 0.0
        return NoToken()

    @property
    def busy(self) -> bool:
        return bool(self.queued or self.placed)

    def is_waiting(self) -> bool:
        """Whether other rooms' work is holding this room's up."""
        return self.busy and perf_counter() - self.passed_over_at < _RECENT_SECONDS

    def rank(self) -> tuple[bool, bool, float]:
        """The lowest goes next."""
        priority = self._priority()
        presented, large = priority is Priority.PRESENTED, self._seconds > SMALL_SECONDS * self._workers.count
        if large:
            used = self._recent() / (_PRESENTER_WEIGHT if presented else 1)
        else:
            used = -1.0 if presented else self._seconds
        return priority is Priority.UNWATCHED, large, used

    def charge(self, seconds: float) -> None:
        self._seconds += seconds
        self._recent_seconds, self._worked_at = self._recent() + seconds, perf_counter()

    def _recent(self) -> float:
        """Use fades, so that a newcomer does not hold up an old experiment until it has caught up."""
        return self._recent_seconds * math.exp((self._worked_at - perf_counter()) / _RECENT_SECONDS)


class SharedWorkers:
    """A thread for each worker chooses a room, gives its task a slice, and chooses again."""

    def __init__(self, executor: Executor, count: int) -> None:
        self.count = count
        # An executor of threads needs no `call_on`: any of them can reach a paused task.
        self._call_on = getattr(executor, "call_on", lambda _, *call: executor.submit(*call).result())
        self._busy: list[Share] = []
        self._changed = threading.Condition()
        self._closed = False
        for worker in range(count):
            threading.Thread(target=self._feed, args=(worker,), name="sharing", daemon=True).start()

    def enqueue(self, share: Share, task: _Task) -> None:
        with self._changed:
            share.queued.append(task)
            if share not in self._busy:
                self._busy.append(share)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _feed(self, worker: int) -> None:
        previous = None
        while share := self._next(worker):
            task, started = share.placed[worker], perf_counter()
            if task.future.cancelled():
                with suppress(Exception):  # a worker that is gone has dropped it already
                    self._call_on(worker, drop, task.key)
                task.begun = False
            else:
                self._give_slice(worker, task, previous)
                previous = task.key
            with self._changed:
                share.charge(perf_counter() - started)
                if task.future.done() and not task.begun:
                    del share.placed[worker]
            del share, task  # or an idle worker would keep them in memory

    def _give_slice(self, worker: int, task: _Task, previous: str | None) -> None:
        call, task.begun = None if task.begun else task.call, False
        with suppress(InvalidStateError):  # cancelled meanwhile
            try:
                answer = self._call_on(worker, run_slice, task.key, call, previous)
            except Exception as error:
                task.future.set_exception(error)
                return
            task.begun = answer is Unfinished.GOING_ON  # one that was lost begins again
            if not isinstance(answer, Unfinished):
                task.future.set_result(answer)

    def _next(self, worker: int) -> Share | None:
        """The room whose task on this worker goes next, or None once closed."""
        with self._changed:
            while not self._closed:
                if ready := self._ready(worker):
                    return _choose(ready, worker)
                self._changed.wait()
        return None

    def _ready(self, worker: int) -> list[Share]:
        for share in self._busy:
            while share.queued and share.queued[0].future.cancelled():
                share.queued.popleft()
        self._busy = [share for share in self._busy if share.busy]
        return [share for share in self._busy if share.queued or worker in share.placed]


def _choose(ready: list[Share], worker: int) -> Share:
    for share in ready:
        if worker in share.placed and share.placed[worker].future.cancelled():
            return share  # its memory is freed at once
    chosen = min(ready, key=Share.rank)
    for share in ready:
        if share is not chosen:
            share.passed_over_at = perf_counter()
    if worker not in chosen.placed:
        chosen.placed[worker] = chosen.queued.popleft()
    return chosen

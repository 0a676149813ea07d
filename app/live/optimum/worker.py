"""Working out each room's optimum in the background, in turns, in one process beside the server."""

import hashlib
import logging
import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from time import perf_counter
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from loky import cpu_count

from solvers.problems.cities import Cities
from solvers.runtime.workers import process_pool

if TYPE_CHECKING:
    from solvers.bounds import Yardstick

_SETTLING_SECONDS = 0.1  # cities that are being dragged are not worth starting on
# Two cores are what a hurried run and its page need, so there a long search rests between its turns.
_FEW_CORES, _LONG_SECONDS = 2, 0.5
_REST_PER_TURN, _LONGEST_REST = 9, 2.0  # a ratio of times, and seconds
_MOST_FAILURES = 3
_log = logging.getLogger(__name__)


@dataclass
class OptimumSearch:
    """It goes on for as long as some room holds it, so changing the cities cancels it."""

    cities: Cities
    yardstick: "Yardstick | None" = None
    done: bool = False
    seconds: float = 0.0
    failures: int = 0
    begun: bool = False
    ready_at: float = field(default_factory=lambda: perf_counter() + _SETTLING_SECONDS)
    hurried_at: float = -math.inf  # when a run on these cities last could not keep up


class OptimumWorker:
    def __init__(self) -> None:
        self._searches: WeakValueDictionary[bytes, OptimumSearch] = WeakValueDictionary()
        self._changed = threading.Condition()
        self._closed = False
        self._pool = process_pool(1, background=True)
        threading.Thread(target=self._work, name="optimum", daemon=True).start()

    def search(self, cities: Cities) -> OptimumSearch:
        """Rooms with the same cities share one."""
        table = cities.space.table
        key = hashlib.sha256(f"{cities.metric}{table.shape}".encode() + table.tobytes()).digest()
        with self._changed:
            self._changed.notify()
            return self._searches.setdefault(key, OptimumSearch(cities))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._pool.shutdown(wait=False, kill_workers=True)

    def _work(self) -> None:
        while not self._closed:
            self._next_turn()

    def _next_turn(self) -> None:
        """The search that has had least time goes next, so a small map never waits for a large one."""
        with self._changed:
            wanted = {key: search for key, search in self._searches.items() if not search.done}
            ready = [key for key in wanted if perf_counter() > wanted[key].ready_at]
            if not ready:
                pause, wanted = _SETTLING_SECONDS / 2 if wanted else None, {}
                self._changed.wait(pause)
                return
        key = min(ready, key=lambda each: wanted[each].seconds)
        search, started = wanted[key], perf_counter()
        try:
            turn = self._pool.submit(_turn, key, None if search.begun else search.cities, set(wanted))
            found, done = turn.result()
            search.yardstick, search.done, search.begun = found or search.yardstick, done, True
        except Exception:
            self._recover(search, list(wanted.values()))
        spent = perf_counter() - started
        search.seconds += spent
        hurried = search.hurried_at > started - _LONG_SECONDS
        if hurried and search.seconds > _LONG_SECONDS and cpu_count() <= _FEW_CORES:
            search.ready_at = perf_counter() + min(_REST_PER_TURN * spent, _LONGEST_REST)

    def _recover(self, failed: OptimumSearch, wanted: list[OptimumSearch]) -> None:
        if self._closed:
            return
        _log.exception("Working out an optimum failed")
        failed.failures += 1
        failed.done = failed.failures >= _MOST_FAILURES
        for search in wanted:
            search.begun = False
        self._pool.shutdown(wait=False, kill_workers=True)
        self._pool = process_pool(1, background=True)


_under_way: dict[bytes, Iterator["Yardstick | None"]] = {}  # in the worker process


def _turn(key: bytes, cities: Cities | None, wanted: set[bytes]) -> tuple["Yardstick | None", bool]:
    from solvers.bounds import yardsticks

    for dropped in _under_way.keys() - wanted:
        del _under_way[dropped]
    if cities is not None:
        _under_way[key] = yardsticks(cities)
    for found in _under_way[key]:
        return found, False
    return None, True

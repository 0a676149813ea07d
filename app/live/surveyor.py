"""Working out each room's optimum in the background, in turns, in one process beside the server."""

import hashlib
import logging
import math
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from app.live.turns import usable_cores
from solvers.problems.cities import Cities
from solvers.runtime.workers import process_pool

if TYPE_CHECKING:
    from solvers.bounds import Yardstick

_SETTLING_SECONDS = 0.1  # cities that are being dragged are not worth starting on
# Two cores are what a hurried run and its page need, so there a long survey rests between its turns.
_FEW_CORES, _LONG_SECONDS = 2, 0.5
_REST_PER_TURN, _LONGEST_REST = 9, 2.0  # a ratio of times, and seconds
_MOST_FAILURES = 3
_log = logging.getLogger(__name__)


@dataclass
class Survey:
    """It goes on for as long as some room holds it, so changing the cities cancels it."""

    cities: Cities
    yardstick: "Yardstick | None" = None
    done: bool = False
    seconds: float = 0.0
    failures: int = 0
    begun: bool = False
    ripe_at: float = field(default_factory=lambda: monotonic() + _SETTLING_SECONDS)
    hurried_at: float = -math.inf  # when a run on these cities last could not keep up


class Surveyor:
    def __init__(self) -> None:
        self._surveys: WeakValueDictionary[bytes, Survey] = WeakValueDictionary()
        self._changed = threading.Condition()
        self._closed = False
        self._pool = process_pool(1, background=True)
        threading.Thread(target=self._work, name="surveyor", daemon=True).start()

    def survey(self, cities: Cities) -> Survey:
        """Rooms with the same cities share one."""
        table = cities.space.table
        key = hashlib.sha256(f"{cities.metric}{table.shape}".encode() + table.tobytes()).digest()
        with self._changed:
            self._changed.notify()
            return self._surveys.setdefault(key, Survey(cities))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._pool.shutdown(wait=False, kill_workers=True)

    def _work(self) -> None:
        while not self._closed:
            self._next_turn()

    def _next_turn(self) -> None:
        """The survey that has had least time goes next, so a small map never waits for a large one."""
        with self._changed:
            wanted = {key: survey for key, survey in self._surveys.items() if not survey.done}
            ripe = [key for key in wanted if monotonic() > wanted[key].ripe_at]
            if not ripe:
                pause, wanted = _SETTLING_SECONDS / 2 if wanted else None, {}
                self._changed.wait(pause)
                return
        key = min(ripe, key=lambda each: wanted[each].seconds)
        survey, started = wanted[key], monotonic()
        try:
            turn = self._pool.submit(_turn, key, None if survey.begun else survey.cities, set(wanted))
            found, done = turn.result()
            survey.yardstick, survey.done, survey.begun = found or survey.yardstick, done, True
        except Exception:
            self._recover(survey, list(wanted.values()))
        spent = monotonic() - started
        survey.seconds += spent
        hurried = survey.hurried_at > started - _LONG_SECONDS
        if hurried and survey.seconds > _LONG_SECONDS and usable_cores() <= _FEW_CORES:
            survey.ripe_at = monotonic() + min(_REST_PER_TURN * spent, _LONGEST_REST)

    def _recover(self, failed: Survey, wanted: list[Survey]) -> None:
        if self._closed:
            return
        _log.exception("Working out an optimum failed")
        failed.failures += 1
        failed.done = failed.failures >= _MOST_FAILURES
        for survey in wanted:
            survey.begun = False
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

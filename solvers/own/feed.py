"""One run's steps. A generator cannot be copied, so every copy of a state reads from the same feed.

Recent steps are kept. For earlier ones the generator is started again, with the same seed.
"""

import sys
import weakref
from abc import ABC, abstractmethod
from bisect import bisect_right, insort
from collections import deque
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np

from solvers import limits
from solvers.own import process
from solvers.own.program import Program
from solvers.own.signature import Function
from solvers.own.steps import CHUNK_SECONDS, Chunk, Map, Step, Stepper
from solvers.text import Message

_STEP_BYTES = 600  # besides its picture
_END = attrgetter("reached")


class Start(NamedTuple):
    cities: Map
    seed: int
    parameters: Mapping[str, object]


class Feed(ABC):
    def __init__(self, start: Start) -> None:
        self.start = start
        self.last: int | None = None  # the number of the last step, once it is known
        self.failure: Message | None = None  # what came after it
        self._settled = 0  # up to this step, it is known whether another follows
        self._kept: list[Chunk] = []  # in the order of their steps
        self._arrivals: deque[tuple[Chunk, int]] = deque()  # with their sizes
        self._bytes = 0

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, Any]:
        """A state is pickled only to be measured, and the feed is no part of a checkpoint."""
        return {}

    def steps(self, after: int, most: int) -> list[Step]:
        """Those that follow step `after`. It waits only a moment, so there may be none yet."""
        if not (found := self._known(after, most)) and (self.last is None or after < self.last):
            missing = after + len(self._kept_after(after, most))
            # One step more than is wanted tells whether the last of them ends the run.
            if chunk := self._fetch(missing, after + most + 1):
                self._keep(chunk)
            found = self._known(after, most)
        return found

    @abstractmethod
    def _fetch(self, after: int, until: int) -> Chunk | None: ...

    def _known(self, after: int, most: int) -> list[Step]:
        return self._kept_after(after, min(most, self._settled - after))

    def _kept_after(self, after: int, most: int) -> list[Step]:
        index = bisect_right(self._kept, after, key=_END)
        if index == len(self._kept) or most <= 0:
            return []
        chunk = self._kept[index]
        first = after - (chunk.reached - len(chunk.steps))
        return chunk.steps[first : first + most] if first >= 0 else []

    def _keep(self, chunk: Chunk) -> None:
        if chunk.ended:
            self.last, self.failure = chunk.reached, chunk.failure
        self._settled = max(self._settled, chunk.reached - (not (chunk.ended or chunk.interim)))
        if not chunk.steps:
            return
        parts = [part[1] if isinstance(part, tuple) else part for part in chunk.steps[-1][0].values()]
        size = len(chunk.steps) * (_STEP_BYTES + sum(map(len, parts)))
        insort(self._kept, chunk, key=_END)
        self._arrivals.append((chunk, size))
        self._bytes += size
        while self._bytes > limits.OWN_KEPT_BYTES and len(self._arrivals) > 2:
            oldest, size = self._arrivals.popleft()
            del self._kept[next(index for index, each in enumerate(self._kept) if each is oldest)]
            self._bytes -= size


class LocalFeed(Feed):
    """For the examples that come with Tourscape, which need no process of their own."""

    def __init__(self, start: Start, function: Function) -> None:
        super().__init__(start)
        self._function = function
        self._stepper: Stepper | None = None

    def _fetch(self, after: int, until: int) -> Chunk:
        if self._stepper is None or self._stepper.reached > after:
            cities, seed, parameters = self.start
            self._stepper = Stepper(self._function, cities, np.random.default_rng(seed), parameters)
        return self._stepper.chunk(ended=self._stepper.advance(after, until))


class ProcessFeed(Feed):
    def __init__(self, start: Start, program: Program, quiet: bool) -> None:
        super().__init__(start)
        self._program, self._quiet = program, quiet
        self._asked: process.Process | None = None
        self._reached = self._furthest = 0

    def _fetch(self, after: int, until: int) -> Chunk | None:
        asked = self._asked = self._asked or self._ask(after, until)
        chunk = asked.answer(2 * CHUNK_SECONDS)
        if chunk is None:
            return None
        if chunk.printed and not self._quiet and self._reached >= self._furthest:  # not again in a replay
            sys.stdout.write(chunk.printed)
        if chunk.failure and not chunk.steps:  # a process that is lost cannot say how far this run had come
            chunk = chunk._replace(reached=self._reached)
        self._reached, self._furthest = chunk.reached, max(self._furthest, chunk.reached)
        if not chunk.interim:
            self._asked, asked.user = None, None if chunk.ended else weakref.ref(self)
            process.give_back(asked)
        return chunk

    def _ask(self, after: int, until: int) -> process.Process:
        taken, start = process.take(self._program, self), None
        if not (taken.user and taken.user() is self) or self._reached > after:
            cities, seed, parameters = self.start
            known = taken.cities is not None and taken.cities.distances is cities.distances
            start = (None if known else cities, seed, parameters)
            taken.cities, self._reached = cities, 0
        taken.ask("advance", start, after, until)
        return taken

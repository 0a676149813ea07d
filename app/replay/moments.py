"""Which moments of a run a replay shows. A short run has them all, and a long one its key moments."""

import math
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import islice
from time import perf_counter
from typing import TypeAlias

import numpy as np

from solvers.clock import MINIMUM, MOMENT, REST, STEP
from solvers.runs.playhead import Goal, Playhead
from solvers.runs.slicing import Slicer

_FIRST = 30  # steps, minima and escapes, which are all kept
_MOST_BESTS = 300
_SLICE_SECONDS = 0.05
_FIRST_PARTS, _PARTS = 128, 8


class Rank(IntEnum):
    """When a replay is too large, the last of these are thinned first."""

    ESSENTIAL = 0
    KEY = 1
    BEST = 2
    FILL = 3


Moments: TypeAlias = dict[tuple[int, int], Rank]  # by a counter and the count that it reaches


def advance_by(playhead: Playhead, goal: Goal, deadline: float) -> bool:
    """Say whether it got there in time."""
    slicer = Slicer()
    while not playhead.reached(goal) and perf_counter() < deadline:
        slicer.advance(playhead, goal, _SLICE_SECONDS)
    return playhead.reached(goal)


def moments_of(opening: Playhead, end: Playhead, unit: int, frames: int) -> Moments:
    """About so many frames, and the new bests. They are densest after `opening`, where the reader starts."""

    def after_opening(counter: int, amount: int) -> range:
        return range(opening.count(counter) + 1, min(opening.count(counter) + amount, end.count(counter)) + 1)

    def spread(counter: int, amount: int) -> list[int]:
        return _spread(opening.count(counter), end.count(counter), amount)

    chosen: list[tuple[Rank, int, Iterable[int]]] = [
        (Rank.FILL, unit, [*after_opening(unit, frames // 4), *spread(unit, frames)]),
        (Rank.FILL, unit, _spread(0, opening.count(unit), _FIRST)),
        (Rank.FILL, MINIMUM, spread(MINIMUM, frames // 8)),
        (Rank.BEST, STEP, new_bests(opening.copy(), end.step, min(frames, _MOST_BESTS))),
        (Rank.KEY, unit, [*after_opening(unit, _FIRST), *spread(unit, _FIRST)]),
        (Rank.KEY, MINIMUM, after_opening(MINIMUM, _FIRST)),
        (Rank.KEY, MOMENT, after_opening(MOMENT, _FIRST)),
        (Rank.ESSENTIAL, REST, after_opening(REST, 1)),
        (Rank.ESSENTIAL, STEP, (0, opening.step, end.step)),
    ]
    return {(counter, count): rank for rank, counter, counts in chosen for count in counts}


def _spread(first: int, last: int, amount: int) -> list[int]:
    """All the counts after `first`, if they are few. Else half lie evenly, and half crowd at the start."""
    if last - first <= amount:
        return list(range(first + 1, last + 1))
    offsets = [spacing(1, last - first, amount // 2) for spacing in (np.linspace, np.geomspace)]
    return [first + round(offset) for offset in np.concatenate(offsets).tolist()]


def new_bests(playhead: Playhead, last: int, most: int) -> list[int]:
    """The steps that found a shorter tour. Past `most` of them, the ends of stretches that did."""
    stretches = list(_improving(playhead, last, _FIRST_PARTS))
    while any(end - start.step > 1 for start, end in stretches):
        finer = (each for start, end in stretches for each in _improving(start, end, _PARTS))
        if len(found := list(islice(finer, most + 1))) > most:
            break
        stretches = found
    return [end for _, end in stretches]


def _improving(playhead: Playhead, last: int, parts: int) -> Iterator[tuple[Playhead, int]]:
    """The start and the last step of each part in which the best length changes."""
    stride = math.ceil((last - playhead.step) / parts)
    while not playhead.reached({STEP: last}):
        start = playhead.copy()
        playhead.advance({STEP: min(last, playhead.step + stride)})
        if playhead.state.clock.best_length != start.state.clock.best_length:
            yield start, playhead.step

"""Tours to start from."""

from typing import Literal, TypeAlias

import numpy as np

from solvers.arrays import Ints
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space, distance
from solvers.search.greedy import greedy_tour
from solvers.search.neighbours.nearest import is_slow_to_search
from solvers.search.stepwise import PIECE_OF_PAIRS, Stepwise

Start: TypeAlias = Literal["random", "file", "nearest", "greedy"]

_NEAREST_QUICK_UP_TO = 3000  # cities: the nearest-neighbour tour compares every pair


def first_tour(cities: Cities, start: Start, rng: np.random.Generator) -> Ints:
    """A start that takes no time. Where the real one must be constructed, a random tour stands in."""
    tour = np.arange(len(cities))
    if start != "file":
        (rng if start == "random" else np.random.default_rng(0)).shuffle(tour[1:])
    return tour


def constructed_tour(cities: Cities, start: Start) -> Stepwise[Ints | None]:
    """It begins at the first city. None where `first_tour` is the start already."""
    if start == "greedy":
        return from_first_city((yield from greedy_tour(cities)))
    if start != "nearest":
        return None
    tour, stops = np.arange(len(cities)), PIECE_OF_PAIRS // len(cities)
    for first in range(1, len(tour), stops):
        end = min(first + stops, len(tour))
        _go_to_nearest(cities.space, tour, first, end)
        yield (end - first) * (len(tour) - first)
    return tour


def is_slow_to_construct(cities: Cities, start: Start) -> bool:
    if start == "greedy":
        return is_slow_to_search(cities)
    return start == "nearest" and len(cities) > _NEAREST_QUICK_UP_TO


def from_first_city(tour: Ints) -> Ints:
    return np.roll(tour, -int(tour.argmin()))


@kernel
def _go_to_nearest(space: Space, tour: Ints, first: int, end: int) -> None:
    for stop in range(first, end):
        nearest, shortest = stop, np.inf
        for later in range(stop, len(tour)):
            gap = distance(space, tour[stop - 1], tour[later])
            if gap < shortest:
                nearest, shortest = later, gap
        tour[stop], tour[nearest] = tour[nearest], tour[stop]

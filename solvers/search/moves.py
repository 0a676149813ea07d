"""A move: what it costs and what it does. Moves keep the first city first."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space, distance

# Ways to put a tour together again. The first three are flags that combine.
FLIP_FIRST, FLIP_SECOND, EXCHANGE, SWAP_CITIES = 1, 2, 4, 8
TOLERANCE = 1e-12  # of the length removed: a smaller gain may be rounding, and would let ties loop


class Move(NamedTuple):
    """Cut the tour after stops i < j ≤ k, then flip or exchange the pieces i+1…j and j+1…k.

    With j = k there is one piece, and flipping it is 2-opt. A swap exchanges the cities at stops i and j.
    """

    way: int
    i: int
    j: int
    k: int


@inline_kernel
def wrapped(stop: int, n: int) -> int:
    """A stop at most one lap out of range. This is much quicker than `%`."""
    return stop + n if stop < 0 else stop - n if stop >= n else stop


@inline_kernel
def shortens(removed: float, added: float) -> bool:
    return removed - added > TOLERANCE * removed


@inline_kernel
def move_lengths(space: Space, tour: Ints, move: Move) -> tuple[float, float]:
    """The length that a move removes and the length that it adds."""
    way, i, j, k = move
    if way == SWAP_CITIES:
        return _swap_lengths(space, tour, i, j)
    if j < k:
        return _three_cut_lengths(space, tour, move)
    a, b, c, d = tour[i], tour[i + 1], tour[j], _after(tour, j)
    return distance(space, a, b) + distance(space, c, d), distance(space, a, c) + distance(space, b, d)


@kernel
def _three_cut_lengths(space: Space, tour: Ints, move: Move) -> tuple[float, float]:
    way, i, j, k = move
    a, b, c, d, e, f = tour[i], tour[i + 1], tour[j], tour[j + 1], tour[k], _after(tour, k)
    removed = distance(space, a, b) + distance(space, c, d) + distance(space, e, f)
    if way & FLIP_FIRST:
        b, c = c, b
    if way & FLIP_SECOND:
        d, e = e, d
    if way & EXCHANGE:
        b, c, d, e = d, e, b, c
    return removed, distance(space, a, b) + distance(space, c, d) + distance(space, e, f)


@kernel
def _swap_lengths(space: Space, tour: Ints, i: int, j: int) -> tuple[float, float]:
    a, b, c, d, e, f = tour[i - 1], tour[i], tour[i + 1], tour[j - 1], tour[j], _after(tour, j)
    removed = distance(space, a, b) + distance(space, e, f)
    added = distance(space, a, e) + distance(space, b, f)
    if j > i + 1:  # otherwise the edge between the two stays
        removed += distance(space, b, c) + distance(space, d, e)
        added += distance(space, e, c) + distance(space, d, b)
    return removed, added


@kernel
def apply_move(tour: Ints, move: Move) -> None:
    way, i, j, k = move
    if way == SWAP_CITIES:
        tour[i], tour[j] = tour[j], tour[i]
        return
    # Flipping both pieces as one exchanges them, and flips each once more.
    exchange = way & EXCHANGE != 0
    if (way & FLIP_FIRST != 0) != exchange:
        _flip(tour, i + 1, j)
    if (way & FLIP_SECOND != 0) != exchange:
        _flip(tour, j + 1, k)
    if exchange:
        _flip(tour, i + 1, k)


@inline_kernel
def _flip(tour: Ints, first: int, last: int) -> None:
    while first < last:
        tour[first], tour[last] = tour[last], tour[first]
        first, last = first + 1, last - 1


@inline_kernel
def _after(tour: Ints, stop: int) -> int:
    city: int = tour[stop + 1 if stop + 1 < len(tour) else 0]
    return city


@kernel
def copy_tour(source: Ints, target: Ints) -> None:
    for stop in range(len(source)):
        target[stop] = source[stop]


def moved(tour: Ints, move: Move) -> Ints:
    neighbour = tour.copy()
    apply_move(neighbour, move)
    return neighbour


def tour_edges(tour: Ints) -> Ints:
    return np.column_stack([tour, np.roll(tour, -1)])


def edges_only_in(tour: Ints, other: Ints) -> Ints:
    """The pairs of cities that follow each other in `tour` but not in `other`."""
    stops = np.empty_like(other)
    stops[other] = np.arange(len(other))
    pairs = tour_edges(tour)
    gaps = np.abs(stops[pairs[:, 0]] - stops[pairs[:, 1]])
    missing: Ints = pairs[(gaps != 1) & (gaps != len(tour) - 1)]
    return missing

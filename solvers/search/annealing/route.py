"""A tour that makes a move by turning its shorter side, so any city may end up first."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints
from solvers.kernel import kernel
from solvers.search.moves import EXCHANGE, FLIP_FIRST, FLIP_SECOND, SWAP_CITIES, Move, wrapped


class Route(NamedTuple):
    tour: Ints
    stops: Ints  # tour[stops[city]] is the city


def new_route(tour: Ints) -> Route:
    return Route(tour.copy(), np.argsort(tour))


@kernel
def make_move(route: Route, move: Move) -> int:
    """Give the route the edges that `apply_move` would. Returns how many pairs of cities changed places."""
    (tour, stops), (way, i, j, k), n = route, move, len(route.tour)
    if way == SWAP_CITIES:
        tour[i], tour[j] = tour[j], tour[i]
        stops[tour[i]], stops[tour[j]] = i, j
        return 1
    a, b, c, d, e = tour[i], tour[i + 1], tour[j], tour[wrapped(j + 1, n)], tour[k]
    exchange, work = way & EXCHANGE != 0, 0
    if (way & FLIP_FIRST != 0) != exchange:
        work += _flip(route, a, b, c)
        b, c = c, b
    if (way & FLIP_SECOND != 0) != exchange:
        work += _flip(route, c, d, e)
        d, e = e, d
    if exchange:
        work += _flip(route, a, b, e)
    return work


@kernel
def _flip(route: Route, outside: int, first: int, last: int) -> int:
    """Reverse the stretch from `first` to `last` that leads away from `outside`, or else all the rest."""
    (tour, stops), n = route, len(route.tour)
    left, right = stops[first], stops[last]
    if tour[wrapped(left - 1, n)] != outside:
        left, right = right, left
    count = wrapped(right - left, n) + 1
    if 2 * count > n:
        left, right, count = wrapped(right + 1, n), wrapped(left - 1, n), n - count
    for _ in range(count // 2):
        # Unsigned indices spare the test for being negative, in the loop where a large run spends most.
        one, other = tour[np.uint64(left)], tour[np.uint64(right)]
        tour[np.uint64(left)], tour[np.uint64(right)] = other, one
        stops[np.uint64(other)], stops[np.uint64(one)] = left, right
        left, right = left + 1 if left + 1 < n else 0, right - 1 if right else n - 1
    return int(count // 2)

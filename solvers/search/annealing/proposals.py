"""Drawing a random move: any of the neighbourhood, or one that joins a city to a near one."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints
from solvers.kernel import inline_kernel, kernel
from solvers.problems.cities import Cities
from solvers.search.annealing.route import Route
from solvers.search.moves import FLIP_FIRST, SWAP_CITIES, Move, wrapped
from solvers.search.neighbourhoods import OR_OPT, SWAP, TWO_OPT, carried, nth_move
from solvers.search.neighbours.nearest import near_edges
from solvers.search.stepwise import Stepwise

NO_PAIRS = np.empty((0, 2), np.int64)
_NO_MOVE = -1
_NEAREST, _PER_QUADRANT = 5, 1
_LONG_STRETCH = 30  # the most cities that a near 3-opt move carries
_TRIES = 20


class Proposer(NamedTuple):
    kind: int  # of move
    size: int  # of the neighbourhood
    pairs: Ints  # of near cities; with none, moves come from the whole neighbourhood


def near_pairs(cities: Cities) -> Stepwise[Ints]:
    pairs = yield from near_edges(cities, np.arange(len(cities)), _NEAREST, _PER_QUADRANT)
    keys = np.unique(pairs.min(axis=1) * len(cities) + pairs.max(axis=1))
    return np.column_stack(np.divmod(keys, len(cities)))


@kernel
def propose(proposer: Proposer, route: Route, rng: np.random.Generator) -> Move:
    kind, size, pairs = proposer
    n = len(route.tour)
    for _ in range(_TRIES if len(pairs) else 0):  # the pair may be joined already
        pair, dice = int(rng.random() * len(pairs)), int(rng.random() * 2**30)
        here, there = route.stops[pairs[pair, dice & 1]], route.stops[pairs[pair, ~dice & 1]]
        move = _joining(kind, n, here, there, dice >> 1)
        if move.way != _NO_MOVE:
            return move
    return nth_move(kind, n, int(rng.random() * size))


@inline_kernel
def _joining(kind: int, n: int, here: int, there: int, dice: int) -> Move:
    """A move after which the cities at these two stops follow each other. The bits of `dice` pick which."""
    ahead, last, mix, length = dice & 1, dice >> 1 & 1, dice >> 2 & 3, dice >> 4
    if wrapped(here - there, n) == 1 or wrapped(there - here, n) == 1:
        return Move(_NO_MOVE, 0, 0, 0)
    if kind == SWAP:
        i, j = _ordered(here, wrapped(there + 2 * ahead - 1, n))
        return Move(SWAP_CITIES if i > 0 else _NO_MOVE, i, j, j)
    if kind == TWO_OPT or (kind != OR_OPT and mix < 2):
        i, j = _ordered(wrapped(here - ahead, n), wrapped(there - ahead, n))
        return Move(FLIP_FIRST, i, j, j)
    # Carry a stretch that begins or ends here, and put it down on one side of the other city.
    cities = 1 + (length % _LONG_STRETCH if kind != OR_OPT and mix == 3 else length % 3)
    if n - cities < 3:
        return Move(_NO_MOVE, 0, 0, 0)
    cut = wrapped(here - (cities if last else 1), n)
    passed = wrapped(there - 1 + ahead - cut, n) - cities
    if passed < 1:
        return Move(_NO_MOVE, 0, 0, 0)
    return carried(n, cut, cities, passed, ahead == last)


@inline_kernel
def _ordered(a: int, b: int) -> tuple[int, int]:
    return min(a, b), max(a, b)

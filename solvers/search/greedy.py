"""The greedy tour: take edges from the shortest up, unless one would fork a path or close it early."""

import numpy as np

from solvers.arrays import Ints
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.search.neighbours.nearest import edge_lengths, near_edges
from solvers.search.stepwise import Stepwise

_FREE = -1
_NEAREST = 5
_ALL_PAIRS_UP_TO = 60  # ends of paths; above it only edges to the nearest ends are offered


def greedy_tour(cities: Cities, preferred: Ints | None = None) -> Stepwise[Ints]:
    """`preferred` are edges to offer first, in their order."""
    links = np.full((len(cities), 2), _FREE)
    far_end = np.arange(len(cities))
    if preferred is not None:
        _join(preferred, np.arange(len(preferred)), links, far_end)
    while len(ends := np.flatnonzero(links[:, 1] == _FREE)) > 2:
        edges = yield from near_edges(
            cities, ends, len(ends) - 1 if len(ends) <= _ALL_PAIRS_UP_TO else _NEAREST
        )
        lengths = edge_lengths(cities.space, edges)
        yield 2 * len(edges)
        order = lengths.argsort()
        yield 4 * len(edges)
        _join(edges, order, links, far_end)
        yield 2 * len(edges)
    tour = np.full(len(cities), ends[0])
    follow(links, tour)
    return tour


@kernel
def _join(edges: Ints, order: Ints, links: Ints, far_end: Ints) -> None:
    for edge in order:
        a, b = edges[edge, 0], edges[edge, 1]
        if links[a, 1] == _FREE and links[b, 1] == _FREE and far_end[a] != b:
            links[a, int(links[a, 0] != _FREE)] = b
            links[b, int(links[b, 0] != _FREE)] = a
            end_a, end_b = far_end[a], far_end[b]
            far_end[end_a], far_end[end_b] = end_b, end_a


@kernel
def follow(links: Ints, tour: Ints) -> bool:
    """Walk from `tour[0]` along each city's two links. Returns whether that visits every city."""
    tour[1] = links[tour[0], 0]
    for stop in range(2, len(tour)):
        city = tour[stop - 1]
        tour[stop] = links[city, 0] + links[city, 1] - tour[stop - 2]
        if tour[stop] == tour[0]:
            return False
    return True

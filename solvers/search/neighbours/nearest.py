"""Edges from cities to their nearest others, without an n² matrix."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space, distance
from solvers.search.neighbours.kd_tree import (
    ANYWHERE,
    NOBODY,
    find_nearest,
    insert,
    split_level,
    unsplit_tree,
)
from solvers.search.stepwise import PIECE_OF_PAIRS, Stepwise, completed

_PIECE = 1000  # coordinates searched for in one piece of the computation
_QUICK_UP_TO = 1000  # cities, in any number of dimensions
_SCAN_UP_TO = 100  # so few cities are compared pair by pair


def near_edges(cities: Cities, members: Ints, nearest: int, per_quadrant: int = 0) -> Stepwise[Ints]:
    """Pairs of members: each with its nearest, and with those nearest in each quadrant round it.

    Quadrants reach across the gaps between clusters. A matrix has none, and gives more of the nearest.
    """
    if cities.metric == "matrix" or (len(members) <= _SCAN_UP_TO and not per_quadrant):
        return (yield from _by_scanning(cities.space, members, nearest + 4 * per_quadrant))
    points = cities.positions[members]
    if points.shape[1] > 2:
        points = points[:, np.argsort(-np.ptp(points, axis=0))]
    tree = unsplit_tree(points)
    for level in range(len(tree.ranges).bit_length() - 1):
        split_level(tree, level)
        yield 2 * points.size
    names, stack, rows, edges = members[tree.names], np.empty(64, np.int64), _PIECE // points.shape[1], []
    searches = [(ANYWHERE, nearest)] + [(quadrant, per_quadrant) for quadrant in range(4) if per_quadrant]
    for quadrant, count in searches:
        for first in range(0, len(members), rows):
            found, gaps = empty_lists(min(rows, len(members) - first), count)
            find_nearest(tree, first, quadrant, found, gaps, stack)
            edges.append(listed_edges(names, first, found))
            yield 60 * len(found) * points.shape[1]
    return np.concatenate(edges)


def precompile_searches(cities: Cities) -> None:
    """Call both ways of finding the nearest: the number of cities and the metric choose between them."""
    for per_quadrant in (0, 1):
        completed(near_edges(cities, np.arange(min(len(cities), _SCAN_UP_TO)), 1, per_quadrant))


def is_slow_to_search(cities: Cities) -> bool:
    """A k-d tree loses its speed in many dimensions."""
    return cities.metric != "matrix" and cities.positions.shape[1] > 3 and len(cities) > _QUICK_UP_TO


def _by_scanning(space: Space, members: Ints, count: int) -> Stepwise[Ints]:
    rows, edges = PIECE_OF_PAIRS // len(members), []
    for first in range(0, len(members), rows):
        found, gaps = empty_lists(min(rows, len(members) - first), count)
        _scan(space, members, first, found, gaps)
        edges.append(listed_edges(members, first, found))
        yield len(found) * len(members)
    return np.concatenate(edges)


@kernel
def _scan(space: Space, members: Ints, first: int, found: Ints, gaps: Floats) -> None:
    for query in range(len(found)):
        row = first + query
        for ahead in range(row + 1, row + len(members)):  # so that ties do not all go to the first city
            other = ahead if ahead < len(members) else ahead - len(members)
            gap = distance(space, members[row], members[other])
            if gap < gaps[query, -1]:
                insert(found[query], gaps[query], other, gap)


def empty_lists(rows: int, count: int) -> tuple[Ints, Floats]:
    return np.full((rows, count), NOBODY), np.full((rows, count), np.inf)


def listed_edges(names: Ints, first: int, found: Ints) -> Ints:
    rows, places = np.nonzero(found != NOBODY)
    return names.take(np.column_stack([first + rows, found[rows, places]]))


def edge_lengths(space: Space, edges: Ints) -> Floats:
    lengths = np.empty(len(edges))
    _measure(space, edges, lengths)
    return lengths


@kernel
def _measure(space: Space, edges: Ints, lengths: Floats) -> None:
    for edge in range(len(edges)):
        lengths[edge] = distance(space, edges[edge, 0], edges[edge, 1])

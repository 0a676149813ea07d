"""The sparse graph that spanning trees and candidate edges are taken from."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.problems.cities import Cities
from solvers.problems.metric import Space
from solvers.search.moves import tour_edges
from solvers.search.neighbours.nearest import edge_lengths, near_edges
from solvers.search.stepwise import Stepwise

NEAREST, PER_QUADRANT = 5, 2


class Graph(NamedTuple):
    """City a has the edges firsts[a] … firsts[a+1]−1. A tour lies among them."""

    firsts: Ints
    sources: Ints
    targets: Ints
    lengths: Floats


def near_graph(cities: Cities, tour: Ints) -> Stepwise[Graph]:
    near = yield from near_edges(cities, np.arange(len(cities)), NEAREST, PER_QUADRANT)
    return (yield from graph_of(cities.space, near, tour_edges(tour)))


def graph_of(space: Space, *edge_lists: Ints) -> Stepwise[Graph]:
    """Each edge once in both directions."""
    n = len(space.table)
    keys = np.concatenate([edges[:, end] * n + edges[:, 1 - end] for edges in edge_lists for end in (0, 1)])
    yield len(keys)
    keys.sort()
    yield 2 * len(keys)
    sources, targets = np.divmod(keys[np.diff(keys, prepend=-1) > 0], n)
    yield len(keys)
    lengths = edge_lengths(space, np.column_stack([sources, targets]))
    yield len(keys)
    return Graph(np.searchsorted(sources, np.arange(n + 1)), sources, targets, lengths)

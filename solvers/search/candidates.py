"""The few edges at each city that a move may add: at first the shortest, later the α-nearest."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.search.circuit import Indices
from solvers.search.job import Job
from solvers.search.kd_tree import NOBODY, insert
from solvers.search.nearest import edge_lengths, near_edges
from solvers.search.one_tree import Graph, spanning_tree
from solvers.search.tolls import ascend

NEAREST, PER_QUADRANT = 5, 2
CANDIDATES = 8


class Candidates(NamedTuple):
    cities: Indices  # a row a city, cheapest first
    costs: Floats  # the length and both tolls; infinite where a row is not full
    tolls: Floats


def sparse_graph(cities: Cities, tour: Ints) -> Job[Graph]:
    """The edges to near cities and those of a tour, each once in both directions."""
    n = len(cities)
    near = yield from near_edges(cities, np.arange(n), NEAREST, PER_QUADRANT)
    a, b = np.concatenate([near, np.column_stack([tour, np.roll(tour, 1)])]).T
    keys = np.concatenate([a * n + b, b * n + a])
    yield len(keys)
    keys.sort()
    yield 2 * len(keys)
    edges = np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], n))
    yield len(keys)
    firsts = np.searchsorted(edges[:, 0], np.arange(n + 1))
    return Graph(firsts, edges[:, 1].copy(), edge_lengths(cities.space, edges))


def shortest(graph: Graph) -> Candidates:
    return _lowest(graph, graph.lengths, np.zeros(len(graph.firsts) - 1))


def alpha_nearest(graph: Graph) -> Job[Candidates]:
    """An edge's α is what the cheapest tree would grow by if it had to hold that edge (Helsgaun)."""
    tolls = yield from ascend(graph)
    tree = spanning_tree(graph, tolls)
    ranks = np.argsort(tree.order)
    yield 3 * len(graph.targets)
    sources = np.repeat(np.arange(len(tolls)), np.diff(graph.firsts))
    a, b = ranks[sources], ranks[graph.targets]
    # It would replace the dearest edge on the tree's path between its ends: the dearest joined between them.
    replaced = _range_maxima(tree.costs[tree.order], np.minimum(a, b) + 1, np.maximum(a, b) + 1)
    yield 4 * len(graph.targets)
    return _lowest(graph, graph.lengths + tolls[sources] + tolls[graph.targets] - replaced, tolls)


def _range_maxima(values: Floats, firsts: Ints, ends: Ints) -> Floats:
    """Each range is covered by two whose length is a power of two."""
    maxima = np.tile(values, (len(values).bit_length(), 1))
    for level in range(1, len(maxima)):
        half = 1 << level - 1
        maxima[level, :-half] = np.maximum(maxima[level - 1, :-half], maxima[level - 1, half:])
    levels = np.log2(ends - firsts).astype(np.int64)
    found: Floats = np.maximum(maxima[levels, firsts], maxima[levels, ends - (1 << levels)])
    return found


def _lowest(graph: Graph, scores: Floats, tolls: Floats) -> Candidates:
    shape = len(tolls), CANDIDATES
    candidates = Candidates(np.zeros(shape, np.uint32), np.full(shape, np.inf), tolls)
    _choose(graph, scores, candidates, np.empty(CANDIDATES, np.int64), np.empty(CANDIDATES))
    return candidates


@kernel
def _choose(graph: Graph, scores: Floats, chosen: Candidates, edges: Ints, keys: Floats) -> None:
    for city in range(len(chosen.tolls)):
        for place in range(len(edges)):
            edges[place], keys[place] = NOBODY, np.inf
        for edge in range(graph.firsts[city], graph.firsts[city + 1]):
            if scores[edge] < keys[-1]:
                insert(edges, keys, edge, scores[edge])
        for edge in edges:
            if edge != NOBODY:
                other = graph.targets[edge]
                cost = graph.lengths[edge] + chosen.tolls[city] + chosen.tolls[other]
                insert(chosen.cities[city], chosen.costs[city], other, cost)

"""The few edges at each city that a move may add: at first the shortest, later the α-nearest."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.problems.metric import Space, distance
from solvers.search.circuit import Indices
from solvers.search.graph import Graph, graph_of
from solvers.search.job import Job
from solvers.search.kd_tree import NOBODY, insert
from solvers.search.nearest import PIECE_OF_PAIRS, empty_lists, listed_edges
from solvers.search.one_tree import spanning_tree
from solvers.search.tolls import ascend

CANDIDATES = 7
COARSE_STEPS, FINE_STEPS = np.geomspace(0.3, 0.03, 50), np.geomspace(0.08, 0.005, 50)
ALL_PAIRS_UP_TO = 6000  # cities


class Candidates(NamedTuple):
    cities: Indices  # a row a city, cheapest first
    costs: Floats  # the length and both tolls; infinite where a row is not full
    tolls: Floats


def shortest(graph: Graph) -> Candidates:
    return _lowest(graph, graph.lengths, np.zeros(len(graph.firsts) - 1))


def alpha_nearest(space: Space, graph: Graph) -> Job[Candidates]:
    """An edge's α is what the cheapest tree would grow by if it had to hold that edge (Helsgaun).

    It would replace the dearest edge on the tree's path between its ends, which is also the dearest edge
    that Prim's algorithm took between joining the one end and the other.
    """
    tolls = np.zeros(len(graph.firsts) - 1)
    yield from ascend(graph, tolls, COARSE_STEPS)
    if len(tolls) <= ALL_PAIRS_UP_TO:
        graph = yield from _widened(space, graph, tolls)
    yield from ascend(graph, tolls, FINE_STEPS)
    tree = spanning_tree(graph, tolls)
    ranks = np.argsort(tree.order)
    yield 3 * len(graph.targets)
    a, b = ranks[graph.sources], ranks[graph.targets]
    replaced = _range_maxima(tree.costs[tree.order], np.minimum(a, b) + 1, np.maximum(a, b) + 1)
    yield 4 * len(graph.targets)
    return _lowest(graph, graph.lengths + tolls[graph.sources] + tolls[graph.targets] - replaced, tolls)


def _widened(space: Space, graph: Graph, tolls: Floats) -> Job[Graph]:
    """Add the α-nearest of all pairs: between clusters, the best edges are often nobody's nearest."""
    n, tree = len(tolls), spanning_tree(graph, tolls)
    found, alphas = empty_lists(n, CANDIDATES)
    links, ordered_tolls, rows = tree.costs[tree.order], tolls[tree.order], PIECE_OF_PAIRS // n
    for first in range(0, n, rows):
        end = min(first + rows, n)
        _scan_alphas(space, tree.order, links, ordered_tolls, first, end, found, alphas)
        yield (end - first) * (n - first) // 2
    known = np.column_stack([graph.sources, graph.targets])
    return (yield from graph_of(space, known, listed_edges(tree.order, 0, found)))


@kernel
def _scan_alphas(
    space: Space, order: Ints, links: Floats, tolls: Floats, first: int, end: int, found: Ints, alphas: Floats
) -> None:
    for a in range(first, end):
        replaced = -np.inf
        for b in range(a + 1, len(order)):
            replaced = max(replaced, links[b])
            alpha = distance(space, order[a], order[b]) + tolls[a] + tolls[b] - replaced
            if alpha < alphas[a, -1]:
                insert(found[a], alphas[a], b, alpha)
            if alpha < alphas[b, -1]:
                insert(found[b], alphas[b], a, alpha)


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

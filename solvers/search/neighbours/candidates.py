"""The few edges at each city that a move may add: at first the shortest, later the α-nearest."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Indices, Ints
from solvers.kernel import kernel
from solvers.problems.metric import Space, distance
from solvers.search.neighbours.graph import Graph, graph_of
from solvers.search.neighbours.kd_tree import NOBODY, insert
from solvers.search.neighbours.nearest import empty_lists, listed_edges
from solvers.search.neighbours.one_tree import spanning_tree
from solvers.search.neighbours.penalties import ascend
from solvers.search.stepwise import PIECE_OF_CITIES, PIECE_OF_PAIRS, Stepwise

CANDIDATES = 6
COARSE_STEPS, FINE_STEPS = np.geomspace(0.3, 0.03, 50), np.geomspace(0.08, 0.005, 50)
ALL_PAIRS_UP_TO = 6000  # cities
_FEWER_ROUNDS_EVERY = 30_000  # cities: among so many, the time is better spent on kicks


class Candidates(NamedTuple):
    cities: Indices  # a row a city, cheapest first
    costs: Floats  # the length and both penalties; infinite where a row is not full
    penalties: Floats


def shortest(graph: Graph) -> Stepwise[Candidates]:
    return _lowest(graph, lambda edges: graph.lengths[edges], np.zeros(len(graph.firsts) - 1))


def alpha_nearest(space: Space, graph: Graph) -> Stepwise[Candidates]:
    """An edge's α is what the cheapest tree would grow by if it had to hold that edge (Helsgaun).

    It would replace the dearest edge on the tree's path between its ends, which is also the dearest edge
    that Prim's algorithm took between joining the one end and the other.
    """
    penalties = np.zeros(len(graph.firsts) - 1)
    stride = 1 + len(penalties) // _FEWER_ROUNDS_EVERY
    yield from ascend(graph, penalties, COARSE_STEPS[::stride])
    if len(penalties) <= ALL_PAIRS_UP_TO:
        graph = yield from _widened(space, graph, penalties)
    yield from ascend(graph, penalties, FINE_STEPS[::stride])
    tree = yield from spanning_tree(graph, penalties)
    ranks, dearest = np.argsort(tree.order), _RangeMaxima(tree.costs[tree.order])
    yield 20 * len(penalties)

    def alphas(edges: slice) -> Floats:
        a, b = graph.sources[edges], graph.targets[edges]
        replaced = dearest(np.minimum(ranks[a], ranks[b]) + 1, np.maximum(ranks[a], ranks[b]) + 1)
        return graph.lengths[edges] + penalties[a] + penalties[b] - replaced

    return (yield from _lowest(graph, alphas, penalties))


def _widened(space: Space, graph: Graph, penalties: Floats) -> Stepwise[Graph]:
    """Add the α-nearest of all pairs: between clusters, the best edges are often nobody's nearest."""
    n, tree = len(penalties), (yield from spanning_tree(graph, penalties))
    found, alphas = empty_lists(n, CANDIDATES)
    links, ordered_penalties, rows = tree.costs[tree.order], penalties[tree.order], PIECE_OF_PAIRS // n
    for first in range(0, n, rows):
        end = min(first + rows, n)
        _scan_alphas(space, tree.order, links, ordered_penalties, first, end, found, alphas)
        yield (end - first) * (n - first) // 2
    known = np.column_stack([graph.sources, graph.targets])
    return (yield from graph_of(space, known, listed_edges(tree.order, 0, found)))


@kernel
def _scan_alphas(
    space: Space,
    order: Ints,
    links: Floats,
    penalties: Floats,
    first: int,
    end: int,
    found: Ints,
    alphas: Floats,
) -> None:
    for a in range(first, end):
        replaced = -np.inf
        for b in range(a + 1, len(order)):
            replaced = max(replaced, links[b])
            alpha = distance(space, order[a], order[b]) + penalties[a] + penalties[b] - replaced
            if alpha < alphas[a, -1]:
                insert(found[a], alphas[a], b, alpha)
            if alpha < alphas[b, -1]:
                insert(found[b], alphas[b], a, alpha)


class _RangeMaxima:
    """The largest value in any range, from two ranges that cover it and whose length is a power of two."""

    def __init__(self, values: Floats) -> None:
        self._table = table = np.tile(values, (len(values).bit_length(), 1))
        for level in range(1, len(table)):
            half = 1 << level - 1
            table[level, :-half] = np.maximum(table[level - 1, :-half], table[level - 1, half:])

    def __call__(self, firsts: Ints, ends: Ints) -> Floats:
        levels = np.log2(ends - firsts).astype(np.int64)
        found: Floats = np.maximum(self._table[levels, firsts], self._table[levels, ends - (1 << levels)])
        return found


def _lowest(graph: Graph, score: Callable[[slice], Floats], penalties: Floats) -> Stepwise[Candidates]:
    shape = len(penalties), CANDIDATES
    chosen = Candidates(np.zeros(shape, np.uint32), np.full(shape, np.inf), penalties)
    for first in range(0, len(penalties), PIECE_OF_CITIES):
        end = min(first + PIECE_OF_CITIES, len(penalties))
        scores = score(slice(graph.firsts[first], graph.firsts[end]))
        _choose(graph, first, end, scores, chosen, np.empty(CANDIDATES, np.int64), np.empty(CANDIDATES))
        yield 6 * len(scores)
    return chosen


@kernel
def _choose(
    graph: Graph, first: int, end: int, scores: Floats, chosen: Candidates, edges: Ints, keys: Floats
) -> None:
    for city in range(first, end):
        for place in range(len(edges)):
            edges[place], keys[place] = NOBODY, np.inf
        for edge in range(graph.firsts[city], graph.firsts[city + 1]):
            score = scores[edge - graph.firsts[first]]
            if score < keys[-1]:
                insert(edges, keys, edge, score)
        for edge in edges:
            if edge != NOBODY:
                other = graph.targets[edge]
                cost = graph.lengths[edge] + chosen.penalties[city] + chosen.penalties[other]
                insert(chosen.cities[city], chosen.costs[city], other, cost)

"""Cheapest spanning trees of a sparse graph, where an edge costs its length plus a penalty at each end."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import inner_part, kernel
from solvers.search.neighbours.graph import Graph
from solvers.search.stepwise import PIECE_OF_CITIES, Stepwise

_UNSEEN, _JOINED = -1, -2


class SpanningTree(NamedTuple):
    order: Ints  # in which Prim's algorithm joined the cities
    parents: Ints
    costs: Floats  # of the edge to the parent
    degrees: Ints
    heap: Ints
    places: Ints  # in the heap


def spanning_tree(graph: Graph, penalties: Floats, with_cycle: bool = False) -> Stepwise[SpanningTree]:
    """With a cycle it is a 1-tree: city 0 is left out of the tree, then joined by its two cheapest edges."""
    n = len(penalties)
    order, parents, degrees, heap = np.zeros((4, n), np.int64)
    tree = SpanningTree(order, parents, np.full(n, np.inf), degrees, heap, np.full(n, _UNSEEN))
    if with_cycle:
        others = graph.targets[: graph.firsts[1]]
        cheapest = others[(graph.lengths[: len(others)] + penalties[others]).argsort()[:2]]
        tree.places[0], degrees[0], degrees[cheapest] = _JOINED, 2, 1
    heap[0], size = 1, 1
    for joined in range(0, n, PIECE_OF_CITIES):
        size = _grow(graph, penalties, tree, joined, size)
        yield 3 * len(graph.targets) * min(PIECE_OF_CITIES, n - joined) // n
    return tree


@kernel
def _grow(graph: Graph, penalties: Floats, tree: SpanningTree, joined: int, size: int) -> int:
    """Join some more cities, cheapest first, from a heap of this size. Returns its new size."""
    order, parents, costs, degrees, heap, places = tree
    end = joined + PIECE_OF_CITIES
    while size and joined < end:
        city, size = heap[0], size - 1
        _sink(tree, heap[size], size)
        if joined:
            degrees[city] += 1
            degrees[parents[city]] += 1
        else:
            costs[city] = 0.0
        order[joined], places[city], joined = city, _JOINED, joined + 1
        for edge in range(graph.firsts[city], graph.firsts[city + 1]):
            other = graph.targets[edge]
            cost = graph.lengths[edge] + penalties[city] + penalties[other]
            if (cost < costs[other]) & (places[other] != _JOINED):
                costs[other], parents[other] = cost, city
                if places[other] == _UNSEEN:
                    places[other], size = size, size + 1
                _rise(tree, other, places[other])
    return size


@inner_part
def _rise(tree: SpanningTree, city: int, place: int) -> None:
    heap, places, costs = tree.heap, tree.places, tree.costs
    while place:
        above = heap[(place - 1) >> 1]
        if costs[above] <= costs[city]:
            break
        heap[place], places[above] = above, place
        place = (place - 1) >> 1
    heap[place], places[city] = city, place


@inner_part
def _sink(tree: SpanningTree, city: int, size: int) -> None:
    heap, places, costs = tree.heap, tree.places, tree.costs
    place = 0
    while 2 * place + 1 < size:
        below = 2 * place + 1
        below += costs[heap[below + 1]] < costs[heap[below]]
        if costs[heap[below]] >= costs[city]:
            break
        heap[place], places[heap[below]] = heap[below], place
        place = below
    heap[place], places[city] = city, place

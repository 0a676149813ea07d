"""Cheapest spanning trees of a sparse graph, where an edge costs its length plus a toll at each end."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.search.graph import Graph
from solvers.search.inner import inner_part

_UNSEEN, _JOINED = -1, -2


class SpanningTree(NamedTuple):
    order: Ints  # in which Prim's algorithm joined the cities
    parents: Ints
    costs: Floats  # of the edge to the parent
    degrees: Ints
    heap: Ints
    places: Ints  # in the heap


def spanning_tree(graph: Graph, tolls: Floats) -> SpanningTree:
    order, parents, degrees, heap, places = np.zeros((5, len(tolls)), np.int64)
    tree = SpanningTree(order, parents, np.zeros(len(tolls)), degrees, heap, places)
    span(graph, tolls, tree, False)
    return tree


@kernel
def span(graph: Graph, tolls: Floats, tree: SpanningTree, with_cycle: bool) -> None:
    """The cheapest spanning tree. With a cycle it is a 1-tree: city 0 is left out, then joined twice."""
    order, parents, costs, degrees, heap, places = tree
    for city in range(len(tolls)):
        costs[city], degrees[city], places[city] = np.inf, 0, _UNSEEN
    if with_cycle:
        places[0], costs[0] = _JOINED, -np.inf
        _join_twice(graph, tolls, degrees)
    heap[0], size, joined = 1, 1, 0
    while size:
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
            cost = graph.lengths[edge] + tolls[city] + tolls[other]
            if (cost < costs[other]) & (places[other] != _JOINED):
                costs[other], parents[other] = cost, city
                if places[other] == _UNSEEN:
                    places[other], size = size, size + 1
                _rise(tree, other, places[other])


@inner_part
def _join_twice(graph: Graph, tolls: Floats, degrees: Ints) -> None:
    first = second = 0
    lowest = next_lowest = np.inf
    for edge in range(graph.firsts[1]):
        other = graph.targets[edge]
        cost = graph.lengths[edge] + tolls[other]
        if cost < lowest:
            first, second, lowest, next_lowest = other, first, cost, lowest
        elif cost < next_lowest:
            second, next_lowest = other, cost
    degrees[0], degrees[first], degrees[second] = 2, 1, 1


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

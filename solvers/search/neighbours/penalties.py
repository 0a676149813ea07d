"""Held and Karp's ascent: penalties on the cities that make the cheapest tree resemble a tour.

With the cost d[a,b] + penalty[a] + penalty[b] every tour grows by the same amount, but trees do not. So
raise the penalty where the tree forks and lower it at the leaves, by ever smaller steps.

A cluster that hangs on the tree by one edge is a leaf too, and city by city its penalty would take thousands
of rounds to fall. So each cluster also moves as one, in steps as long as the moat round it is wide.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.search.neighbours.graph import Graph
from solvers.search.neighbours.one_tree import SpanningTree, spanning_tree
from solvers.search.stepwise import Stepwise

_MOMENTUM = 0.8
_MOST_SUBGRADIENT = 2.0  # a cluster's pull is capped, so that a large one cannot overshoot far


class Clusters(NamedTuple):
    """Single-linkage clusters. Prim's algorithm finishes one before it leaves, so each is a range."""

    members: Ints
    firsts: Ints
    ends: Ints
    moats: Floats  # how much longer the edge out is than the longest edge inside


def ascend(graph: Graph, penalties: Floats, steps: Floats) -> Stepwise[None]:
    """Change `penalties` in place, in one round for each size of step."""
    subgradient = np.zeros(len(penalties))
    tree = yield from spanning_tree(graph, np.zeros(len(penalties)))
    clusters, spacings = _clusters(tree), _spacings(graph)
    yield 4 * len(graph.targets)
    for step in steps:
        tree = yield from spanning_tree(graph, penalties, with_cycle=True)
        subgradient += (1 - _MOMENTUM) * (tree.degrees - 2 - subgradient)
        penalties += step * spacings * subgradient
        penalties[clusters.members] += step * _pulls(clusters, subgradient)
        yield 3 * len(penalties) + 5000


def _pulls(clusters: Clusters, subgradient: Floats) -> Floats:
    """For each member, the sum over the clusters that hold it."""
    members, firsts, ends, moats = clusters
    sums = np.append(0, subgradient[members].cumsum())
    pulls = moats * (sums[ends] - sums[firsts]).clip(-_MOST_SUBGRADIENT, _MOST_SUBGRADIENT)
    return (np.bincount(firsts, pulls, len(sums)) - np.bincount(ends, pulls, len(sums))).cumsum()[:-1]


def _spacings(graph: Graph) -> Floats:
    """The geometric mean of the edges at each city, other than those to its twins."""
    apart = graph.lengths > 0
    logs = np.add.reduceat(np.log(np.where(apart, graph.lengths, 1)), graph.firsts[:-1])
    counts = np.add.reduceat(apart, graph.firsts[:-1], dtype=np.int64)
    return np.where(counts > 0, np.exp(logs / counts.clip(1)), 0)


def _clusters(tree: SpanningTree) -> Clusters:
    links = np.concatenate([[np.inf], tree.costs[tree.order[1:]], [np.inf]])
    firsts, ends = np.zeros((2, len(tree.order)), np.int64)
    _reach(links, firsts, ends)
    moats = np.minimum(links[firsts[1:]], links[ends[1:]]) - links[1:-1]
    real = np.isfinite(moats) & (moats > 0)
    return Clusters(tree.order, firsts[1:][real], ends[1:][real], moats[real])


@kernel
def _reach(links: Floats, firsts: Ints, ends: Ints) -> None:
    """The range round each link that holds no longer one."""
    for link in range(1, len(firsts)):
        firsts[link] = link - 1
        while links[firsts[link]] <= links[link]:
            firsts[link] = firsts[firsts[link]]
    for link in range(len(ends) - 1, 0, -1):
        ends[link] = link + 1
        while links[ends[link]] < links[link]:
            ends[link] = ends[ends[link]]

"""Held and Karp's lower bound, over all pairs of cities but without their matrix.

Take city 0 out of a tour and a spanning tree is left. So no tour is cheaper than the cheapest such tree with
city 0's two cheapest edges: a 1-tree. A penalty at each city adds the same to every tour but not to every
1-tree, so any penalties give a bound, and good ones a close bound.
"""

import math
from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.bounds.best_known import BestKnown, Slices
from solvers.kernel import kernel
from solvers.problems.metric import Space, distance

_PAIRS_A_SLICE = 4_000_000  # in the plane
_STEPS = np.geomspace(1, 0.003, 300)
_MOMENTUM = 0.7


class OneTree(NamedTuple):
    waiting: Ints  # the cities not yet joined come first; the next two arrays are in this order
    parents: Ints
    costs: Floats  # of the edge to the parent


def raise_tree_bound(known: BestKnown, penalties: Floats) -> Slices:
    """Raise the penalty where the tree forks and lower it at the leaves, by ever smaller steps."""
    subgradient, best = np.zeros(len(penalties)), -math.inf
    for step in _STEPS:
        penalties = penalties.clip(
            -known.length, known.length
        )  # larger ones would drown the lengths in rounding
        tree = yield from _cheapest_one_tree(known.cities.space, penalties)
        bound = math.fsum(tree.costs) - 2 * math.fsum(penalties)
        known.offer_bound(bound)
        yield
        degrees = np.bincount(np.append(tree.waiting, tree.parents), minlength=len(penalties))
        subgradient += (1 - _MOMENTUM) * (degrees - 2 - subgradient)
        best = max(best, bound)
        penalties = penalties + step * (known.length - best) / len(penalties) * subgradient


def _cheapest_one_tree(space: Space, penalties: Floats) -> Generator[None, None, OneTree]:
    """Prim's algorithm from city 1. The last two places are left for the edges of city 0."""
    n = len(penalties)
    tree = OneTree(np.append(np.arange(2, n), [1, 0]), np.zeros(n, np.int64), np.full(n, np.inf))
    joins = max(1, 2 * _PAIRS_A_SLICE // (n * min(space.table.shape[1], 64)))
    for waiting in range(n - 2, 0, -joins):
        _join(space, penalties, tree, waiting, max(0, waiting - joins))
        yield
    costs = np.empty(n)
    _costs_from_first(space, penalties, costs)
    cheapest = 1 + costs[1:].argpartition(1)[:2]
    tree.waiting[-2:], tree.parents[-2:], tree.costs[-2:] = 0, cheapest, costs[cheapest]
    return tree


@kernel
def _join(space: Space, penalties: Floats, tree: OneTree, count: int, until: int) -> None:
    """Join the cheapest of the `count` waiting cities, again and again, until `until` are left."""
    waiting, parents, costs = tree
    for last in range(count - 1, until - 1, -1):
        newest, cheapest, lowest = waiting[last + 1], 0, np.inf
        for place in range(last + 1):
            cost = distance(space, newest, waiting[place]) + penalties[newest] + penalties[waiting[place]]
            if cost < costs[place]:
                costs[place], parents[place] = cost, newest
            if costs[place] < lowest:
                cheapest, lowest = place, costs[place]
        waiting[last], waiting[cheapest] = waiting[cheapest], waiting[last]
        parents[last], parents[cheapest] = parents[cheapest], parents[last]
        costs[last], costs[cheapest] = costs[cheapest], costs[last]


@kernel
def _costs_from_first(space: Space, penalties: Floats, costs: Floats) -> None:
    for city in range(len(costs)):
        costs[city] = distance(space, 0, city) + penalties[0] + penalties[city]

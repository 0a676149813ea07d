"""Finding the ring points near a city, with a binary tree of boxes round ever shorter arcs of the ring.

Neighbours along the ring are neighbours in space, so the tree needs no sorting. Unlike a grid, it suits
clusters and any number of dimensions.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.elastic.ring import squared_gap
from solvers.kernel import fast_kernel, inline_kernel

_ARC = 8  # ring points in a leaf


class ArcTree(NamedTuple):
    low: Floats  # corners of the boxes; node k has the children 2k and 2k + 1
    high: Floats
    found: Ints  # what `find_near` leaves: ring points, and their squared distances
    squared: Floats


def new_tree(capacity: int, dimensions: int) -> ArcTree:
    low, high = np.zeros((2, 4 * (capacity // _ARC + 1), dimensions))
    return ArcTree(low, high, np.zeros(capacity, np.int64), np.zeros(capacity))


@fast_kernel
def build_tree(tree: ArcTree, ring: Floats) -> int:
    """Build the tree, and return its number of leaves."""
    low, high, leaves = tree.low, tree.high, 1
    while leaves * _ARC < len(ring):
        leaves *= 2
    for axis in range(ring.shape[1]):
        for leaf in range(leaves):
            least, most = np.inf, -np.inf
            for point in range(leaf * _ARC, min(len(ring), (leaf + 1) * _ARC)):
                least, most = min(least, ring[point, axis]), max(most, ring[point, axis])
            low[leaves + leaf, axis], high[leaves + leaf, axis] = least, most
        for node in range(leaves - 1, 0, -1):
            low[node, axis] = min(low[2 * node, axis], low[2 * node + 1, axis])
            high[node, axis] = max(high[2 * node, axis], high[2 * node + 1, axis])
    return leaves


@inline_kernel
def widen_boxes(tree: ArcTree, leaves: int, ring: Floats, point: int) -> None:
    """Keep the tree true after one point has moved."""
    node = leaves + point // _ARC
    while node and _squared_to_box(tree.low, tree.high, node, ring, point) > 0:
        for axis in range(ring.shape[1]):
            tree.low[node, axis] = min(tree.low[node, axis], ring[point, axis])
            tree.high[node, axis] = max(tree.high[node, axis], ring[point, axis])
        node >>= 1


@inline_kernel
def find_near(
    tree: ArcTree, leaves: int, ring: Floats, cities: Floats, city: int, guess: int, margin: float
) -> tuple[int, int, int]:
    """Collect every ring point whose squared distance is within `margin` of the nearest one's.

    Returns how many were collected, the nearest, and the work. A good `guess` at the nearest saves work.
    """
    nearest, least = guess, squared_gap(ring, guess, cities, city)
    count, work, node = 0, 0, 1
    while node:
        work += 1
        if _squared_to_box(tree.low, tree.high, node, cities, city) <= least + margin:
            if node < leaves:
                node *= 2
                continue
            work += _ARC
            for point in range((node - leaves) * _ARC, min(len(ring), (node - leaves + 1) * _ARC)):
                squared = squared_gap(ring, point, cities, city)
                tree.found[count], tree.squared[count] = point, squared
                count += squared <= least + margin
                if squared < least:
                    nearest, least = point, squared
        while node & 1:  # climb out of finished right halves, then cross to the next one
            node >>= 1
        node += node > 0
    return count, nearest, work


@inline_kernel
def _squared_to_box(low: Floats, high: Floats, node: int, cities: Floats, city: int) -> float:
    total = _squared_outside(low[node, 0], high[node, 0], cities[city, 0])
    total += _squared_outside(low[node, 1], high[node, 1], cities[city, 1])
    for axis in range(2, cities.shape[1]):
        total += _squared_outside(low[node, axis], high[node, axis], cities[city, axis])
    return total


@inline_kernel
def _squared_outside(low: float, high: float, place: float) -> float:
    return max(low - place, place - high, 0.0) ** 2

"""A weak but quick lower bound: a city's two edges are no shorter than those to its two nearest others."""

import numpy as np
from scipy.spatial import KDTree

from solvers.bounds.best_known import BestKnown, Slices
from solvers.search.neighbours.nearest import edge_lengths

_NORMS = {"MAN": 1.0, "MAX": np.inf}  # every other metric grows with the straight line between positions


def raise_neighbour_bound(known: BestKnown) -> Slices:
    cities = known.cities
    if cities.matrix is not None:
        known.offer_bound(np.partition(cities.matrix, 2)[:, :3].sum() / 2)
        yield
        return
    points, total = cities.positions, 0.0
    tree, rows = KDTree(points), max(10, 4000 >> points.shape[1])  # a k-d tree slows with each dimension
    for first in range(0, len(points), rows):
        # One of the three nearest is the city itself, or a twin of it.
        nearest = np.asarray(
            tree.query(points[first : first + rows], 3, p=_NORMS.get(cities.metric[:3], 2))[1]
        )
        edges = np.column_stack([first + np.arange(len(nearest)).repeat(2), nearest[:, 1:].ravel()])
        total += edge_lengths(cities.space, edges).sum() / 2
        known.offer_bound(total)
        yield

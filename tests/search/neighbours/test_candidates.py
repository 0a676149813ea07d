"""Near edges, trees and α, against dense calculations."""

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree

from solvers import Cities
from solvers.problems import presets
from solvers.search.greedy import greedy_tour
from solvers.search.neighbours.candidates import CANDIDATES, alpha_nearest
from solvers.search.neighbours.graph import graph_of, near_graph
from solvers.search.neighbours.nearest import near_edges
from solvers.search.neighbours.one_tree import spanning_tree
from solvers.search.stepwise import completed


def pairs(edges):
    return set(map(tuple, edges.tolist()))


@pytest.mark.parametrize("dimensions", [2, 3, 0], ids=["plane", "space", "matrix"])
def test_the_nearest_are_found(dimensions):
    cities = Cities(points=np.random.default_rng(0).random((700, dimensions or 2)) ** 3)
    if not dimensions:
        cities = Cities(metric="matrix", matrix=cities.distances)
    expected = {(a, b) for a, row in enumerate(cities.distances.argsort(axis=1)[:, 1:5]) for b in row}
    assert pairs(completed(near_edges(cities, np.arange(700), 4))) == expected


def test_the_nearest_in_each_quadrant_are_found():
    points = presets.clusters(300).points + np.random.default_rng(0).normal(0, 1e-7, (300, 2))
    cities, expected = Cities(points=points), set()
    for a, row in enumerate(cities.distances.argsort(axis=1)[:, 1:]):
        quadrants = (points[row] > points[a]) @ [1, 2]
        expected |= {(a, row[first]) for first in np.unique(quadrants, return_index=True)[1]}
    assert pairs(completed(near_edges(cities, np.arange(300), 1, 1))) == expected


def test_the_spanning_tree_is_the_cheapest():
    cities, penalties = presets.clusters(60), np.random.default_rng(0).random(60) / 10
    graph = completed(graph_of(cities.space, np.column_stack(np.triu_indices(60, 1))))
    expected = minimum_spanning_tree(cities.distances + penalties + penalties[:, None]).sum()
    assert completed(spanning_tree(graph, penalties)).costs.sum() == pytest.approx(expected)


def test_candidates_are_the_alpha_nearest():
    cities = presets.clusters(80)
    graph = completed(near_graph(cities, completed(greedy_tour(cities))))
    near = completed(alpha_nearest(cities.space, graph))
    costs = cities.distances + near.penalties + near.penalties[:, None]
    dearest = costs.copy()  # becomes the dearest edge on the tree's path between two cities
    for via in range(80):
        dearest = np.minimum(dearest, np.maximum(dearest[:, via, None], dearest[via]))
    alphas = costs - dearest + np.diag(np.full(80, np.inf))
    chosen = np.take_along_axis(alphas, near.cities.astype(int), axis=1)
    # All pairs are compared before the penalties' last adjustment, so a few choices differ.
    assert (chosen <= np.sort(alphas)[:, CANDIDATES - 1, None] + 1e-12).mean() > 0.95
    assert np.allclose(near.costs, np.sort(np.take_along_axis(costs, near.cities.astype(int), axis=1)))

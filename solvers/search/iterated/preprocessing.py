"""What iterated search works out from the cities alone: a first tour, and its candidate edges."""

import math

import numpy as np

from solvers.arrays import Ints
from solvers.problems.cities import Cities
from solvers.search.greedy import greedy_tour
from solvers.search.neighbours.candidates import Candidates, alpha_nearest, shortest
from solvers.search.neighbours.graph import Graph, near_graph
from solvers.search.stepwise import Resumable, Stepwise


class Preprocessing:
    """Nothing is computed until it is asked for, and nothing twice."""

    def __init__(self, cities: Cities) -> None:
        self.greedy = Resumable(greedy_tour(cities))
        self.near = Resumable(_near(cities, self.greedy))
        self.alpha_nearest = Resumable(_alpha_nearest(cities, self.near))


def _near(cities: Cities, greedy: Resumable[Ints]) -> Stepwise[tuple[Graph, Candidates]]:
    graph = yield from near_graph(cities, greedy.product)
    return graph, (yield from shortest(graph))


def _alpha_nearest(cities: Cities, near: Resumable[tuple[Graph, Candidates]]) -> Stepwise[Candidates]:
    return (yield from alpha_nearest(cities.space, near.product[0]))


def strip_tour(cities: Cities) -> Ints:
    """Up and down the map in strips: something to hand back if time runs out before the greedy tour."""
    if cities.points is None:
        return np.arange(len(cities))
    x, y = ((axis - axis.min()) / (np.ptp(axis) or 1) for axis in cities.points.T[:2])
    strips = (x * math.sqrt(len(cities) / 3)).astype(np.int64)
    return np.argsort(2 * strips + np.where(strips & 1, 1 - y, y))

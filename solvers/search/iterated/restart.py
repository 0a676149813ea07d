"""When kicks stop paying, take what is good in the present tour and begin again elsewhere."""

import numpy as np

from solvers.arrays import Ints
from solvers.problems.cities import Cities
from solvers.problems.metric import tour_length
from solvers.search.greedy import greedy_tour
from solvers.search.iterated.crossover import merged
from solvers.search.moves import tour_edges
from solvers.search.neighbours.candidates import Candidates
from solvers.search.stepwise import completed

_INHERITED = 0.3  # of the best tour's edges
_NOISE = 0.3  # of an edge's length


def offspring(cities: Cities, one: Ints, other: Ints) -> Ints:
    """No longer than either parent."""
    children = merged(cities.space, one, other), merged(cities.space, other, one)
    return min(children, key=lambda tour: tour_length(cities.space, tour))


def fresh_tour(cities: Cities, near: Candidates, best: Ints, rng: np.random.Generator) -> Ints:
    """A greedy tour from some of the best tour's edges, then the candidates by their cost with noise."""
    a, places = np.nonzero(np.isfinite(near.costs))
    b, costs = near.cities[a, places], near.costs[a, places]
    noise = _NOISE * (costs - near.penalties[a] - near.penalties[b]) * rng.random(len(costs))
    inherited = tour_edges(best)[rng.random(len(best)) < _INHERITED]
    preferred = np.concatenate([inherited, np.column_stack([a, b]).take((costs + noise).argsort(), axis=0)])
    return completed(greedy_tour(cities, preferred))

"""Cities at the same point share their neurons: between them every loop is free, and faults never end."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Indices, Ints
from solvers.kernel import inner_kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space

_FEWEST = 4


class Places(NamedTuple):
    """Place p holds the cities at firsts[p] … firsts[p+1]−1. The first of them stands for it."""

    space: Space  # of all the cities
    firsts: Ints
    cities: Ints
    of_cities: Ints

    @property
    def leaders(self) -> Ints:
        return self.cities[self.firsts[:-1]]


def places_of(cities: Cities) -> tuple[Places, Cities]:
    """And the map that has one city at each place."""
    leaders = np.arange(len(cities))
    if cities.points is not None:
        _, firsts, groups = np.unique(cities.points, axis=0, return_index=True, return_inverse=True)
        leaders = firsts[groups.ravel()]
        if len(firsts) < _FEWEST:
            leaders[:_FEWEST] = np.arange(_FEWEST)
    kept, of_cities = np.unique(leaders, return_inverse=True)
    order = np.argsort(of_cities, kind="stable")
    places = Places(
        cities.space, np.searchsorted(of_cities[order], np.arange(len(kept) + 1)), order, of_cities
    )
    if cities.points is None or len(kept) == len(cities):
        return places, cities
    return places, Cities(metric=cities.metric, points=cities.points[kept])


@inner_kernel
def spell_out(places: Places, loop: Indices, tour: Ints) -> None:
    stop = 0
    for place in loop:
        for city in places.cities[places.firsts[place] : places.firsts[place + 1]]:
            tour[stop] = city
            stop += 1

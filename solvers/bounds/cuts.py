"""Sets of cities that a solution crosses into less than twice, as no tour does. A set is a row of flags."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from solvers.arrays import Bools, Floats, Ints
from solvers.kernel import kernel

_NOISE = 1e-6


def subtours(shares: Floats) -> Bools:
    """`shares` says how much of each edge is used. The parts that it falls into, if there are several."""
    count, parts = connected_components(shares > _NOISE, directed=False)
    sets: Bools = parts == np.arange(count if count > 1 else 0)[:, None]
    return sets


def thin_cuts(shares: Floats) -> Bools:
    """Finds some whenever there are any."""
    n = len(shares)
    sets, crossings = np.zeros((n - 1, n), np.bool_), np.empty(n - 1)
    _phases(shares.copy(), np.arange(n), np.empty(n), sets, crossings)
    return sets[crossings < 2 - 100 * _NOISE]


@kernel
def _phases(weights: Floats, groups: Ints, pulls: Floats, sets: Bools, crossings: Floats) -> None:
    """Stoer and Wagner's minimum cut. Each phase cuts one group off, then merges it with another."""
    n = len(groups)
    for phase in range(n - 1):
        for city in range(n):
            pulls[city] = 0.0 if groups[city] == city else -np.inf
        before = last = 0
        for _ in range(n - phase):  # take the group that is tied most tightly to those taken
            before, last = last, 0
            for city in range(n):
                if pulls[city] > pulls[last]:
                    last = city
            crossings[phase], pulls[last] = pulls[last], -np.inf
            for city in range(n):
                pulls[city] += weights[last, city]
        for city in range(n):
            weights[before, city] += weights[last, city]
            weights[city, before] = weights[before, city]
            if groups[city] == last:
                sets[phase, city], groups[city] = True, before

"""Each city's nearest others."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.problems.cities import Cities


def nearest_among(cities: Cities, members: Ints, count: int) -> tuple[Ints, Floats]:
    gaps = cities.distances[np.ix_(members, members)]
    np.fill_diagonal(gaps, np.inf)
    near = gaps.argsort(axis=1)[:, :count]
    return members[near], np.take_along_axis(gaps, near, axis=1)

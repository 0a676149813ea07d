import itertools

import numpy as np
import pytest

from solvers import Cities
from solvers.hopfield.distances import detours, unit_distances
from solvers.problems import presets


def test_the_classic_cities_keep_their_distances_at_any_scale():
    classic = presets.classic()
    assert np.array_equal(unit_distances(classic), classic.distances)
    np.testing.assert_allclose(unit_distances(Cities(points=classic.points * 1e9 + 5)), classic.distances)


def test_tolls_shorten_every_tour_alike():
    cities = presets.clusters(6)
    rest = detours(cities.distances)
    tours = map(np.array, itertools.permutations(range(6)))
    savings = [cities.length(tour) - rest[tour, np.roll(tour, 1)].sum() for tour in tours]
    assert min(savings) == pytest.approx(max(savings))
    assert min(savings) > 0
    assert np.array_equal(rest, rest.T)

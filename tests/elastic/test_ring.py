"""The ring's geometry, and reading a tour from it."""

import numpy as np
import pytest

from solvers.elastic.patch import whole_map
from solvers.elastic.readout import new_readout, read_tour
from solvers.elastic.ring import nearest_on_circle, small_circle


def nearest_points(cities, ring):
    return ((cities[:, None] - ring) ** 2).sum(axis=2).argmin(axis=1)


@pytest.mark.parametrize("dimensions", [2, 3, 64])
@pytest.mark.parametrize("size", [4, 17, 500])
def test_a_citys_angle_gives_its_nearest_point_of_the_starting_circle(size, dimensions):
    rng = np.random.default_rng(0)
    cities = rng.random((100, dimensions)) - 0.5
    circle = small_circle(cities, size, rng)
    assert nearest_on_circle(cities, circle).tolist() == nearest_points(cities, circle).tolist()


def test_cities_that_share_a_ring_point_are_read_in_the_rings_direction():
    angles = np.random.default_rng(0).permutation(200) * 2 * np.pi / 200 - np.pi / 4 + 0.01
    cities = np.column_stack([np.cos(angles), np.sin(angles)])
    ring, readout = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]]), new_readout(200)
    read_tour(cities, ring, nearest_points(cities, ring), whole_map(len(cities)), readout)
    assert readout.tour.tolist() == np.argsort(angles).tolist()

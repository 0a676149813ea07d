"""Bringing a map to one scale keeps the ranking of the tours that matter."""

import numpy as np
import pytest

from solvers import Cities
from solvers.hopfield.learning_scales import on_one_scale
from solvers.problems import presets


def lengths(distances, tours):
    return np.array([distances[tour, np.roll(tour, 1)].sum() for tour in tours])


def assert_same_ranking_and_easier_to_tell_apart(points, tours):
    distances = Cities(points=points).distances
    true, felt = lengths(distances, tours), lengths(on_one_scale(distances), tours)
    assert np.corrcoef(true, felt)[0, 1] == pytest.approx(1)
    assert felt.std() / felt.mean() > 10 * true.std() / true.mean()


def test_tours_that_take_tight_clusters_in_the_same_order():
    rng = np.random.default_rng(1)
    points = np.repeat([[0, 0], [1, 0], [0, 2]], 4, axis=0) + 1e-4 * rng.random((12, 2))
    tours = [rng.permuted(np.arange(12).reshape(3, 4), axis=1).ravel() for _ in range(40)]
    assert_same_ranking_and_easier_to_tell_apart(points, tours)


def test_tours_that_go_out_and_back_along_a_line():
    rng = np.random.default_rng(2)
    points = np.column_stack([np.sort(rng.random(12)), 0.003 * rng.random(12)])
    tours = [np.r_[np.flatnonzero(out), np.flatnonzero(~out)[::-1]] for out in rng.random((40, 12)) < 0.5]
    assert_same_ranking_and_easier_to_tell_apart(points, tours)


def test_an_ordinary_map_is_left_alone():
    for seed in range(20):
        distances = presets.uniform(10 + seed, seed).distances
        assert np.array_equal(on_one_scale(distances), distances)

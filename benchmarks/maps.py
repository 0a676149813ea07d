"""Random maps of many shapes, the awkward ones among them."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from solvers import Cities
from solvers.arrays import Floats
from solvers.problems import presets

NO_ROAD = 999_999


def _clustered(n: int, rng: Generator, tightness: float = 1.0) -> Floats:
    centres = rng.random((rng.integers(2, 7), 2))
    spread = tightness * rng.uniform(0.01, 0.06)
    return centres[rng.integers(len(centres), size=n)] + rng.normal(0, spread, (n, 2))


def _winding_road(n: int, rng: Generator) -> Floats:
    along = rng.random(n)
    return np.column_stack([along, rng.uniform(0.1, 0.3) * np.sin(2 * np.pi * rng.uniform(1, 4) * along)])


def _half_in_one_spot(n: int, rng: Generator) -> Floats:
    spot = rng.random(2) + rng.normal(0, 10 ** rng.uniform(-3, -1.7), (n // 2, 2))
    return np.vstack([rng.random((n - n // 2, 2)), spot])


def _with_duplicates(n: int, rng: Generator) -> Floats:
    points = rng.random((n - n // 5, 2))
    return np.vstack([points, rng.choice(points, n // 5)])


def _with_missing_roads(n: int, rng: Generator) -> Cities:
    """Between a fifth and two thirds of the roads are missing, but none of one random tour."""
    matrix, tour = np.rint(1000 * Cities(points=rng.random((n, 2))).distances), rng.permutation(n)
    missing = np.triu(rng.random((n, n)) < rng.uniform(0.2, 0.67), 1)
    missing[tour, np.roll(tour, 1)] = missing[np.roll(tour, 1), tour] = False
    return Cities(metric="matrix", matrix=np.where(missing | missing.T, NO_ROAD, matrix))


_POINTS: dict[str, Callable[[int, Generator], Floats]] = {
    "uniform": lambda n, rng: rng.random((n, 2)),
    "clustered": _clustered,
    "grid": lambda n, rng: presets.grid(n).positions + rng.normal(0, 0.04 / math.sqrt(n), (n, 2)),
    "near a line": lambda n, rng: rng.random((n, 2)) * [1, rng.uniform(0.01, 0.05)],
    "tight clusters": lambda n, rng: _clustered(n, rng, 10 ** rng.uniform(-2, -1)),
    "winding road": _winding_road,
    "noisy ring": lambda n, rng: presets.circle(n).positions + rng.normal(0, 0.05, (n, 2)),
    "half in one spot": _half_in_one_spot,
    "far outlier": lambda n, rng: np.vstack([rng.random((n - 1, 2)), [10 ** rng.uniform(0.5, 3), 0]]),
    "duplicates": _with_duplicates,
}
SHAPES = (*_POINTS, "no road")


def shaped(shape: str, count: int, seed: int) -> Cities:
    """Points come in a random order, at a scale between 10⁻⁶ and 10⁶."""
    rng = np.random.default_rng([seed, count, SHAPES.index(shape)])
    if shape not in _POINTS:
        return _with_missing_roads(count, rng)
    return Cities(points=rng.permutation(_POINTS[shape](count, rng)) * 10 ** rng.uniform(-6, 6))

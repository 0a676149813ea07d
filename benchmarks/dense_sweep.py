"""A sweep of the continuous network in dense NumPy: the baseline for speed, and the tests' reference."""

from collections.abc import Sequence

import numpy as np

from solvers.arrays import Floats
from solvers.hopfield.plain.dynamics import DescentSetup


def sweep_in_turn(x: Floats, y: Floats, setup: DescentSetup, order: Sequence[tuple[int, int]]) -> None:
    """The same sweep as the solver's: one neuron after another."""
    a, b, d, h, temperature = np.asarray(setup.original).item()
    for i, j in order:
        travel = setup.distances[i] @ (y[:, j - 1] + y[:, (j + 1) % len(y)])
        u = -a * (y[i].sum() - y[i, j] - h) - b * (y[:, j].sum() - y[i, j] - h) - d / 2 * travel
        x[i, j] += setup.time_step * (u - x[i, j])
        y[i, j] = 1 / (1 + np.exp(-x[i, j] / temperature))


def sweep_at_once(x: Floats, y: Floats, setup: DescentSetup) -> None:
    """The same arithmetic on the whole matrix: NumPy at its fastest, but the energy may rise."""
    a, b, d, h, temperature = np.asarray(setup.original).item()
    travel = setup.distances @ (np.roll(y, 1, axis=1) + np.roll(y, -1, axis=1))
    u = -a * (y.sum(axis=1, keepdims=True) - y - h) - b * (y.sum(axis=0) - y - h) - d / 2 * travel
    x += setup.time_step * (u - x)
    y[:] = 1 / (1 + np.exp(-x / temperature))

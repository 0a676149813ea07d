"""The Potts energy as the manual writes it, and random networks to try it on."""

import numpy as np
from scipy.special import xlogy

from solvers.hopfield.engines import potts


def energy(coefficients, y):
    w, a, thresholds, (temperature,) = coefficients
    excess = y.sum(axis=1) - 1
    rows = a @ (excess**2 + (y * (1 - y)).sum(axis=1)) / 2 + thresholds @ excess
    return np.sum(w * (y @ np.roll(y, -1, axis=1).T)) + rows + temperature * xlogy(y, y).sum()


def random_network(rng, n, temperature):
    edges, neurons = np.triu(rng.random((n, n))), potts.new_neurons(n)
    neurons.y[:] = rng.dirichlet(np.ones(n), n).T
    potts.normalise(neurons)
    rows, thresholds = 3 * rng.random(n), rng.normal(size=n)
    return potts.Coefficients(edges + edges.T, rows, thresholds, np.array([float(temperature)])), neurons

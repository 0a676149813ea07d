import numpy as np
import pytest

from solvers.hopfield.binary.sampling import ENERGY
from solvers.hopfield.engines.binary.grid import grid_energy, new_grid
from solvers.hopfield.engines.binary.update import new_network, update_neuron
from solvers.hopfield.engines.binary.wiring import energy, field, new_neurons, written_out
from solvers.problems import presets


def test_the_grid_feels_what_its_written_out_weights_would_give():
    n, rng = 5, np.random.default_rng(0)
    grid = new_grid(presets.uniform(n), 1.5, 0.7, 2.0, 0.8).wiring
    same, beside = np.eye(n), np.roll(np.eye(n), 1, axis=0) + np.roll(np.eye(n), -1, axis=0)
    weights = -1.5 * np.kron(same, 1 - same) - 0.7 * np.kron(1 - same, same) - np.kron(grid.weights, beside)
    dense = written_out(weights, grid.thresholds)
    network = new_network(new_neurons(rng.integers(2, size=n * n), n))
    for neuron in rng.integers(n * n, size=200):
        plain = new_neurons(network.neurons.y)
        assert field(grid, network.neurons, neuron) == pytest.approx(field(dense, plain, neuron))
        assert grid_energy(network.neurons, grid)[ENERGY] == pytest.approx(
            energy(dense, plain) + n * 2.2 * 0.8
        )
        update_neuron(network, grid, neuron, 0, 2.0, rng.random())


def test_a_warm_neuron_fires_with_the_stated_chance():
    network, wiring, fired = new_network(new_neurons([0])), written_out([[0]], [-0.5]), []
    for draw in np.arange(1000) / 1000:
        update_neuron(network, wiring, 0, 0, 0.25, draw)
        fired.append(network.neurons.y[0])
    assert np.mean(fired) == pytest.approx(1 / (1 + np.exp(-2)), abs=0.001)

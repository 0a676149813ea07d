"""Potts neurons: the energy, its derivatives, and the column update."""

import itertools

import numpy as np
import pytest

from solvers.hopfield.engines import potts
from tests.hopfield.potts import energy, random_network


def update(coefficients, neurons, stop):
    competitors = potts.Competitors(np.arange(len(neurons.y)), coefficients.edges)
    return potts.update_column(coefficients, neurons, competitors, stop)[0]


@pytest.mark.parametrize("temperature", [0, 0.003, 0.1, 0.5, 5.0])
def test_no_update_raises_the_energy_whatever_the_coefficients(temperature):
    rng = np.random.default_rng(1)
    for n in (4, 7, 25):
        coefficients, neurons = random_network(rng, n, temperature)
        energies = [energy(coefficients, neurons.y)]
        for stop in rng.integers(n, size=20 * n):
            update(coefficients, neurons, stop)
            energies.append(energy(coefficients, neurons.y))
        silenced = n * temperature * np.exp(-potts.SILENT)
        assert np.diff(energies).max() < 1e-10 + silenced
        assert energies[-1] < energies[0]
        assert potts.energy(coefficients, neurons) == pytest.approx(energies[-1])
        assert neurons.row_sums == pytest.approx(neurons.y.sum(axis=1), abs=1e-9)
        assert np.array_equal(neurons.winners, neurons.y.argmax(axis=0))


def test_costs_are_the_gradient_of_the_energy():
    coefficients, neurons = random_network(np.random.default_rng(2), 6, 0.0)
    for city, stop in itertools.product(range(6), repeat=2):
        potts.find_costs(coefficients, neurons, potts.Competitors(np.arange(6), coefficients.edges), stop)
        nudge = np.zeros((6, 6))
        nudge[city, stop] = 1e-6
        slope = (energy(coefficients, neurons.y + nudge) - energy(coefficients, neurons.y - nudge)) / 2e-6
        assert neurons.costs[city] == pytest.approx(slope, abs=1e-6)


def test_a_hard_stop_keeps_its_city_exactly_when_an_update_would():
    rng, kept = np.random.default_rng(3), []
    for _ in range(20):
        coefficients, neurons = random_network(rng, 9, 0.0)
        neurons.y[:] = np.eye(9)[:, rng.integers(9, size=9)]
        potts.normalise(neurons)
        for stop in rng.integers(9, size=20):
            kept.append(potts.keeps_its_city(coefficients, neurons, stop))
            assert kept[-1] == (update(coefficients, neurons, stop) == 0)
    assert 0.2 < np.mean(kept) < 0.8


def test_at_a_tour_the_energy_is_its_weight():
    coefficients, neurons = random_network(np.random.default_rng(3), 6, 0.5)
    tour = np.array([3, 0, 5, 1, 4, 2])
    neurons.y[:] = np.eye(6)[:, tour]
    potts.normalise(neurons)
    weight = coefficients.edges[tour, np.roll(tour, 1)].sum()
    assert potts.energy_terms(coefficients, neurons) == pytest.approx((weight, 0, 0, 0))

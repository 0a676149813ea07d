"""The energy, its slope and both steps, against the formulas written out densely."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logsumexp, softmax

from solvers.elastic.arc_tree import new_tree
from solvers.elastic.net.dynamics import (
    FINE_CUT,
    balance_step,
    find_shares,
    forces,
    gradient_step,
    new_pull,
    new_scratch,
    tension_energy,
)


@st.composite
def nets(draw):
    """Cities, a tangled ring, its links' stiffness and a temperature."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    count, size, dimensions = draw(st.integers(4, 20)), draw(st.integers(4, 70)), draw(st.integers(2, 5))
    cities, ring = rng.random((count, dimensions)) - 0.5, rng.random((size, dimensions)) - 0.5
    return cities, ring, rng.uniform(0.5, 10, size), draw(st.floats(0.01, 0.5))


def squared_gaps(cities, ring):
    return ((cities[:, None] - ring) ** 2).sum(axis=2)


def dense_energy(cities, ring, stiffness, temperature):
    attraction = -temperature * logsumexp(-squared_gaps(cities, ring) / (2 * temperature**2), axis=1).sum()
    return attraction + stiffness @ ((ring - np.roll(ring, -1, axis=0)) ** 2).sum(axis=1) / 2


def shared_out(cities, ring, temperature):
    pull = new_pull(len(ring), cities)
    return pull, find_shares(cities, ring, temperature, FINE_CUT, pull, new_tree(*ring.shape))


def total_force(ring, stiffness, temperature, pull):
    both = np.empty((2, *ring.shape))
    forces(ring, stiffness, temperature, pull, *both)
    return both.sum(axis=0)


@given(nets())
def test_the_tree_finds_what_the_dense_sums_do(net):
    cities, ring, stiffness, temperature = net
    pull, (attraction, distance, _) = shared_out(cities, ring, temperature)
    squared = squared_gaps(cities, ring)
    assert attraction + tension_energy(ring, stiffness) == pytest.approx(dense_energy(*net), abs=1e-6)
    assert pull.nearest.tolist() == squared.argmin(axis=1).tolist()
    assert distance == pytest.approx(np.sqrt(squared.min(axis=1)).mean())
    assert pull.load == pytest.approx(softmax(-squared / (2 * temperature**2), axis=1).sum(axis=0), abs=1e-6)


@given(nets())
def test_the_forces_match_finite_differences(net):
    cities, ring, stiffness, temperature = net
    force = total_force(ring, stiffness, temperature, shared_out(cities, ring, temperature)[0])
    for nudge in 1e-7 * np.random.default_rng(0).normal(size=(4, *ring.shape)):
        above, below = (dense_energy(cities, ring + way * nudge, stiffness, temperature) for way in (1, -1))
        assert (above - below) / 2 == pytest.approx(-(force * nudge).sum(), rel=1e-4, abs=1e-11)


@given(nets())
def test_the_fast_step_balances_the_forces_and_lowers_the_energy(net):
    cities, ring, stiffness, temperature = net
    before, (pull, _) = dense_energy(*net), shared_out(cities, ring, temperature)
    balance_step(ring, stiffness, temperature, pull, new_scratch(*ring.shape))
    assert total_force(ring, stiffness, temperature, pull) == pytest.approx(0, abs=1e-8)
    assert dense_energy(*net) < before


@given(nets())
def test_a_small_textbook_step_follows_the_force_downhill(net):
    cities, ring, stiffness, temperature = net
    before, (pull, _) = dense_energy(*net), shared_out(cities, ring, temperature)
    expected = ring + 0.02 * temperature * total_force(ring, stiffness, temperature, pull)
    assert gradient_step(ring, stiffness, temperature, pull, 0.02, new_scratch(*ring.shape))
    assert ring == pytest.approx(expected)
    assert dense_energy(*net) < before

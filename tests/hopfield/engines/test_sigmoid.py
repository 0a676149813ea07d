import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.dense_sweep import sweep_in_turn
from solvers.clock import ROUND, STEP
from solvers.hopfield.engines.sigmoid.energy import energies
from solvers.hopfield.engines.sigmoid.neurons import input_terms, new_weights, travel_cost
from solvers.hopfield.engines.sigmoid.sweep import neuron_at
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from tests.discrete.runs import click

SETTINGS = st.fixed_dictionaries(
    {
        "row_weight": st.floats(0.05, 20),
        "column_weight": st.floats(0.05, 20),
        "distance_weight": st.floats(0.05, 20),
        "bias": st.floats(0, 1.5),
        "temperature": st.floats(0.01, 2),
        "time_step": st.floats(0.01, 1),
    }
)
SEEDS = st.integers(0, 1000)


@given(SETTINGS, SEEDS)
def test_the_input_is_the_downhill_slope_of_the_energy(settings, seed):
    rng = np.random.default_rng(seed)
    weights = new_weights(*list(settings.values())[:5])
    distances, y = presets.uniform(6, seed).distances, np.asfortranarray(rng.uniform(0.1, 0.9, (6, 6)))
    city, stop = rng.integers(6, size=2)
    nudge, own = np.zeros_like(y), y[city, stop]
    nudge[city, stop] = 1e-5
    slope = (energies(weights, distances, y + nudge)[1] - energies(weights, distances, y - nudge)[1]) / 2e-5
    travel = travel_cost(distances, y, city, stop)
    u = sum(input_terms(weights, y[city].sum() - own, y[:, stop].sum() - own, travel))
    assert slope == pytest.approx(weights.temperature * np.log(own / (1 - own)) - u, abs=1e-5)


def test_at_a_valid_tour_only_the_length_costs():
    cities, tour = presets.classic(), np.random.default_rng(0).permutation(10)
    y = np.asfortranarray(np.eye(10)[:, tour])
    assert energies(new_weights(3, 5, 2, 1, 0.25), cities.distances, y)[0] == pytest.approx(
        cities.length(tour)
    )


@pytest.mark.parametrize("cities", [4, 5, 10, 13, 37])
def test_a_sweep_updates_every_neuron_once_by_the_formula(cities):
    order = [neuron_at(position, cities) for position in range(cities**2)]
    assert len(set(order)) == cities**2
    playhead = Playhead(new_run(presets.uniform(cities), "hopfield", {"column_weight": 1.5}))
    network = playhead.state.descent.network
    x, y = network.x.copy(), network.y.copy()
    for _ in range(3):
        sweep_in_turn(x, y, playhead.solver.setup, order)
    playhead.advance({ROUND: 3})
    np.testing.assert_allclose(network.y, y, atol=1e-10)


def free_energy(playhead):
    state = playhead.state.descent
    return energies(state.weights, playhead.solver.setup.distances, state.network.y)[1]


@given(st.integers(4, 9), SETTINGS, st.floats(0.01, 2), SEEDS)
def test_no_update_raises_the_energy_even_after_an_edit(cities, settings, temperature, seed):
    edits = [click("set-neuron", 1, 3, 1, step=20), Edit(step=45, parameters={"temperature": temperature})]
    run = new_run(presets.uniform(cities, seed), "hopfield", settings, seed).changed(edits=edits)
    playhead = Playhead(run)
    for step in range(1, 200):
        before = free_energy(playhead)
        playhead.advance({STEP: step})
        assert step in (20, 45) or free_energy(playhead) <= before + 1e-10 * (1 + abs(before))

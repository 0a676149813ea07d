import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.dense_sweep import sweep_in_turn
from solvers import Cities, solve
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield.distances import unit_distances
from solvers.hopfield.engines.sigmoid.energy import energies, input_terms, new_weights, travel_cost
from solvers.hopfield.engines.sigmoid.sweep import neuron_at
from solvers.hopfield.plain import dynamics as descent
from solvers.playhead import Playhead
from solvers.problems import presets
from solvers.run import Edit, new_run
from solvers.solver import Action
from solvers.trace import new_trace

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


def view(playhead, focus=None):
    return playhead.solver.observe(playhead.state, focus)


def free_energy(playhead):
    state = playhead.state.descent
    return energies(state.weights, playhead.solver.setup.distances, state.network.y)[1]


def setting(step, *values):
    return Edit(step=step, action=Action(name="set-neuron", values=values))


@given(st.integers(4, 9), SETTINGS, st.floats(0.01, 2), SEEDS)
def test_no_update_raises_the_energy_even_after_an_edit(cities, settings, temperature, seed):
    edits = [setting(20, 1, 3, 1), Edit(step=45, parameters={"temperature": temperature})]
    run = new_run(presets.uniform(cities, seed), "hopfield", settings, seed).changed(edits=edits)
    playhead = Playhead(run)
    for step in range(1, 200):
        before = free_energy(playhead)
        playhead.advance({STEP: step})
        assert step in (20, 45) or free_energy(playhead) <= before + 1e-10 * (1 + abs(before))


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
    assert slope == pytest.approx(weights["temperature"] * np.log(own / (1 - own)) - u, abs=1e-5)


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


def test_the_classic_cities_keep_their_distances_at_any_scale():
    classic = presets.classic()
    assert np.array_equal(unit_distances(classic), classic.distances)
    np.testing.assert_allclose(unit_distances(Cities(points=classic.points * 1e9 + 5)), classic.distances)


@pytest.mark.parametrize("cities", [6, 15, 40])
def test_the_defaults_mostly_end_on_a_tour(cities):
    results = [solve(presets.uniform(cities, seed), "hopfield", seed=seed) for seed in range(20)]
    assert sum(result.tour is not None for result in results) >= 12


def test_it_stops_where_every_neuron_agrees_with_its_input_and_plots_a_fall():
    trace = new_trace(12)
    playhead = Playhead(new_run(presets.classic(), "hopfield"), trace)
    playhead.advance({}, trace)
    network = playhead.state.descent.network
    x, y = network.x.copy(), network.y.copy()
    sweep_in_turn(x, y, playhead.solver.setup, list(np.ndindex(10, 10)))
    assert np.abs(y - network.y).max() < 1e-3
    assert (playhead.count(MINIMUM), view(playhead).phase) == (1, 1)
    curve = trace.curve(descent.FREE_ENERGY)["value"]
    assert len(curve) > 100
    assert (np.diff(curve) <= 0).all()


def test_too_much_distance_weight_is_named():
    playhead = Playhead(new_run(presets.classic(), "hopfield", {"distance_weight": 4}))
    playhead.advance({})
    assert playhead.status == "invalid"
    assert str(view(playhead).sentence).endswith("lower the distance weight.")


def test_the_detail_foretells_an_update_and_then_reports_it():
    playhead = Playhead(new_run(presets.classic(), "hopfield"))
    playhead.advance({STEP: 437})
    neuron = neuron_at(37, 10)
    foretold = [str(line) for line in view(playhead, neuron).detail]
    playhead.advance({STEP: 438})
    reported = [str(line) for line in view(playhead).detail]
    assert reported[1:] == [line.replace("will move", "moved") for line in foretold[1:]]
    assert reported[3].endswith(f"= {playhead.state.descent.network.y[neuron]:.2f}")


def test_a_neuron_set_by_hand_moves_the_penalties_and_wakes_the_network():
    settled = Playhead(new_run(presets.uniform(8), "hopfield"))
    settled.advance({})
    y = settled.state.descent.network.y
    city, stop = np.unravel_index(y.argmin(), y.shape)
    edited = Playhead(settled.run.changed(edits=[setting(settled.step, city, stop, 1)]))
    edited.advance({STEP: settled.step})
    for term in (descent.ROW_TERM, descent.COLUMN_TERM, descent.DISTANCE_TERM):
        assert view(edited).levels[term] > view(settled).levels[term] + 0.1
    assert "visited twice" in str(view(edited).sentence)
    edited.advance({})
    assert edited.count(MINIMUM) == 2

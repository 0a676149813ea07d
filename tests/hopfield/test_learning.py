"""The learning network: its energy, its cycle, and what it finds."""

import itertools

import numpy as np
import pytest

from solvers import Cities, solve
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield import learning_cycle as cycle
from solvers.hopfield.learning_energy import (
    Coefficients,
    column_costs,
    energy,
    new_neurons,
    terms,
    update_column,
)
from solvers.hopfield.learning_terrain import terrain_of
from solvers.hopfield.readout import tour_of
from solvers.playhead import Playhead
from solvers.problems import presets
from solvers.roles import Role
from solvers.run import Edit, new_run
from solvers.solver import Action
from solvers.trace import NO_TRACE, new_trace
from solvers.view import Edges

NAME = "hopfield-learning"


def started(cities, seed=0, trace=NO_TRACE, edits=(), **settings):
    return Playhead(new_run(cities, NAME, settings, seed).changed(edits=edits), trace)


def random_network(rng, n, temperature):
    edges = np.triu(rng.normal(size=(n, n)), 1)
    y = rng.dirichlet(np.ones(n), n).T
    coefficients = Coefficients(
        edges + edges.T, 3 * rng.random(n), rng.normal(size=n), np.array([temperature])
    )
    return coefficients, new_neurons(y)


def along(matrix, tour):
    return matrix[tour, np.roll(tour, 1)].sum()


def shortest(cities):
    tours = np.array([(0, *rest) for rest in itertools.permutations(range(1, len(cities)))])
    return cities.distances[tours, np.roll(tours, 1, axis=1)].sum(axis=1).min()


def sentence(playhead):
    return str(playhead.solver.observe(playhead.state, None).sentence)


def assert_caches_are_true(neurons):
    fresh = new_neurons(neurons.y.copy())
    assert neurons.y.sum(axis=0) == pytest.approx(1)
    assert neurons.row_sums == pytest.approx(fresh.row_sums, abs=1e-9)
    assert neurons.column_order == pytest.approx(fresh.column_order, abs=1e-9)


@pytest.mark.parametrize("temperature", [0.003, 0.1, 0.5, 5.0])
def test_no_update_raises_the_energy_whatever_the_coefficients(temperature):
    rng = np.random.default_rng(1)
    for n in (4, 7, 25):
        coefficients, neurons = random_network(rng, n, temperature)
        energies = [energy(coefficients, neurons.y)]
        for stop in rng.integers(n, size=40 * n):
            update_column(coefficients, neurons, stop, np.empty(n))
            energies.append(energy(coefficients, neurons.y))
        assert np.diff(energies).max() < 1e-10
        assert energies[-1] < energies[0]
        assert_caches_are_true(neurons)


def test_costs_are_the_gradient_of_the_energy():
    coefficients, neurons = random_network(np.random.default_rng(2), 6, 0.7)
    costs, step = np.empty(6), 1e-7
    for city, stop in itertools.product(range(6), repeat=2):
        column_costs(coefficients, neurons, stop, costs)
        above, below = neurons.y.copy("F"), neurons.y.copy("F")
        above[city, stop] += step
        below[city, stop] -= step
        slope = (energy(coefficients, above) - energy(coefficients, below)) / (2 * step)
        assert slope == pytest.approx(costs[city] + 0.7 * (np.log(6 * neurons.y[city, stop]) + 1), abs=1e-5)


def test_at_a_tour_the_energy_is_its_weight_and_a_constant():
    coefficients, _ = random_network(np.random.default_rng(3), 6, 0.5)
    tour = np.array([3, 0, 5, 1, 4, 2])
    expected = (along(coefficients.edges, tour), 0, 0, 0.5 * 6 * np.log(6))
    assert terms(coefficients, np.asfortranarray(np.eye(6)[:, tour])) == pytest.approx(expected)


def test_levelling_keeps_the_ranking_of_tours_and_hides_an_outlier():
    rng = np.random.default_rng(4)
    distances = Cities(points=np.vstack([rng.random((9, 2)), [1e4, 0]])).distances
    edges, tours = terrain_of(distances).edges, [rng.permutation(10) for _ in range(50)]
    lengths, weights = ([along(matrix, tour) for tour in tours] for matrix in (distances, edges))
    assert np.corrcoef(lengths, weights)[0, 1] == pytest.approx(1, abs=1e-9)
    assert np.abs(edges).max() < 10


def test_the_chart_never_rises_in_a_descent_and_always_at_a_lift():
    trace = new_trace(len(started(presets.classic()).solver.series))
    started(presets.classic(), trace=trace).advance({STEP: 1500}, trace)
    curve = trace.curve(cycle.ENERGY)
    rises, roles = np.diff(curve["value"]), curve["role"][1:]
    assert trace.thinnings == 0
    assert set(roles) == {Role.STATE, Role.LIFT, Role.FADE}
    assert rises[roles == Role.STATE].max() < 1e-5
    assert rises[roles == Role.LIFT].min() > 0


@pytest.mark.parametrize("settings", [{}, {"memory": 1}, {"warming": 0}, {"rows": 0.05}, {"rate": 0.1}])
def test_every_lift_raises_the_energy_of_the_state_that_it_lifts(settings):
    for seed in range(12):
        trace = new_trace(len(started(presets.classic()).solver.series))
        started(presets.uniform(5 + seed, seed), seed, trace, **settings).advance({STEP: 1400}, trace)
        curve = trace.curve(cycle.ENERGY)
        assert trace.thinnings == 0
        assert np.diff(curve["value"])[curve["role"][1:] == Role.LIFT].min() > 0


def test_memory_never_sinks_a_tour_below_its_original_energy():
    playhead = started(presets.uniform(12, seed=1), memory=1, warming=0, rate=0.01)
    for minimum in range(1, 20):
        playhead.advance({MINIMUM: minimum})
        playhead.advance({STEP: playhead.step + 1})
        network, original = playhead.state.network, playhead.solver.setting.original
        favourite = network.lessons.favourite
        assert network.lessons.scalars["discount"] > 0
        expected = along(original.edges + network.lessons.lifts, favourite)
        assert along(network.coefficients.edges, favourite) == pytest.approx(expected)


def test_there_are_numbers_to_show_at_every_step():
    playhead, headings = started(presets.classic()), set()
    for step in range(400):
        playhead.advance({STEP: step})
        headings.add(str(playhead.solver.observe(playhead.state, None).detail[0]).split()[0])
    assert headings == {"City", "Stop", "Edge"}


def test_a_lift_is_a_step_of_its_own_that_moves_no_neuron():
    playhead = started(presets.uniform(12, seed=1))
    for minimum in range(1, 6):
        playhead.advance({MINIMUM: minimum})
        y, step = playhead.state.network.neurons.y.copy(), playhead.step
        assert playhead.solver.observe(playhead.state, None).phase == cycle.STUCK
        playhead.advance({ROUND: playhead.count(ROUND) + 1})
        view = playhead.solver.observe(playhead.state, None)
        assert (view.phase, playhead.step) == (cycle.LIFT, step + 1)
        assert np.array_equal(y, playhead.state.network.neurons.y)
        (lifted,) = [each for each in view.layers if isinstance(each, Edges) and each.role == Role.LIFT]
        stops = y.argmax(axis=1)[lifted.pairs]
        assert set(np.abs(stops[:, 0] - stops[:, 1])) <= {1, 11}


def test_every_best_tour_is_what_the_neurons_spell_and_is_announced():
    playhead, bests = started(presets.uniform(15, seed=2)), []
    for minimum in range(1, 60):
        playhead.advance({MINIMUM: minimum})
        improved = playhead.best_length not in bests
        assert ("shorter tour" in sentence(playhead)) == (improved and minimum > 1)
        if improved:
            assert np.array_equal(playhead.best_tour, tour_of(playhead.state.network.neurons.y))
            bests.append(playhead.best_length)
    assert len(bests) > 1
    assert_caches_are_true(playhead.state.network.neurons)


def test_most_minima_are_tours_and_an_escape_comes_soon():
    valid, escaped = [], []
    for seed in range(20):
        playhead, lengths = started(presets.uniform(12, seed), seed), []
        while playhead.count(ROUND) < 130:
            playhead.advance({MINIMUM: len(lengths) + 1})
            lengths.append(playhead.state.network.progress["length"])
        valid.extend(np.isfinite(lengths))
        escaped.append(min(lengths) < 0.999 * lengths[0] < np.inf)
    assert np.mean(valid) > 0.8
    assert np.mean(escaped) > 0.8


def test_without_learning_it_stays_until_the_rate_is_raised():
    cities = presets.uniform(15, seed=3)
    stuck = started(cities, rate=0)
    stuck.advance({MINIMUM: 9})
    assert (stuck.count(MINIMUM), stuck.status) == (1, "finished")
    assert "learning rate" in sentence(stuck)
    freed = started(cities, rate=0, edits=[Edit(step=stuck.step, parameters={"rate": 1})])
    freed.advance({MINIMUM: 30})
    assert freed.best_length < stuck.best_length


def test_a_network_too_warm_to_decide_says_so_and_reports_no_tour():
    playhead = started(presets.classic(), temperature=3, distance=0.1, rows=0.05)
    playhead.advance({MINIMUM: 3})
    assert playhead.best_tour is None
    assert "lower the temperature" in sentence(playhead)


def test_a_tour_built_by_hand_is_held_and_can_be_broken():
    tour = [3, 0, 5, 1, 4, 2]
    clicks = [(city, stop, 1) for stop, city in enumerate(tour)] + [(3, 0, 0)]
    edits = [Edit(step=0, action=Action(name="set-neuron", values=click)) for click in clicks]
    built, broken = (started(presets.uniform(6), edits=each).state.network for each in (edits[:-1], edits))
    assert tour_of(built.neurons.y).tolist() == tour
    assert terms(built.coefficients, built.neurons.y)[1] == pytest.approx(0)
    assert tour_of(broken.neurons.y) is None
    assert terms(broken.coefficients, broken.neurons.y)[1] > 0
    assert_caches_are_true(broken.neurons)


def test_the_numbers_shown_for_a_neuron_are_its_next_update():
    playhead = started(presets.classic())
    playhead.advance({STEP: 13})
    shown = [str(playhead.solver.observe(playhead.state, (city, 3)).detail[-1]) for city in range(10)]
    playhead.advance({STEP: 14})
    predicted = [float(line.split()[-1]) for line in shown]
    assert predicted == pytest.approx(playhead.state.network.neurons.y[:, 3], abs=0.006)


@pytest.mark.parametrize("scale", [2.0**-60, 2.0**70])
def test_the_scale_of_the_map_changes_nothing(scale):
    points = presets.uniform(14, seed=4).points
    plain, scaled = (solve(each, NAME, steps=20_000) for each in (points, points * scale))
    assert (scaled.tour, scaled.length) == (plain.tour, plain.length * scale)


SHAPES = {
    "uniform": lambda points: points,
    "nearly a line": lambda points: points * [1, 0.02],
    "an outlier": lambda points: np.vstack([points[1:], [300, 200]]),
    "two clusters": lambda points: 0.02 * points + np.arange(8)[:, None] % 2,
    "twins": lambda points: np.vstack([points[2:], points[2:4]]),
    "tight clusters": lambda points: 1e-5 * points + points[np.arange(8) % 3],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_it_reaches_the_optimum_of_small_maps(shape):
    for seed in range(4):
        cities = Cities(points=SHAPES[shape](np.random.default_rng(seed).random((8, 2))))
        assert solve(cities, NAME, seed=seed).length == pytest.approx(shortest(cities), rel=1e-9)


@pytest.mark.parametrize("piles", [(19, 1), (10, 10), (12, 5, 3)])
def test_cities_piled_on_a_few_points_get_the_shortest_tour(piles):
    corners = np.array([[0, 0], [3, 0], [3, 4]], float)[: len(piles)]
    playhead = started(Cities(points=np.repeat(corners, piles, axis=0)))
    playhead.advance({MINIMUM: 200})
    assert playhead.best_length == pytest.approx(6 if len(piles) == 2 else 12)


def test_a_tour_that_winds_twice_round_a_circle_is_undone():
    for seed in range(3):
        cities = presets.circle(40, seed)
        playhead = started(cities, seed)
        playhead.advance({MINIMUM: 150})
        round_trip = np.argsort(np.arctan2(*(cities.points - 0.5).T))
        assert playhead.best_length == pytest.approx(cities.length(round_trip))

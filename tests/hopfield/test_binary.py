"""The four theorems, the worked example, and the binary networks on the TSP."""

import itertools

import numpy as np
import pytest

from solvers import Cities, solve
from solvers.clock import REST, STEP
from solvers.discrete.examples import EXAMPLES
from solvers.discrete.theorems import THEOREMS, conditions_met
from solvers.hopfield.distances import detours
from solvers.hopfield.engines.binary.grid import ENERGY, levels, new_grid
from solvers.hopfield.engines.binary.update import TIE_RULES, new_machine, update_neuron
from solvers.hopfield.engines.binary.wiring import energy, field, new_neurons, written_out
from solvers.playhead import Playhead
from solvers.problems import presets
from solvers.problems.networks import Network
from solvers.problems.samples import THREE_NEURONS
from solvers.roles import Role
from solvers.run import new_run
from solvers.trace import new_trace
from tests.discrete.runs import click, ended, neurons, started, view


def random_networks(diagonal, count=40):
    """Symmetric, with small whole numbers so that ties are common."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        size = int(rng.integers(2, 6))
        weights = np.triu(rng.integers(-2, 3, (size, size)), 1)
        weights = weights + weights.T + np.diag(rng.choice(diagonal, size))
        yield weights, rng.integers(-2, 3, size)


def network(weights, thresholds, start=None):
    start = [0] * len(weights) if start is None else start
    return Network(weights=weights.tolist(), thresholds=thresholds.tolist(), start=start)


def every_state(size):
    return [tuple(state >> neuron & 1 for neuron in range(size)) for state in range(2**size)]


def brute_force(problem, ties):
    """The numbers of the equilibria and of the minima, straight from the definitions."""
    weights, thresholds = np.array(problem.weights), np.array(problem.thresholds)
    y = np.array(every_state(len(problem)))
    z, energies = y @ weights.T - thresholds, -((y @ weights) * y).sum(axis=1) / 2 + y @ thresholds
    wanted = np.where(z == 0, y if ties == "keep" else ties == "on", z > 0)
    flips = 1 << np.arange(len(problem))
    minima = {state for state in range(len(y)) if (energies[state ^ flips] >= energies[state]).all()}
    return set(np.flatnonzero((wanted == y).all(axis=1))), minima


def equilibria_and_minima(problem, ties):
    states = view(started(problem, ties=ties)).layers[1]
    assert (set(states.equilibria), set(states.minima)) == brute_force(problem, ties)
    return set(states.equilibria), set(states.minima)


@pytest.mark.parametrize("ties", TIE_RULES)
def test_theorem_1_positive_definite_weights_settle_synchronously(ties):
    for weights, thresholds in random_networks([0], 15):
        weights = weights + (int(-np.linalg.eigvalsh(weights)[0] + 1e-9) + 1) * np.eye(len(weights))
        for start in every_state(len(weights)):
            assert (
                ended(network(weights, thresholds, start), update="synchronous", ties=ties).status
                == "finished"
            )


def test_symmetric_weights_cycle_through_two_states_at_most():
    runs = [ended(network(*each), update="synchronous") for each in random_networks([-2, 0, 1], 100)]
    assert {int(run.state.machine.progress["period"]) for run in runs} == {0, 2}


@pytest.mark.parametrize("update", ["random", "in-turn"])
@pytest.mark.parametrize("ties", TIE_RULES)
def test_theorem_2_asynchronous_updates_settle_downhill_under_every_tie_rule(ties, update):
    for weights, thresholds in random_networks([0, 0, 1, 2], 12):
        equilibria, _ = brute_force(network(weights, thresholds), ties)
        for seed, start in enumerate(states := every_state(len(weights))):
            trace = new_trace(1)
            run = ended(network(weights, thresholds, start), seed=seed, trace=trace, update=update, ties=ties)
            assert states.index(neurons(run)) in equilibria
            assert (np.diff(trace.curve(0)["value"]) <= 0).all()


def test_theorem_3_every_minimum_is_an_equilibrium():
    for each in random_networks([0, 1, 2], 100):
        equilibria, minima = equilibria_and_minima(network(*each), "keep")
        assert minima <= equilibria


@pytest.mark.parametrize("ties", TIE_RULES)
def test_theorem_4_every_equilibrium_is_a_minimum(ties):
    for each in random_networks([0], 100):
        equilibria, minima = equilibria_and_minima(network(*each), ties)
        assert equilibria <= minima


@pytest.mark.parametrize(
    ("theorem", "dropped"),
    [(theorem, each) for theorem in THEOREMS for each in theorem.conditions if theorem.counter_example(each)],
)
def test_a_counter_example_drops_one_condition_and_breaks_the_conclusion(theorem, dropped):
    example = EXAMPLES[theorem.counter_example(dropped)]
    problem, ties = example.problem, example.settings["ties"]
    met = conditions_met(np.array(problem.weights), ties)
    assert [each for each in theorem.conditions if not met[each]] == [dropped]
    equilibria, minima = brute_force(problem, ties)
    start = every_state(len(problem)).index(problem.start)
    if theorem.number <= 2:
        assert (example.settings["update"] == "synchronous") == (theorem.number == 1)
        assert ended(problem, **example.settings).status == "cycling"
        assert theorem.number == 1 or not equilibria
    else:
        assert start in (minima - equilibria if theorem.number == 3 else equilibria - minima)


@pytest.mark.parametrize(("ties", "in_turn"), [("off", (0, 0, 0)), ("keep", (0, 0, 0)), ("on", (0, 1, 1))])
def test_the_three_neuron_example(ties, in_turn):
    for update, steps, expected in (("synchronous", 1, (0, 1, 0)), ("in-turn", 3, in_turn)):
        playhead = started(THREE_NEURONS, update=update, ties=ties)
        playhead.advance({STEP: steps})
        assert neurons(playhead) == expected


def test_the_three_neurons_cycle_with_ties_on():
    playhead, states = started(THREE_NEURONS, update="synchronous", ties="on"), []
    while not playhead.ended:
        playhead.advance({STEP: playhead.step + 1})
        states.append(neurons(playhead))
    assert (states, playhead.status) == ([(0, 1, 0), (0, 0, 1), (0, 1, 0)], "cycling")


def test_the_grid_feels_what_its_written_out_weights_would_give():
    n, rng = 5, np.random.default_rng(0)
    grid = new_grid(presets.uniform(n), 1.5, 0.7, 2.0, 0.8).wiring
    same, beside = np.eye(n), np.roll(np.eye(n), 1, axis=0) + np.roll(np.eye(n), -1, axis=0)
    weights = -1.5 * np.kron(same, 1 - same) - 0.7 * np.kron(1 - same, same) - np.kron(grid.weights, beside)
    dense = written_out(weights, grid.thresholds)
    machine = new_machine(new_neurons(rng.integers(2, size=n * n), n))
    for neuron in rng.integers(n * n, size=200):
        plain = new_neurons(machine.neurons.y)
        assert field(grid, machine.neurons, neuron) == pytest.approx(field(dense, plain, neuron))
        assert levels(machine.neurons, grid)[ENERGY] == pytest.approx(energy(dense, plain) + n * 2.2 * 0.8)
        update_neuron(machine, grid, neuron, 0, 2.0, rng.random())


def test_tolls_shorten_every_tour_alike():
    cities = presets.clusters(6)
    rest = detours(cities.distances)
    tours = map(np.array, itertools.permutations(range(6)))
    savings = [cities.length(tour) - rest[tour, np.roll(tour, 1)].sum() for tour in tours]
    assert min(savings) == pytest.approx(max(savings))
    assert min(savings) > 0
    assert np.array_equal(rest, rest.T)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_the_default_network_descends_to_a_valid_tour(scale):
    for seed in range(10):
        points = presets.uniform(5 + 3 * seed, seed).points * scale
        trace = new_trace(5)
        playhead = Playhead(new_run(Cities(points=points), "hopfield-binary", seed=seed), trace)
        playhead.advance({REST: 1}, trace)
        assert playhead.status == "finished"
        assert (np.diff(trace.curve(ENERGY)["value"]) <= 0).all()


def test_synchronous_updates_cycle_on_the_grid():
    playhead = Playhead(new_run(presets.classic(), "hopfield-binary", {"update": "synchronous"}))
    playhead.advance({STEP: 1000})
    assert playhead.status == "cycling"
    assert "two states alternate" in str(view(playhead).sentence)


@pytest.mark.parametrize("name", ["hopfield-binary", "boltzmann"])
def test_the_penalties_respond_to_a_tour_built_and_broken_by_hand(name):
    built = [click("set-neuron", city, stop, city == stop) for city in range(5) for stop in range(5)]
    for edits, penalties, words in (
        (built, (0, 0), "valid tour"),
        ([*built, click("set-neuron", 0, 2, 1)], (0.5, 1.5), "visited twice"),
    ):
        run = new_run(presets.uniform(5), name, {"column_weight": 3})
        seen = view(Playhead(run.changed(edits=edits)))
        assert (seen.levels[1], seen.levels[2]) == penalties
        assert words in str(seen.sentence)


def test_a_warm_neuron_fires_with_the_stated_chance():
    machine, wiring, fired = new_machine(new_neurons([0])), written_out([[0]], [-0.5]), []
    for luck in np.arange(1000) / 1000:
        update_neuron(machine, wiring, 0, 0, 0.25, luck)
        fired.append(machine.neurons.y[0])
    assert np.mean(fired) == pytest.approx(1 / (1 + np.exp(-2)), abs=0.001)


def test_only_uphill_flips_take_the_colour_of_heat_and_cooling_begins_again():
    trace = new_trace(8)
    playhead = Playhead(new_run(presets.uniform(5), "boltzmann", {"sweeps": 30, "temperature": 0.4}), trace)
    playhead.advance({REST: 1}, trace)
    curve = trace.curve(ENERGY)
    assert np.array_equal(np.diff(curve["value"]) > 0, curve["role"][1:] == Role.HEAT)
    assert (curve["role"] == Role.HEAT).sum() == playhead.state.oven["uphill"] > 0
    assert playhead.state.oven["temperature"] == 0
    playhead.advance({STEP: playhead.step + 1})
    assert (playhead.status, playhead.state.oven["temperature"]) == ("running", 0.4)


def test_cooling_finds_shorter_tours_than_descending():
    for seed in range(5):
        cities = presets.uniform(12, 50 + seed)
        assert solve(cities, "boltzmann").length < solve(cities, "hopfield-binary").length

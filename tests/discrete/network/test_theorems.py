"""The four theorems, and the worked example."""

import numpy as np
import pytest

from solvers.clock import STEP
from solvers.discrete.examples import EXAMPLES
from solvers.discrete.network.theorems import THEOREMS, conditions_met
from solvers.hopfield.engines.binary.update import TIE_RULES
from solvers.problems.networks import Network
from solvers.problems.samples import THREE_NEURONS
from solvers.trace import new_trace
from tests.discrete.runs import ended, neurons, started, view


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
    assert {int(run.state.network.progress.period) for run in runs} == {0, 2}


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

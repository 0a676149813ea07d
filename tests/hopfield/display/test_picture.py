import itertools

import numpy as np
import pytest

from solvers import InputError
from solvers.clock import Clock
from solvers.hopfield.display.faults import faulty_cities, first_fault
from solvers.hopfield.display.picture import neuron_layers, neuron_setting
from solvers.hopfield.readout import score_neurons, tour_of
from solvers.problems import presets
from solvers.roles import Role
from solvers.solver import Action
from solvers.view import Edges, Marks, Tour


def decode(tour):
    return np.eye(len(tour))[:, tour].copy()


def test_only_permutation_matrices_are_tours_and_all_others_have_a_fault():
    for bits in itertools.product((0.49, 0.5), repeat=9):
        y = np.reshape(bits, (3, 3))
        firing = (y >= 0.5).astype(int)
        valid = np.array_equal(firing @ firing.T, np.eye(3))
        assert (tour_of(y) is not None) == valid == (first_fault(y, "ABC") is None)


def test_only_a_shorter_tour_replaces_the_best():
    cities, clock = presets.five_cities(), Clock()
    tour, best = np.zeros(5, np.int64), np.zeros(5, np.int64)
    states = [decode(each) for each in ([0, 1, 2, 3, 4], [0, 2, 1, 3, 4], [2, 1, 3, 4, 0], [0, 4, 2, 3, 1])]
    lengths = [score_neurons(y, cities.space, tour, best, clock) for y in (*states, np.ones((5, 5)))]
    assert lengths == [45, 43, 43, 60, np.inf]
    assert (best.tolist(), clock.best_length) == ([0, 2, 1, 3, 4], 43)


@pytest.mark.parametrize(
    ("firing", "sentence", "marked"),
    [
        ([], "No neuron fires yet. Lower the temperature. Lower the distance weight.", []),
        ([(0, 0), (1, 2)], "City C is never visited and stop 2 is empty. Lower the distance weight.", [2]),
        ([(0, 0), (1, 1), (1, 2)], "City B is visited twice. Raise the row weight.", [1, 2]),
        ([(0, 0), (0, 1), (0, 2)], "City A is visited 3 times. Raise the row weight.", [0, 1, 2]),
        (
            [(0, 1), (1, 0), (2, 1)],
            "Cities A and C share stop 2. Raise the column weight. Lower the distance weight.",
            [0, 2],
        ),
    ],
)
def test_a_fault_is_named_with_its_remedy(firing, sentence, marked):
    y = np.zeros((3, 3))
    for neuron in firing:
        y[neuron] = 1
    said = first_fault(y, "ABC").sentence
    assert " ".join([str(said), *(str(each.text()) for each in said.advice)]) == sentence
    assert faulty_cities(y).tolist() == marked


def test_a_valid_state_shows_its_tour_and_a_pointed_at_neuron_its_edges():
    layers = neuron_layers(decode([2, 0, 3, 1, 4]), None, focus=(3, 2))
    edges = {each.role: {tuple(pair) for pair in each.pairs} for each in layers if isinstance(each, Edges)}
    assert edges == {Role.STATE: {(0, 2), (0, 3), (1, 3), (1, 4), (2, 4)}, Role.FOCUS: {(3, 0), (3, 1)}}
    assert [each.order.tolist() for each in layers if isinstance(each, Tour)] == [[2, 0, 3, 1, 4]]


def test_an_undecided_state_shows_no_tour_and_few_edges():
    layers = neuron_layers(np.full((40, 40), 0.1), None, focus=(40, 0))
    assert [type(each) for each in layers[1:]] == [Edges, Marks]
    assert len(layers[1].pairs) == 160


@pytest.mark.parametrize("values", [(), (1, 2), (4, 0, 1), (0, -1, 1), (0.5, 0, 1), (0, 0, 2), (0, 0, 1, 1)])
def test_a_bad_click_is_refused(values):
    with pytest.raises(InputError, match="from 0 to 3"):
        neuron_setting(Action(name="set-neuron", values=values), 4)


def test_a_click_names_a_neuron_and_other_actions_are_refused():
    assert neuron_setting(Action(name="set-neuron", values=(3, 0, 1)), 4) == (3, 0, 1.0)
    with pytest.raises(InputError, match="kick"):
        neuron_setting(Action(name="kick", values=(3, 0, 1)), 4)

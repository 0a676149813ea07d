"""Stepping a run from Python."""

import numpy as np
import pytest

from solvers import InputError, Queens, replay, solve, start
from solvers.problems import presets

CITIES = presets.uniform(10)


@pytest.mark.parametrize("name", ["hopfield-learning", "elastic", "iterated"])
def test_finishing_gives_what_solve_gives(name):
    run, solved = start(CITIES, name, seed=3), solve(CITIES, name, seed=3)
    run.step(5)
    run.finish()
    assert (run.status, run.steps, run.result().tour) == ("finished", solved.steps, solved.tour)
    assert run.length == CITIES.length(run.tour)


def test_stepping_back_restores_the_state():
    run = start(CITIES, "hopfield")
    run.step(40)
    neurons, energy, sentence = run.neurons, run.energy, run.sentence
    run.step(300)
    assert run.energy < energy
    assert not np.array_equal(run.neurons, neurons)
    run.back(300)
    assert (run.steps, run.energy, run.sentence) == (40, energy, sentence)
    assert np.array_equal(run.neurons, neurons)
    run.back(1000)
    assert run.steps == 0


def test_a_round_is_a_sweep_and_back_goes_to_its_start():
    run, visited = start(CITIES, "hopfield"), []
    run.step(3, "round")
    run.step(7)
    for count in (0, 1, 2):
        run.back(count, "round")
        visited.append(run.steps)
    assert visited == [307, 300, 100]


def test_changing_what_it_hands_out_changes_nothing():
    run = start(CITIES, "hopfield")
    energy = run.energy
    run.neurons[:], run.parameters["bias"] = 1, 9
    assert run.energy == energy
    assert run.parameters["bias"] != 9


def test_a_change_of_parameter_is_part_of_the_run():
    run = start(CITIES, "hopfield")
    run.step(200)
    before, energy = run.parameters["distance_weight"], run.energy
    run.set(distance_weight=np.float32(0.25))
    assert run.energy != energy
    run.finish()
    result = run.result()
    assert np.array_equal(replay(result).neurons, run.neurons)
    assert result.curves["distance_weight"].values[[0, -1]] == pytest.approx([before, 0.25])
    run.go_to(199)
    assert run.parameters["distance_weight"] == before


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda run: run.set(colour=1), "no parameter “colour”"),
        (lambda run: run.set(moves="teleport"), "teleport"),
        (lambda run: run.set(start="nearest"), "only at the start"),
        (lambda run: run.step(-1), "negative"),
        (lambda run: run.step(1, "sweep"), "step, round"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, words):
    run = start(CITIES, "local-search")
    run.step(3)
    before = run.result()
    with pytest.raises(InputError, match=words):
        mistake(run)
    assert run.result() == before


def test_a_network_without_cities_has_no_tour():
    run = start(Queens(size=8), "queens")
    run.finish()
    assert (run.tour, run.length, run.energy, sum(run.neurons)) == (None, None, 0, 8)


def stumble(cities, rng):
    yield {"tour": list(range(len(cities))), "energy": 5, "say": "In order."}
    yield {"energy": 1 / 0}


def test_a_generator_steps_up_to_its_exception_and_back():
    run = start(CITIES, stumble)
    run.step()
    assert (run.tour, run.energy, run.sentence) == (list(range(10)), 5, "In order.")
    with pytest.raises(InputError, match="ZeroDivisionError"):
        run.step()
    run.back()
    assert (run.steps, run.tour) == (0, None)

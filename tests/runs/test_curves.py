"""A result's curves and neurons."""

import json
import pickle

import numpy as np
import pytest

from solvers import InputError, Queens, open_run, replay, solve, start
from solvers.problems import presets
from solvers.problems.samples import sample
from solvers.registry import SOLVERS, solver_class
from solvers.runs import result as result_module

CITIES = presets.uniform(10)
GRIDS = [
    "hopfield-learning",
    "hopfield",
    "hopfield-abd",
    "hopfield-binary",
    "boltzmann",
    "chaotic",
    "mean-field",
]


def problem_for(name):
    kind = solver_class(name).problem_kinds[0]
    return CITIES if kind == "cities" else sample(kind)


@pytest.mark.parametrize("name", SOLVERS)
def test_every_series_has_a_key_of_its_own(name):
    keys = [series.key for series in solver_class(name).series]
    assert all(key.isidentifier() for key in keys)
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("name", SOLVERS)
def test_the_energy_is_made_of_true_samples_up_to_the_last_step(name):
    result, run = solve(problem_for(name), name, seed=1, steps=777), start(problem_for(name), name, seed=1)
    steps, values = result.curves["energy"]
    assert steps[-1] == result.steps
    assert (np.diff(steps) >= 0).all()
    for step in np.unique(steps)[[-1, len(set(steps)) // 2]]:
        run.go_to(step)
        assert np.isclose(values[steps == step], run.energy, rtol=1e-5, atol=1e-6).any()


@pytest.mark.parametrize("name", ["iterated", "annealing", "hopfield-learning", "hopfield-roads"])
def test_a_timed_run_and_its_file_have_the_same_curves(name, tmp_path):
    result = solve(CITIES, name, time_limit=0.03)
    result.save(tmp_path / "run.json")
    steps, best = result.curves["best"]
    assert best[-1:].tolist() == pytest.approx([] if result.tour is None else [result.length])
    assert (np.diff(best) <= 0).all()
    assert np.array_equal(open_run(tmp_path / "run.json").curves["best"], (steps, best))


def countdown(cities, rng, first: int = 3):
    for left in range(first, 0, -1):
        yield {"energy": left, "neurons": np.eye(len(cities)) * left}
    yield {"say": "Done."}


def test_a_generator_has_the_samples_that_it_yielded_and_no_others():
    result = solve(CITIES, countdown)
    assert np.array_equal(result.curves["energy"], [[1, 2, 3], [3, 2, 1]])
    assert np.array_equal(result.neurons, np.eye(10))


def test_a_missing_key_lists_the_keys():
    curves = solve(CITIES, "iterated").curves
    with pytest.raises(KeyError, match=r"heat.*length, best, energy"):
        curves["heat"]
    assert "heat" not in curves


def test_a_result_runs_again_only_when_asked_and_only_once(monkeypatch, tmp_path):
    calls, ending_of = [], result_module.ending_of
    monkeypatch.setattr(result_module, "ending_of", lambda *run: calls.append(run) or ending_of(*run))
    result = solve(CITIES, "hopfield")
    result.save(tmp_path / "run.json")
    assert "neurons" not in result.summary()
    assert not calls
    result.curves["energy"].values[:] = result.neurons[:] = 0
    assert result.curves["energy"].values.any()
    assert result.neurons.any()
    assert len(calls) == 1
    assert pickle.loads(pickle.dumps(result)) == result == open_run(tmp_path / "run.json")


def test_a_result_that_does_not_repeat_has_no_curves(tmp_path):
    stored = json.loads(solve(CITIES, "local-search").model_dump_json())
    (tmp_path / "run.json").write_text(json.dumps({**stored, "tour": list(range(10))}))
    result = open_run(tmp_path / "run.json")
    with pytest.raises(InputError, match="does not repeat"):
        _ = result.curves
    again = replay(result)
    assert again.curves["length"].values[-1] == pytest.approx(again.length)


@pytest.mark.parametrize("name", GRIDS)
def test_neurons_are_city_by_stop(name):
    run = start(CITIES, name, seed=1)
    run.step(500)
    assert run.result().neurons.shape == (10, 10)
    assert np.array_equal(run.result().neurons, run.neurons)


def test_a_settled_network_spells_its_tour():
    result = solve(CITIES, "mean-field")
    assert CITIES.length(result.neurons.argmax(axis=0)) == pytest.approx(result.length)


@pytest.mark.parametrize("count", [10, 300])
def test_roads_are_a_sparse_matrix_of_cities(count):
    run = start(presets.uniform(count), "hopfield-roads")
    while run.tour is None:
        run.step(unit="minimum")
    neurons, tour = run.result().neurons, run.tour
    assert (neurons.shape, neurons.nnz) == ((count, count), 2 * count)
    assert neurons[tour, np.roll(tour, 1)].all()
    assert neurons[np.roll(tour, 1), tour].all()


@pytest.mark.parametrize("name", ["elastic", "som"])
def test_a_ring_ends_on_the_cities(name):
    ring = solve(100 * CITIES.points + 500, name).neurons
    assert np.linalg.norm(ring[None] - (100 * CITIES.points + 500)[:, None], axis=2).min(axis=1).max() < 5


def test_a_search_and_a_map_with_one_tour_have_no_neurons():
    assert solve(CITIES, "annealing").neurons is None
    tiny = solve(CITIES.points[:3], "hopfield")
    assert tiny.neurons is None
    assert len(tiny.curves["energy"].steps) == 0


def test_a_network_without_cities_stores_its_neurons():
    result = solve(Queens(size=8), "queens")
    assert json.loads(result.model_dump_json())["neurons"] == result.summary()["neurons"] == result.neurons
    assert (len(result.neurons), sum(result.neurons)) == (64, 8)

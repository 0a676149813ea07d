"""The yardstick against brute force, against optima known by reasoning, and against published ones."""

import json
import math
import os
import subprocess
import sys
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers import Cities, InputError, load
from solvers.bounds import held_karp, methods, optimum, yardsticks
from solvers.bounds.best_known import BestKnown
from solvers.bounds.held_karp import raise_tree_bound
from solvers.bounds.linear_programme import Programme
from solvers.bounds.proof import prove
from solvers.bounds.two_nearest import raise_neighbour_bound
from solvers.problems import presets
from solvers.problems.metric import METRICS
from tests.search import brute_force

DATA = os.environ.get("TOURSCAPE_DATA")
needs_data = pytest.mark.skipif(not DATA, reason="TOURSCAPE_DATA does not name the folder of published files")
ENTRIES = {
    "whole": lambda rng, shape: rng.integers(0, 4, shape),
    "tiny": lambda rng, shape: rng.random(shape) * 1e-200,
    "nearly equal": lambda rng, shape: 1e10 + rng.integers(0, 50, shape),
    "forbidden": lambda rng, shape: np.where(rng.random(shape) < 0.4, 1e25, rng.random(shape)),
}
KINDS = [*(metric for metric in METRICS if metric != "matrix"), "twins", *ENTRIES]


def instance(kind, n, seed):
    rng = np.random.default_rng(seed)
    if kind in ENTRIES:
        upper = np.triu(ENTRIES[kind](rng, (n, n)), 1)
        return Cities(metric="matrix", matrix=upper + upper.T)
    if kind == "twins":
        return Cities(points=rng.integers(0, 3, (n, 2)))
    return Cities(metric=kind, points=rng.uniform(-80, 80, (n, 3 if kind.endswith("3D") else 2)))


def instances(fewest, most):
    return st.builds(instance, st.sampled_from(KINDS), st.integers(fewest, most), st.integers(0, 2**32))


def exactly(length):
    return pytest.approx(length, rel=1e-12, abs=0)


def after(method, cities, most_turns=None):
    """What one method makes of the cities in their given order, a poor tour."""
    known = BestKnown(cities, 30)
    list(islice(method(known), most_turns))
    return known.yardstick


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


@given(instances(1, 7))
def test_few_cities_equal_brute_force(cities):
    found = optimum(cities)
    assert found.proved
    assert found.bound == found.length == cities.length(found.tour) == exactly(brute_force.optimum(cities))


@pytest.mark.parametrize("kind", KINDS)
def test_the_programme_finds_and_proves_what_dynamic_programming_does(kind):
    for seed in range(3):
        cities = instance(kind, 14, seed)
        found = after(prove, cities)
        assert (found.proved, found.length) == (True, exactly(optimum(cities).length))


@given(instances(4, 12), st.sampled_from([0, 0.1, 1e20]))
def test_bounds_hold_whatever_the_penalties(cities, size):
    shortest = optimum(cities).length
    penalties = np.random.default_rng(0).normal(size=len(cities)) * size * shortest
    for method in (raise_neighbour_bound, lambda known: raise_tree_bound(known, penalties)):
        assert after(method, cities, 200).bound <= shortest * (1 + 1e-12)


def test_the_tree_bound_climbs_to_the_programme_s(monkeypatch):
    cities = presets.uniform(60, 1)
    shortest = optimum(cities).length
    monkeypatch.setattr(methods, "PROOF_UP_TO", 0)
    monkeypatch.setattr(held_karp, "_PAIRS_A_SLICE", 500)
    assert 0.98 * shortest < optimum(cities).bound <= shortest
    assert 0.6 * shortest < after(raise_neighbour_bound, cities).bound < 0.98 * shortest


def test_a_search_that_highs_does_not_finish_proves_nothing(monkeypatch):
    cities, whole = presets.uniform(100, 1), Programme.whole
    shortest = optimum(cities).length
    monkeypatch.setattr(Programme, "whole", lambda programme, seconds: whole(programme, 0))
    found = optimum(cities)
    assert not found.proved
    assert 0.98 * shortest < found.bound < shortest


def test_a_bound_that_stops_a_hair_short_is_made_up_by_ruling_the_tour_out(monkeypatch):
    cities, whole = presets.uniform(100, 1), Programme.whole
    shortest = optimum(cities).length

    def blurred(programme, seconds):
        found = whole(programme, seconds)
        return found._replace(bound=found.bound * (1 - 1e-8))

    monkeypatch.setattr(Programme, "whole", blurred)
    found = optimum(cities)
    assert (found.proved, found.length) == (True, shortest)


@pytest.mark.parametrize("scale", [1e-25, 1, 1e25])
@pytest.mark.parametrize(
    ("points", "length"),
    [
        ([divmod(each, 7) for each in range(49)], 48 + math.sqrt(2)),
        ([(3 * each, 4 * each) for each in range(40)], 390),
        ([divmod(each, 2) for each in range(6)] * 8, 6),
        ([(7, 7)] * 1000, 0),
    ],
    ids=["odd grid", "line", "twins", "one point"],
)
def test_ties_are_proved_at_any_scale(points, length, scale):
    found = optimum(Cities(points=np.random.default_rng(0).permutation(points) * scale))
    assert (found.proved, found.length) == (True, exactly(length * scale))


def test_each_yardstick_improves_on_the_last_and_nothing_is_printed(capfd):
    cities = presets.uniform(70, 1)
    first, *later = yardsticks(cities)
    found = [first, *filter(None, later)]
    assert (first.bound, first.proved, found[-1].proved) == (0, False, True)
    for old, new in pairwise(found):
        assert old.bound <= new.bound <= new.length == cities.length(new.tour) <= old.length
        assert (old.bound, old.length) != (new.bound, new.length)
    assert capfd.readouterr().out == ""


def test_without_time_there_is_a_tour_and_no_claim():
    cities = presets.uniform(50)
    found = optimum(cities, 0)
    assert (found.length, found.bound, found.proved) == (cities.length(found.tour), 0, False)


def test_many_cities_get_a_bound_without_a_matrix():
    cities = presets.uniform(25_000)
    found = next(each for each in yardsticks(cities, 3) if each and each.bound)
    assert found.bound < found.length
    assert "distances" not in vars(cities)


def test_no_cities_have_no_yardstick():
    cities = Cities(points=np.empty((0, 2)))
    assert list(yardsticks(cities)) == []
    with pytest.raises(InputError, match="no cities"):
        optimum(cities)


def test_few_cities_need_none_of_scipy_s_solvers():
    """numba itself imports the top of SciPy, to check its version."""
    loaded = python(
        "import sys; from solvers.bounds import optimum; from solvers.problems.presets import uniform;"
        "optimum(uniform(16)); print(*sys.modules)"
    )
    assert not {"scipy.optimize", "scipy.sparse", "scipy.spatial"} & set(loaded.split())


def published(name):
    folder = Path(DATA) / "tsplib"
    return load(folder / f"{name}.tsp"), json.loads((folder / "optima.json").read_text())[name]


@needs_data
@pytest.mark.parametrize("name", ["burma14", "ulysses16", "gr17", "bays29", "att48", "berlin52", "st70"])
def test_published_optima_are_proved(name):
    cities, length = published(name)
    found = optimum(cities)
    assert (found.proved, found.length) == (True, length)


@needs_data
@pytest.mark.parametrize("name", ["si175", "pcb442", "gr666", "lu980", "dsj1000"])
def test_published_optima_lie_between_bound_and_length(name):
    cities, length = published(name)
    found = next(each for each in yardsticks(cities) if each and each.bound > 0.98 * length)
    assert found.bound <= length <= found.length

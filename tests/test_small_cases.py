"""Small cases that have broken other TSP software, for every tour solver and for the yardstick.

Up to three points, a line and one point are in test_every_solver.py; bad files are in formats/.
"""

import math
import tracemalloc
from functools import cache

import numpy as np
import pytest

from solvers import Cities, InputError, limits, solve
from solvers.bounds import optimum
from solvers.problems import presets
from solvers.registry import SOLVERS, solver_class

TOUR_SOLVERS = [name for name in SOLVERS if "cities" in solver_class(name).problem_kinds]
FIND_THE_OPTIMUM = {"iterated", "hopfield-learning"}
MAY_END_INVALID = {"hopfield", "hopfield-abd", "hopfield-binary", "boltzmann", "chaotic", "mean-field"}
every_solver = pytest.mark.parametrize("name", TOUR_SOLVERS)


def matrix(entries):
    return Cities(metric="matrix", matrix=entries)


def ring_among_largest_entries():
    """The only tour without an entry of 2³¹ − 1 is 0 2 4 1 3."""
    gaps = np.abs(np.subtract.outer(range(5), range(5)))
    return matrix(np.array([0, 2147483647, 1, 1, 2147483647])[gaps])


CASES = {
    "ties": (Cities(points=[[3, 2], [3, 3], [0, 1], [1, 2], [2, 1]]), 8.064495),
    "3 by 3": (Cities(points=[divmod(each, 3) for each in range(9)]), 9.414214),
    "some largest entries": (ring_among_largest_entries(), 5),
    "only largest entries": (matrix(2147483647 * (1 - np.eye(5))), 5 * 2147483647),
    "a line": (Cities(points=[[x, 1] for x in (3, 0, 5, 1, 4, 2)]), 10),
    "one point": (Cities(points=[[2, 2]] * 6), 0),
}
SCALES = [2.0**34, 2.0**-6]  # weights near 1e10, and all below 0.04; a power of two changes no digit
FORMS = {
    "points": lambda scale: Cities(points=presets.uniform(8, 1).points * scale),
    "matrix": lambda scale: matrix(presets.uniform(8, 1).distances * scale),
}


@every_solver
def test_a_matrix_of_two_cities(name):
    result = solve(matrix([[0, 1], [1, 0]]), name)
    assert (result.tour, result.length, result.steps) == ([0, 1], 2, 0)


@every_solver
@pytest.mark.parametrize("case", CASES)
def test_a_run_ends_by_itself_no_shorter_than_the_optimum(name, case):
    cities, shortest = CASES[case]
    result = solve(cities, name)
    if result.tour is None:
        assert name in MAY_END_INVALID
        assert result.status in ("invalid", "cycling")
    else:
        longest = shortest + 1e-6 if name in FIND_THE_OPTIMUM else math.inf
        assert shortest - 1e-6 <= cities.length(result.tour) == result.length <= longest


@pytest.mark.parametrize("case", CASES)
def test_the_yardstick_proves_the_optimum(case):
    cities, shortest = CASES[case]
    found = optimum(cities)
    assert (found.proved, found.length) == (True, pytest.approx(shortest, abs=1e-6))


def test_the_yardstick_of_two_cities():
    assert optimum(matrix([[0, 1], [1, 0]])).bound == 2


@every_solver
@pytest.mark.parametrize("form", FORMS)
def test_rescaling_changes_no_tour(name, form):
    plain = solve(FORMS[form](1), name)
    for scale in SCALES:
        scaled = solve(FORMS[form](scale), name)
        assert (scaled.tour, scaled.steps) == (plain.tour, plain.steps)


@pytest.mark.parametrize("count", [8, 30])
def test_rescaling_changes_no_yardstick(count):
    distances = presets.uniform(count, 1).distances
    plain = optimum(matrix(distances))
    for scale in SCALES:
        scaled = optimum(matrix(distances * scale))
        assert (scaled.tour.tolist(), scaled.bound) == (plain.tour.tolist(), plain.length * scale)


@every_solver
@pytest.mark.parametrize("value", [math.inf, math.nan])
def test_a_cell_that_is_not_finite_is_named(name, value):
    with pytest.raises(InputError, match=f"Row 3, column 2 holds {value}"):
        solve([[0, 0], [1, 0], [1, value], [0, 1]], name)


@cache
def most_cities():
    return presets.uniform(limits.CITIES)


@pytest.mark.parametrize("name", [each for each in TOUR_SOLVERS if ".hopfield." in SOLVERS[each]])
def test_a_network_of_n_squared_neurons_refuses_the_most_cities_before_it_allocates(name):
    cities = most_cities()
    solve(presets.uniform(3), name)
    tracemalloc.start()
    with pytest.raises(InputError, match=r"at most .* would fit: .*iterated"):
        solve(cities, name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * cities.points.nbytes  # checking the run copies them once

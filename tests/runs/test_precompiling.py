"""No kernel is compiled or loaded while a clock runs."""

import sys
from contextlib import suppress

import numpy as np
import pytest
from numba.core.dispatcher import Dispatcher

from solvers import Cities, InputError, solve
from solvers.bounds import methods, optimum
from solvers.clock import REST, WORK
from solvers.problems import presets
from solvers.problems.samples import sample
from solvers.registry import SOLVERS, solver_class
from solvers.runs import precompiling
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from solvers.runtime.cache import KernelCache

_UNLOADED = []  # compiled code may still point into these


@pytest.fixture
def loads(monkeypatch):
    """The names of the kernels that are loaded or compiled from now on, as if the process were new."""
    modules = [module for name, module in sys.modules.items() if name.startswith("solvers.")]
    for each in (value for module in modules for value in vars(module).values()):
        if type(each).__base__ is Dispatcher and isinstance(each._cache, KernelCache):
            _UNLOADED.extend(each.overloads.values())
            each._reset_overloads()
    for cached in (precompiling.precompile, precompiling._solve_sample, methods.precompile_methods):
        cached.cache_clear()
    names, load = [], KernelCache.load_overload

    def noted(cache, *arguments):
        names.append(cache._dispatcher.py_func.__name__)
        return load(cache, *arguments)

    monkeypatch.setattr(KernelCache, "load_overload", noted)
    return names


def maps(count):
    points = np.random.default_rng(0).random((count, 5))
    return [
        Cities(points=np.asfortranarray(points[:, :2])),
        Cities(points=points),
        Cities(metric="great-circle", points=50 * points[:, :2]),
        Cities(metric="matrix", matrix=np.abs(points[:, 0] - points[:, :1]).T),
    ]


def problems(solver):
    kind = solver_class(solver)
    if "cities" not in kind.problem_kinds:
        return [sample(each) for each in kind.problem_kinds]
    return [*maps(5), *maps(400 if kind.max_cities > 1000 else 40)]


def play(problem, solver, settings):
    with suppress(InputError):
        Playhead(new_run(problem, solver, settings)).advance({WORK: 8_000_000, REST: 2})


@pytest.mark.parametrize("solver", SOLVERS)
def test_one_small_solve_loads_all_that_any_problem_needs(solver, loads):
    every = problems(solver)
    for settings in precompiling._choices(solver):
        solve(every[0], solver, steps=0, **settings)
        assert loads or settings
        loads.clear()
        for problem in every[-4:-3] if settings else every:
            play(problem, solver, settings)
        assert loads == [], settings


@pytest.mark.parametrize("solver", ["local-search", "annealing", "iterated"])
def test_precompiling_a_solver_covers_every_setting(solver, loads):
    precompiling.precompile(solver)
    loads.clear()
    for settings in precompiling._choices(solver):
        play(presets.uniform(400), solver, settings)
    assert loads == []


@pytest.mark.parametrize("count", [10, 40, 310])
def test_the_optimum_loads_nothing_once_its_clock_runs(count, loads):
    methods.precompile_methods(count)
    assert loads
    loads.clear()
    for cities in maps(count):
        optimum(cities, seconds=0.3)
    assert loads == []

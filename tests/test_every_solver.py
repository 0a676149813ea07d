"""What every registered tour solver promises."""

import itertools
import math
import sys

import numpy as np
import pytest

from solvers import Cities, InputError, solve
from solvers.clock import REST, STEP, WORK
from solvers.problems import presets
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.trace import new_trace
from tests.states import fingerprint

TOUR_SOLVERS = [name for name in SOLVERS if "cities" in solver_class(name).problem_kinds]
SHORT = {WORK: 3_000_000, REST: 1}
pytestmark = pytest.mark.parametrize("name", TOUR_SOLVERS)


def variations(name):
    """The defaults, then each other choice and each end of each range."""
    model = solver_class(name).parameters_model
    yield {}
    for key, control in model.controls().items():
        switches = (True, False) if model.model_fields[key].annotation is bool else ()
        for value in (*control.choices, *switches, *model.ranges().get(key, ())):
            yield {key: value}


def check_view(playhead, focus=(1, 2)):
    view = playhead.solver.observe(playhead.state, focus)
    for message in (view.sentence, *view.detail):
        for language in ("en", "zh"):
            assert "nan" not in message.render(language).split()
    assert all(math.isfinite(level) for level in view.levels.values())
    for layer in view.layers:
        assert all(np.isfinite(part).all() for part in vars(layer).values() if isinstance(part, np.ndarray))


def check_best(playhead):
    if playhead.best_tour is not None:
        assert playhead.best_length == pytest.approx(playhead.state.clock.best_length, rel=1e-9)


def test_many_steps_at_once_equal_single_steps(name):
    for settings in variations(name):
        if any(not isinstance(value, str | bool) for value in settings.values()):
            continue
        run = new_run(presets.uniform(6, seed=1), name, settings, seed=3)
        singly, at_once = Playhead(run), Playhead(run)
        for step in range(1, 901):
            singly.advance({STEP: step})
            assert singly.step == step or singly.ended
        at_once.advance({STEP: singly.step})
        assert fingerprint(singly) == fingerprint(at_once), settings


def test_observing_and_recording_change_nothing(name):
    run = new_run(presets.uniform(9, seed=2), name, seed=4)
    trace = new_trace(len(solver_class(name).series))
    watched, alone = Playhead(run, trace), Playhead(run)
    for step in itertools.accumulate(range(200)):
        watched.advance({STEP: step}, trace)
        check_view(watched, (step % 11, step % 13))
        check_best(watched)
    alone.advance({STEP: watched.step})
    assert fingerprint(watched) == fingerprint(alone)
    assert trace.sizes[solver_class(name).charts[0].series[0]] > 1


def test_a_copy_goes_on_like_the_original(name):
    original = Playhead(new_run(presets.uniform(20, seed=3), name))
    original.advance({STEP: 15})
    twin = original.copy()
    original.advance(SHORT)
    assert twin.step < original.step
    twin.advance(SHORT)
    assert fingerprint(twin) == fingerprint(original)


def test_steps_repeat_a_timed_run(name):
    cities = presets.uniform(12, seed=5)
    timed = solve(cities, name, seed=7, time_limit=0.03)
    again = solve(cities, name, seed=7, steps=timed.steps)
    assert (again.tour, again.length, again.steps) == (timed.tour, timed.length, timed.steps)


def test_it_stops_by_its_own_rule(name):
    cities = presets.classic()
    result = solve(cities, name)
    assert result.status in ("finished", "invalid", "cycling")
    assert result.tour is None or result.length == cities.length(result.tour) >= 2.69067


def test_every_parameter_is_safe_at_its_ends_from_the_start_and_mid_run(name):
    cities = presets.uniform(7, seed=6)
    for settings in variations(name):
        edited = new_run(cities, name).changed(edits=[Edit(step=5, parameters=settings)])
        for run in (new_run(cities, name, settings), edited):
            playhead = Playhead(run)
            playhead.advance(SHORT)
            check_view(playhead)
            check_best(playhead)


AWKWARD = {
    "one point": Cities(points=[[2, 2]] * 6),
    "a line": Cities(points=[[x, 1] for x in (3, 0, 5, 1, 4, 2)]),
    "twins": Cities(points=[[0, 0], [0, 0], [1, 0], [1, 1], [1, 1], [0, 1]]),
    "four": presets.uniform(4),
    "huge": Cities(points=presets.uniform(7).points * 1e25),
    "tiny": Cities(points=presets.uniform(7).points * 1e-25),
    "space": Cities(points=np.random.default_rng(0).random((7, 4))),
    "globe": Cities(metric="great-circle", points=[[10, 179], [-5, -178], [20, -170], [0, 170], [89, 0]]),
    "matrix": presets.five_cities(),
    "large entries": Cities(metric="matrix", matrix=2147483647 * (1 - np.eye(5))),
}


@pytest.mark.parametrize("shape", AWKWARD)
def test_awkward_cities_end_with_a_result_or_a_status(name, shape):
    playhead = Playhead(new_run(AWKWARD[shape], name))
    check_view(playhead, None)
    playhead.advance({REST: 1, WORK: 10**10})
    assert playhead.status in ("finished", "invalid", "cycling")
    check_view(playhead)
    check_best(playhead)


@pytest.mark.parametrize(
    ("points", "length"), [([[1, 1]], 0), ([[0, 0], [3, 4]], 10), ([[0, 0], [3, 0], [3, 4]], 12)]
)
def test_up_to_three_cities_give_the_only_tour_at_once(name, points, length):
    result = solve(points, name)
    assert (result.tour, result.length, result.steps) == (list(range(len(points))), length, 0)


def test_a_bad_parameter_is_named(name):
    key, (_, high) = next(iter(solver_class(name).parameters_model.ranges().items()))
    for bad in ({key: high * 2 + 1}, {key: math.nan}, {"nonsense": 1}):
        with pytest.raises(InputError, match=next(iter(bad))):
            solve(presets.classic(), name, **bad)


def test_advancing_keeps_no_hold_on_the_generator(name):
    playhead = Playhead(new_run(presets.uniform(20), name))
    playhead.advance({STEP: 5})
    before = sys.getrefcount(playhead.state.rng)
    for step in range(6, 16):
        playhead.advance({STEP: step})
    after = sys.getrefcount(playhead.state.rng)
    assert after == before

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers import InputError
from solvers.clock import ROUND, STEP, WORK, Clock
from solvers.problems import presets
from solvers.registry import solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, Run, new_run
from solvers.runs.timeline import Timeline
from solvers.solver import Action
from solvers.trace import CAPACITY, hurried, new_trace, record
from tests.states import fingerprint
from tests.test_every_solver import TOUR_SOLVERS


def go(timeline, counter, value):
    timeline.jump_before(counter, value)
    while not timeline.reached({counter: value}):
        timeline.advance({counter: value}, 0.0005)


def played(run, counter, value):
    playhead = Playhead(run)
    playhead.advance({counter: value})
    return playhead


def learning_timeline(**options):
    return Timeline(new_run(presets.uniform(10), "hopfield-learning"), **options)


@pytest.mark.parametrize("name", TOUR_SOLVERS)
def test_seeking_equals_playing(name):
    run = new_run(presets.uniform(20), name, seed=2)
    timeline = Timeline(run)
    go(timeline, WORK, 20_000_000)
    ends = {counter: timeline.count(counter) for counter in (STEP, ROUND)}
    for counter, end in ends.items():
        for value in (end // 2, 0, end, end // 7, end - 1):
            go(timeline, counter, max(0, value))
            assert fingerprint(timeline.playhead) == fingerprint(played(run, counter, max(0, value)))
    assert timeline.frontier == ends[STEP]


@given(st.lists(st.tuples(st.integers(0, 3000), st.none() | st.sampled_from([0.5, 1.0, 1.5])), max_size=8))
def test_any_mix_of_seeks_and_edits_is_repeated_by_the_stored_run(moves):
    timeline = learning_timeline()
    for step, weight in moves:
        go(timeline, STEP, step)
        if weight:
            timeline.edit(Edit(step=step, parameters={"distance": weight}))
    stored = Run.model_validate_json(timeline.run.model_dump_json())
    assert fingerprint(played(stored, STEP, timeline.count(STEP))) == fingerprint(timeline.playhead)


def test_an_edit_after_rewinding_branches_and_leaves_a_ghost():
    timeline = learning_timeline()
    go(timeline, STEP, 4000)
    before = timeline.trace.curve(0).copy()
    go(timeline, STEP, 1000)
    timeline.edit(Edit(step=1000, parameters={"distance": 0.5}))
    assert timeline.frontier == timeline.trace.curve(0)["step"].max() == 1000
    assert (timeline.ghost.curve(0) == before).all()


def test_a_refused_edit_changes_nothing():
    timeline = learning_timeline()
    go(timeline, STEP, 4000)
    go(timeline, STEP, 1000)
    before = fingerprint(timeline.playhead)
    with pytest.raises(InputError, match="levitate"):
        timeline.edit(Edit(step=1000, action=Action(name="levitate")))
    assert (fingerprint(timeline.playhead), timeline.frontier, timeline.run.edits) == (before, 4000, ())


def test_checkpoints_stay_within_their_budget():
    budget = 3 * learning_timeline().state_bytes + 1000
    timeline = learning_timeline(budget=budget)
    go(timeline, STEP, 2_000_000)
    assert len(timeline.checkpoints) > 1
    assert sum(len(pickle.dumps(each.state)) for each in timeline.checkpoints) <= budget


def test_a_thinned_curve_holds_only_true_samples_and_keeps_its_extremes():
    values = np.random.default_rng(0).normal(size=10 * CAPACITY).astype(np.float32)
    trace, clock = new_trace(1), Clock()
    for step, value in enumerate(values):
        clock.counts[STEP] = step
        record(trace, clock, 0, float(value), 0)
    curve = trace.curve(0)
    assert trace.thinnings > 0
    assert (values[curve["step"].astype(int)] == curve["value"]).all()
    assert {values.argmin(), values.argmax()} <= set(curve["step"])


@pytest.mark.parametrize(
    "name", ["hopfield-learning", "hopfield-abd", "boltzmann", "chaotic", "mean-field", "elastic"]
)
def test_a_hurried_run_is_the_same_run_with_fewer_of_the_same_samples(name):
    run, series = new_run(presets.uniform(35), name), solver_class(name).charts[0].series[0]
    playheads, curves = [], []
    for hurry in (False, True):
        trace = new_trace(len(solver_class(name).series))
        trace.hurry(hurry)
        playheads.append(Playhead(run, trace))
        playheads[-1].advance({ROUND: 80}, trace)
        curves.append(set(trace.curve(series)[["step", "value"]].tolist()))
    full, sparse = curves
    assert fingerprint(playheads[0]) == fingerprint(playheads[1])
    assert 1 < len(sparse) < len(full) / 2
    assert name == "boltzmann" or sparse < full  # its curve is already too long to keep every flip


def test_only_a_goal_that_takes_long_is_hurried(monkeypatch):
    monkeypatch.setattr("solvers.runs.timeline._UNHURRIED_SECONDS", 0)
    timeline = learning_timeline()
    go(timeline, STEP, 100_000)
    assert hurried(timeline.trace)
    go(timeline, STEP, 100_001)
    assert not hurried(timeline.trace)

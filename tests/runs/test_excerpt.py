"""A zoomed chart and its axis, held to a run that is taken one step at a time."""

import numpy as np
import pytest

from solvers.clock import MINIMUM, ROUND, STEP
from solvers.problems import presets
from solvers.runs.excerpt import Excerpt
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.runs.timeline import Timeline

RUN = new_run(presets.uniform(10), "hopfield-learning")


def played(steps, run=RUN):
    timeline = Timeline(run)
    advance(timeline, steps)
    return timeline


def advance(timeline, step):
    while not timeline.reached({STEP: step}):
        timeline.advance({STEP: step}, 0.01)


def replayed(excerpt):
    while not excerpt.complete:
        excerpt.advance(0.01)
    return excerpt


def assert_true(milestones, run=RUN):
    for counter in (ROUND, MINIMUM):
        playhead = Playhead(run)
        assert len(milestones.passed[counter]) > 1
        for count, step in milestones.passed[counter]:
            playhead.advance({counter: count})
            assert playhead.step == step


def test_milestones_are_few_round_and_where_the_run_reached_them():
    milestones = played(40_000).milestones
    assert_true(milestones)
    counts = [count for count, _ in milestones.passed[ROUND]]
    assert counts[:200] == [*range(1, 100), *range(100, 1000, 10), *range(1000, 2100, 100)]


def test_milestones_follow_a_new_branch():
    timeline = played(5000)
    timeline.jump_before(STEP, 300)
    advance(timeline, 300)
    timeline.edit(Edit(step=300, parameters={"rate": 0.05}))
    advance(timeline, 5000)
    assert_true(timeline.milestones, timeline.run)


def test_a_late_window_gets_a_true_sample_for_every_step():
    timeline = played(60_000)
    excerpt = replayed(Excerpt(timeline, 50_000, 50_500))
    assert timeline.playhead.step == 60_000
    assert_true(excerpt.milestones)
    energy = {int(step): value for step, value, _ in excerpt.trace.curve(0).tolist()}
    assert list(energy) == list(range(50_000 if 50_000 in energy else 50_001, 50_501))
    playhead = Playhead(RUN)
    for step, value in energy.items():
        playhead.advance({STEP: step})
        assert playhead.solver.observe(playhead.state, None).levels[0] == pytest.approx(value, rel=1e-5)


def test_a_wide_window_is_covered_to_its_end_as_the_run_grows():
    timeline = played(10_000)
    excerpt = replayed(Excerpt(timeline, 0, 30_000))
    assert 9900 < excerpt.reached <= 10_000
    advance(timeline, 31_000)
    steps = replayed(excerpt).trace.curve(0)["step"]
    assert excerpt.reached == 30_000
    assert np.diff([0, *steps, 30_000]).max() < 120

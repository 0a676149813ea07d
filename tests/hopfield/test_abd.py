import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.clock import MINIMUM, REST, ROUND, STEP
from solvers.hopfield.abd import narration
from solvers.hopfield.abd.parameters import PAPER_10
from solvers.hopfield.engines.sigmoid.energy import energies
from solvers.hopfield.plain import sampling
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.trace import new_trace

LEARNED = ("row", "column", "distance")


def started(seed=0, **settings):
    return Playhead(new_run(presets.classic(), "hopfield-abd", settings, seed))


def view(playhead):
    return playhead.solver.observe(playhead.state, None)


def progress(playhead, name):
    return getattr(playhead.state.learning.progress, name)


def firing(playhead):
    return (playhead.state.descent.network.y >= 0.5).tolist()


@given(st.integers(0, 1000), st.floats(0.0001, 1), st.integers(1, 4))
def test_a_lift_is_one_step_up_the_gradient_and_raises_e(seed, rate, minimum):
    playhead = started(seed, learning_rate=rate)
    playhead.advance({MINIMUM: minimum})
    stuck = playhead.copy()
    playhead.advance({ROUND: stuck.count(ROUND) + 1})
    old, new = stuck.state.descent, playhead.state.descent
    assert playhead.step == stuck.step + 1
    assert np.array_equal(old.network.y, new.network.y)

    def e(weights):
        return energies(weights, stuck.solver.setup.distances, old.network.y)[0]

    assert e(new.weights) > e(old.weights)
    for name in LEARNED:
        nudged = old.weights.copy()
        nudged[name] += 0.01
        slope = (e(nudged) - e(old.weights)) / 0.01
        assert new.weights[name] - old.weights[name] == pytest.approx(rate * slope, rel=1e-6)


def test_the_first_minimum_is_that_of_the_plain_network():
    learning, plain = started(5), Playhead(new_run(presets.classic(), "hopfield", seed=5))
    for playhead in (learning, plain):
        playhead.advance({MINIMUM: 1})
    assert np.array_equal(learning.state.descent.network.y, plain.state.descent.network.y)


@pytest.mark.parametrize("until_escape", [False, True])
@pytest.mark.parametrize("restore_weights", [False, True])
def test_minimum_k_follows_k_minus_one_learning_steps(until_escape, restore_weights):
    playhead = started(
        learning_steps=4, learning_rate=0.05, until_escape=until_escape, restore_weights=restore_weights
    )
    for minimum in range(1, 10):
        playhead.advance({MINIMUM: minimum})
        assert progress(playhead, "learning_steps") == minimum - 1
        assert playhead.count(REST) == (minimum - 1) // 4


def test_the_phases_follow_each_other():
    playhead, phases = started(), []
    while playhead.count(MINIMUM) < 2:
        playhead.advance({ROUND: playhead.count(ROUND) + 1})
        phases.append(view(playhead).phase)
    assert list(dict.fromkeys(phases)) == [
        narration.DESCEND,
        narration.STUCK,
        narration.LIFT,
        narration.ESCAPE,
    ]
    assert phases[-1] == narration.STUCK


def test_lifting_until_it_escapes_changes_the_pattern_or_meets_its_bound():
    for max_lifts, escapes in ((3, False), (10_000, True)):
        playhead = started(until_escape=True, max_lifts=max_lifts)
        playhead.advance({MINIMUM: 1})
        valley = firing(playhead)
        playhead.advance({MINIMUM: 2})
        assert (firing(playhead) != valley) == escapes == (progress(playhead, "repeats") < max_lifts)


def test_hill_climbing_restores_the_weights_and_colours_the_curve():
    playhead, trace = started(until_escape=True, restore_weights=True, learning_rate=0.05), new_trace(12)
    playhead.advance({MINIMUM: 2}, trace)
    assert progress(playhead, "escapes") == 1
    assert playhead.state.descent.weights == playhead.solver.setup.original
    assert {Role.STATE, Role.LIFT, Role.FADE} == set(trace.curve(sampling.COST)["role"])


def test_moving_a_slider_keeps_what_was_learned():
    playhead = started(learning_rate=0.05)
    playhead.advance({MINIMUM: 3})
    edit = Edit(step=playhead.step, parameters={"distance_weight": 1.5})
    edited = Playhead(playhead.run.changed(edits=[edit]))
    edited.advance({STEP: playhead.step})
    learned = playhead.state.descent.weights.distance - 2
    assert learned > 0.01
    assert edited.state.descent.weights.distance == pytest.approx(1.5 + learned)


def test_the_defaults_at_ten_cities_are_the_papers():
    assert PAPER_10.items() <= started().run.parameters.items()

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.live.stages.examples import example
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.player import DWELL_SECONDS
from solvers import InputError, limits
from solvers.clock import MINIMUM, MOMENT, STEP
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.precompiling import precompile
from solvers.runs.run import new_run
from tests.live.stages.driver import SERVICES, posted, say
from tests.states import fingerprint
from tests.test_every_solver import TOUR_SOLVERS


def explore(solver="hopfield-learning", cities=10):
    return ExploreStage(new_run(presets.uniform(cities), solver), SERVICES)


def state(stage):
    return fingerprint(stage.timeline.playhead)


def test_the_opening_example_escapes_to_a_shorter_tour_within_fifteen_seconds_of_play():
    playhead = Playhead(example())
    unit, first = playhead.solver.units[0], None
    while first is None or playhead.best_length >= first:
        first = first or playhead.best_length
        playhead.advance({MINIMUM: playhead.count(MINIMUM) + 1})
        assert playhead.count(unit.counter) / unit.pace + DWELL_SECONDS * playhead.count(MOMENT) < 12


@pytest.mark.parametrize("solver", TOUR_SOLVERS)
def test_step_back_undoes_step_in_every_unit(solver):
    precompile(solver)
    for unit in explore(solver).units:
        stage = explore(solver, cities=14)
        say(stage, "pace", unit=unit.counter)
        start = state(stage)
        say(stage, "step")
        assert state(stage) != start
        assert stage.fit_memory(limits.TIMELINE_BYTES) > 0
        say(stage, "step-back")
        assert state(stage) == start


def test_reset_replays_the_same_start_and_a_new_seed_does_not():
    stage = explore()
    say(stage, "next-minimum")
    first = state(stage)
    for command, same in (({"kind": "reset"}, True), ({"kind": "seed", "seed": 5}, False)):
        say(stage, **command)
        assert stage.timeline.count(STEP) == 0
        say(stage, "next-minimum")
        assert (state(stage) == first) == same


def test_undo_brings_the_old_run_back_and_a_drag_is_one_change():
    stage = explore()
    say(stage, "next-minimum")
    before = state(stage)
    for x, continues in ((0.1, False), (0.2, True), (0.3, True)):
        say(stage, "move-city", city=0, place=[x, 0.5], continues=continues)
    assert stage.timeline.count(STEP) == 0
    say(stage, "undo")
    assert state(stage) == before
    say(stage, "redo")
    assert stage.editor.problem.points[0].tolist() == [0.3, 0.5]


def test_a_chosen_parameter_outlasts_a_change_of_cities():
    stage = explore()
    say(stage, "set", parameters={"distance": 0.77})
    say(stage, "clear")
    for x in range(5):
        say(stage, "add-city", place=[x, x % 2])
    assert (
        stage.editor.parameters
        == new_run(stage.editor.problem, "hopfield-learning", {"distance": 0.77}).parameters
    )


def test_too_many_cities_for_a_solver_are_said_before_it_starts():
    stage = explore("hopfield")
    assert "at most" in str(say(stage, "preset", name="random", count=1000))
    with pytest.raises(InputError, match="elastic"):
        say(stage, "solver", name="hopfield")
    assert len(stage.editor.problem) == 1000


def test_the_ring_follows_a_city_dragged_while_it_plays():
    stage = explore("elastic")
    say(stage, "seek", step=20)
    say(stage, "play")
    say(stage, "move-city", city=0, place=[2, 2])
    assert (stage.timeline.count(STEP), stage.editor.problem.points[0].tolist()) == (20, [2, 2])
    say(stage, "seek", step=5)
    assert stage.editor.problem == presets.uniform(10)


PLACES = st.lists(st.floats(-2, 2), min_size=2, max_size=2)
SMALL = st.integers(0, 12)
COMMANDS = st.one_of(
    st.sampled_from(["step", "step-back", "reset", "undo", "redo", "clear", "next-minimum"]).map(
        lambda k: {"kind": k}
    ),
    st.fixed_dictionaries({"kind": st.just("seek"), "step": st.integers(0, 2000)}),
    st.fixed_dictionaries({"kind": st.just("solver"), "name": st.sampled_from(TOUR_SOLVERS)}),
    st.fixed_dictionaries({"kind": st.just("add-city"), "place": PLACES}),
    st.fixed_dictionaries(
        {"kind": st.just("move-city"), "city": SMALL, "place": PLACES, "continues": st.booleans()}
    ),
    st.fixed_dictionaries({"kind": st.just("delete-city"), "city": SMALL}),
    st.fixed_dictionaries({"kind": st.just("point"), "at": st.tuples(SMALL, SMALL)}),
    st.fixed_dictionaries({"kind": st.just("preset"), "name": st.sampled_from(["five", "classic"])}),
    st.floats(0, 2).map(lambda value: {"kind": "set", "parameters": {"temperature": value}}),
    st.tuples(st.sampled_from(["set-neuron", "take-move", "start-tour"]), st.lists(SMALL, max_size=4)).map(
        lambda action: {"kind": "act", "action": {"name": action[0], "values": action[1]}}
    ),
)


@given(st.lists(COMMANDS, min_size=5, max_size=25))
def test_after_any_commands_the_posted_run_replays_to_the_same_state(commands):
    stage = explore(cities=6)
    for command in commands:
        with suppress(InputError):
            say(stage, **command)
        frame = posted(stage)["frame"]
    replay = Playhead(stage.timeline.run)
    replay.advance({STEP: frame["step"]})
    assert fingerprint(replay) == state(stage)


def test_a_step_counts_from_where_a_pending_seek_ends():
    stage = explore()
    stage.player.seek(stage.player.unit.counter, 5000)
    say(stage, "step")
    assert stage.timeline.count(stage.player.unit.counter) == 5001


def test_a_smaller_budget_drops_checkpoints_and_the_run_still_rewinds():
    stage = ExploreStage(example(), SERVICES)
    for _ in range(20):
        say(stage, "next-minimum")
        stage.timeline._save_checkpoint()
    step, best = stage.timeline.count(STEP), stage.timeline.playhead.best_length
    roomy = stage.fit_memory(limits.TIMELINE_BYTES)
    assert stage.fit_memory(1) < roomy
    assert len(stage.timeline.checkpoints) <= 2
    say(stage, "seek", step=0)
    say(stage, "seek", step=step)
    assert stage.timeline.playhead.best_length == best


def test_undo_has_the_map_fitted_again_only_if_the_change_did():
    stage = explore()
    first = posted(stage)["map"]["framing"]
    say(stage, "preset", name="classic")
    second = posted(stage)["map"]["framing"]
    say(stage, "add-city", place=[1, 1])
    say(stage, "undo")
    assert posted(stage)["map"]["framing"] == second != first
    say(stage, "undo")
    assert posted(stage)["map"]["framing"] != second

"""Reset, Step back and Undo take back what they should, and no command cuts a replay short."""

import json

import pytest

from app.live.protocol.commands import parse
from app.live.stages import player
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.opening import open_stage
from solvers.clock import STEP
from solvers.problems import presets
from solvers.runs.run import new_run
from solvers.text import InputError
from tests.live.stages.driver import SERVICES, say

NEURON = {"name": "set-neuron", "values": [0, 1, 1]}


def explore(solver="hopfield"):
    return ExploreStage(new_run(presets.uniform(8), solver), SERVICES)


@pytest.mark.parametrize("button", ["reset", "step-back"])
def test_neurons_set_by_hand_outlast_a_slider_but_not_a_return_to_the_start(button):
    stage = explore()
    say(stage, "act", action=NEURON)
    say(stage, "set", parameters={"bias": 0.9})
    assert len(stage.timeline.run.edits) == 1
    say(stage, button)
    assert (len(stage.timeline.run.edits), stage.editor.parameters["bias"]) == (0, 0.9)
    say(stage, "undo")
    assert len(stage.timeline.run.edits) == 1


def test_reset_keeps_a_lessons_start_and_a_tour_being_polished():
    stage = explore()
    say(stage, "act", action=NEURON)
    opening = {"type": "open", "run": stage.timeline.run.model_dump(mode="json"), "given": 1}
    lesson = open_stage(None, parse(json.dumps(opening)), SERVICES)
    say(stage, "hand", tour=list(range(8)))
    say(stage, "polish", by_hand=True)
    for each, action in ((lesson, NEURON), (stage, {"name": "take-move", "values": [1]})):
        start = each.timeline.run
        say(each, "act", action=action)
        say(each, "reset")
        assert each.timeline.run == start
        assert len(start.edits) == 1


def test_undo_and_redo_of_cities_keep_the_choices_made_since():
    stage = explore()
    for place in ([0.5, 0.5], [0.2, 0.7]):
        say(stage, "add-city", place=place)
    say(stage, "solver", name="local-search")
    say(stage, "set", parameters={"subset": "whole"})
    for command, cities in (("undo", 9), ("undo", 8), ("redo", 9), ("redo", 10)):
        say(stage, command)
        run = stage.timeline.run
        assert (len(run.problem), run.solver, run.parameters["subset"]) == (cities, "local-search", "whole")


def test_undo_takes_back_a_solver_that_does_not_fit_or_was_not_chosen():
    stage = explore()
    say(stage, "preset", name="random", count=1000)
    say(stage, "undo")
    assert stage.timeline.run.solver == "hopfield"
    say(stage, "redo")
    big = stage.timeline.run
    say(stage, "preset", name="five")
    say(stage, "solver", name="hopfield")
    say(stage, "undo")
    assert stage.timeline.run == big


def test_during_a_long_replay_a_move_waits_and_an_edit_is_refused(monkeypatch):
    monkeypatch.setattr(player, "_ARRIVAL_SECONDS", 0)
    stage = explore("hopfield-learning")
    stage.player.seek(STEP, 5000)
    for kind in ("play", "pause"):
        stage.handle(parse(json.dumps({"type": kind})))
        assert (stage.player.seeking, stage.player.controls["playing"]) == (True, kind == "play")
    with pytest.raises(InputError, match="still replaying"):
        say(stage, "set", parameters={"rate": 2})
    say(stage, "next-minimum")
    assert stage.timeline.count(STEP) > 5000

"""An import with its corrections is one Undo, and the user's own tour can be taken away."""

import pytest

from app.live.stages.explore.stage import ExploreStage
from solvers.formats import read_tour
from solvers.problems.presets import uniform
from solvers.runs.run import new_run
from solvers.text import InputError
from tests.live.stages.driver import SERVICES, say


@pytest.fixture
def stage():
    return ExploreStage(new_run(uniform(8), "hopfield"), SERVICES)


def bring(stage, count, stamp):
    say(stage, "problem", problem=uniform(count).model_dump(mode="json"), stamp=stamp)


def count_after(stage, command):
    say(stage, command)
    return len(stage.editor.problem)


def test_each_import_is_one_undo(stage):
    for count, stamp in [(3, "a"), (4, "a"), (5, "b"), (6, "b"), (7, "b")]:
        bring(stage, count, stamp)
    assert [count_after(stage, each) for each in ("undo", "undo", "redo", "redo")] == [4, 8, 4, 7]


def test_a_correction_loses_no_edit_made_since_the_import(stage):
    bring(stage, 3, "a")
    say(stage, "add-city", place=[0.5, 0.5])
    bring(stage, 6, "a")
    assert [count_after(stage, "undo") for _ in range(3)] == [4, 3, 8]


def test_a_correction_after_undo_can_be_undone(stage):
    bring(stage, 3, "a")
    say(stage, "undo")
    bring(stage, 4, "a")
    assert count_after(stage, "undo") == 8


def test_a_drawn_tour_is_exported_once_it_is_whole(stage):
    tour = [0, 2, 1, 3, 7, 6, 5, 4]
    say(stage, "hand", tour=tour[:5])
    with pytest.raises(InputError, match="every city"):
        say(stage, "export", what="hand-csv")
    say(stage, "hand", tour=tour)
    tsplib, table = (say(stage, "export", what=what).body["text"] for what in ("hand-tsplib", "hand-csv"))
    assert read_tour(tsplib.encode(), 8) == tour
    assert float(table.split(",")[-1]) == pytest.approx(stage.editor.problem.length(tour))

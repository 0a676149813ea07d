"""A replay is not compared with its record: only one installation promises that they agree."""

import json

import pytest

from solvers import stored
from solvers.clock import STEP, WORK
from solvers.runs.playhead import Playhead
from solvers.runs.revisions import acting
from tests.stored.fixtures import NAMES, link, saved


def holds(opened, written):
    """A later release may add keys, but may not lose or alter one."""
    if isinstance(written, dict):
        return all(key in opened and holds(opened[key], value) for key, value in written.items())
    if isinstance(written, list):
        return len(opened) == len(written) and all(map(holds, opened, written))
    return opened == written


@pytest.mark.parametrize("name", NAMES)
def test_a_file_and_its_link_open_whole(name):
    assert stored.is_saved_run(saved(name))
    for result in (stored.from_file(saved(name)), stored.from_link(f"http://localhost/{link(name)}")):
        assert holds(result.model_dump(mode="json"), json.loads(saved(name)))


@pytest.mark.parametrize("name", NAMES)
def test_its_run_starts_with_its_settings_and_takes_its_edits(name):
    run = stored.from_file(saved(name)).run
    playhead = Playhead(run)
    assert holds(dict(playhead.solver.parameters), acting(run.solver, run.parameters))
    playhead.advance({STEP: 10, WORK: 10**6})
    assert playhead.step > 0
    assert playhead.edits_applied == len(run.edits)


def test_the_fixtures_hold_every_kind_of_problem_and_of_edit():
    runs = [stored.from_file(saved(name)).run for name in NAMES]
    edits = [edit for run in runs for edit in run.edits]
    assert {run.problem.kind for run in runs} == {"cities", "network", "patterns", "queens"}
    assert {edit.action.name for edit in edits if edit.action} >= {"set-neuron", "start-tour"}
    assert any(edit.move for edit in edits)
    assert any(edit.parameters for edit in edits)

"""A slow set-up takes the run's first steps, so that a time limit can stop it."""

import numpy as np
import pytest

from solvers import Cities
from solvers.clock import STEP, WORK
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.search import starts
from solvers.search.neighbours import nearest
from solvers.solver import Action
from tests.states import fingerprint

SLOW = [
    ("annealing", "random"),
    ("annealing", "nearest"),
    ("local-search", "greedy"),
    ("local-search", "nearest"),
]


def run_of(solver, start, count, dimensions):
    cities = Cities(points=np.random.default_rng(0).random((count, dimensions)))
    return new_run(cities, solver, {"start": start})


def make_every_size_slow(monkeypatch):
    monkeypatch.setattr(nearest, "_QUICK_UP_TO", 0)
    monkeypatch.setattr(starts, "_NEAREST_QUICK_UP_TO", 0)


@pytest.mark.parametrize(("solver", "start"), SLOW)
def test_a_large_set_up_can_stop_early_with_a_tour(solver, start):
    playhead = Playhead(run_of(solver, start, 10_000, 64))
    playhead.advance({STEP: 2})
    assert playhead.state.setup_steps == 2
    assert playhead.count(WORK) < 3_000_000
    assert playhead.best_length == playhead.state.clock.best_length
    assert "being set up" in str(playhead.solver.observe(playhead.state, None).sentence)


@pytest.mark.parametrize(("solver", "start"), SLOW)
def test_the_search_after_a_slow_set_up_is_the_same_and_rewinds(solver, start, monkeypatch):
    run = run_of(solver, start, 700, 4)
    quick = Playhead(run)
    quick.advance({STEP: 5000})
    make_every_size_slow(monkeypatch)
    slow = Playhead(run)
    rewound = slow.copy()
    while slow.state.setup_steps is not None:
        slow.advance({STEP: slow.step + 1})
    assert slow.step > 1
    slow.advance({STEP: slow.step + 5000})
    rewound.advance({STEP: slow.step})
    assert slow.best_tour.tolist() == quick.best_tour.tolist()
    assert fingerprint(rewound) == fingerprint(slow)


@pytest.mark.parametrize(("solver", "start"), SLOW)
@pytest.mark.parametrize(
    "change", [{"parameters": {"moves": "swap"}}, {"action": Action(name="start-tour", values=range(50))}]
)
def test_an_edit_finishes_the_set_up(solver, start, change, monkeypatch):
    run = run_of(solver, start, 50, 4).changed(edits=[Edit(step=0, **change)])
    quick = Playhead(run)
    make_every_size_slow(monkeypatch)
    assert fingerprint(Playhead(run)) == fingerprint(quick)

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers import Cities, InputError, solve
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.search.neighbourhoods import KINDS
from solvers.solver import Action
from solvers.trace import new_trace
from solvers.view import Edges, Table
from tests.search.brute_force import neighbour_tours

TEXTBOOK = {"moves": "swap", "subset": "whole", "start": "file"}
SUBSETS = ("whole", "first", "random")


def textbook(seed=0, edits=(), **settings):
    run = new_run(presets.five_cities(), "local-search", {**TEXTBOOK, **settings}, seed)
    return Playhead(run.changed(edits=edits))


def view(playhead):
    return playhead.solver.observe(playhead.state, None)


def rows(playhead):
    return next(layer for layer in view(playhead).layers if isinstance(layer, Table)).rows


def listed(playhead, *roles):
    return ", ".join(" ".join(row.cells[:2]) for row in rows(playhead) if not roles or row.role in roles)


def test_the_textbook_example_move_for_move():
    playhead = textbook()
    assert playhead.best_length == 45
    playhead.advance({ROUND: 1})
    assert listed(playhead) == "ACBDE 43, ADCBE 45, AECDB 60, ABDCE 60, ABEDC 59, ABCED 44"
    assert (playhead.step, listed(playhead, Role.VALID)) == (6, "ACBDE 43")
    drawn = {each.role: each.pairs.tolist() for each in view(playhead).layers if isinstance(each, Edges)}
    assert drawn == {Role.REMOVED: [[0, 1], [2, 3]], Role.ADDED: [[0, 2], [1, 3]]}
    assert str(view(playhead).detail[0]) == "Change = added 28 − removed 30 = −2"
    playhead.advance({ROUND: 2})
    assert listed(playhead, Role.INVALID) == "ABCDE 45, ADBCE 44, AEBDC 59, ACDBE 59, ACEDB 58, ACBED 43"
    assert (playhead.status, playhead.step, playhead.count(MINIMUM)) == ("finished", 12, 1)
    assert (playhead.best_tour.tolist(), playhead.best_length) == ([0, 2, 1, 3, 4], 43)


def test_the_textbooks_random_draws_can_happen():
    def story(seed):
        playhead = textbook(seed, subset="random")
        playhead.advance({STEP: 1})
        taken = listed(playhead, Role.VALID)
        playhead.advance({STEP: 2})
        return taken, listed(playhead, Role.INVALID)

    assert any(story(seed) == ("ACBDE 43", "ADBCE 44") for seed in range(300))


@given(st.sampled_from(KINDS), st.sampled_from(SUBSETS), st.integers(4, 11), st.integers(0, 999))
def test_it_stops_only_where_brute_force_finds_no_shorter_neighbour(moves, subset, n, seed):
    cities = (presets.uniform, presets.grid)[seed % 2](n, seed)
    result = solve(cities, "local-search", seed=seed, moves=moves, subset=subset, k=1 + seed % 7)
    assert result.status == "finished"
    assert min(map(cities.length, neighbour_tours(moves, list(result.tour)))) > result.length - 1e-9


@pytest.mark.parametrize("subset", SUBSETS)
@pytest.mark.parametrize("moves", KINDS)
def test_scale_changes_no_decision(moves, subset):
    matrix = presets.uniform(12, 3).distances
    results = [
        solve(Cities(metric="matrix", matrix=matrix * scale), "local-search", moves=moves, subset=subset)
        for scale in (1, 2.0**34, 2.0**-30)
    ]
    assert results[0].tour == results[1].tour == results[2].tour


def test_the_length_stays_exact_after_huge_edges_are_dropped():
    matrix = presets.uniform(12).distances.copy()
    matrix[0, 1] = matrix[1, 0] = 1e25
    playhead = Playhead(new_run(Cities(metric="matrix", matrix=matrix), "local-search", {"start": "file"}))
    playhead.advance({MINIMUM: 1})
    assert playhead.state.clock.best_length == pytest.approx(playhead.best_length)
    assert view(playhead).levels[0] == pytest.approx(playhead.best_length)


def test_the_built_starts():
    cities = Cities(points=[[x, 0] for x in (0, 1, -1.5, 4.5, -9)])
    assert solve(cities, "local-search", start="nearest", steps=0).tour == [0, 1, 2, 3, 4]
    assert solve(cities, "local-search", start="greedy", steps=0).length == 27


@pytest.mark.parametrize(("label", "words"), [("elastic", "polishing elastic's tour"), ("hand", "your own")])
def test_a_given_tour_replaces_the_start_and_is_named(label, words):
    edit = Edit(step=0, action=Action(name="start-tour", values=(4, 2, 3, 1, 0), label=label))
    trace = new_trace(1)
    playhead = Playhead(textbook(edits=[edit]).run, trace)
    assert (playhead.best_tour.tolist(), playhead.best_length) == ([0, 4, 2, 3, 1], 60)
    assert trace.curve(0)["value"].tolist() == [60]
    assert words in str(view(playhead).facts[0][1])


def test_a_click_takes_that_row_even_uphill():
    row = rows(textbook())[2]
    playhead = textbook(edits=[Edit(step=6, action=Action(name="take-move", values=row.values))])
    playhead.advance({STEP: 6})
    assert (playhead.state.tour.tolist(), view(playhead).levels[0]) == ([0, 4, 2, 3, 1], 60)
    assert playhead.best_length == 43


@pytest.mark.parametrize(
    ("name", "values"),
    [("start-tour", each) for each in [(), (0, 1, 2, 3, 3), (0, 1, 2, 3, 4.5)]]
    + [("take-move", each) for each in [(), (6,), (-1,), (0.5,), (1e300,), (1, 2)]]
    + [("jump", ())],
)
def test_a_bad_action_is_refused(name, values):
    with pytest.raises(InputError):
        textbook(edits=[Edit(step=0, action=Action(name=name, values=values))])


def test_wider_moves_go_on_from_a_minimum():
    run = new_run(presets.uniform(30), "local-search", {"moves": "swap"})
    stuck = Playhead(run)
    stuck.advance({MINIMUM: 1})
    freed = Playhead(run.changed(edits=[Edit(step=stuck.step, parameters={"moves": "3-opt"})]))
    freed.advance({MINIMUM: 2})
    assert freed.best_length < stuck.best_length
    assert np.array_equal(freed.state.tour, freed.best_tour)


@pytest.mark.parametrize("subset", SUBSETS)
@pytest.mark.parametrize(
    ("points", "length"),
    [
        ([[3, 2], [3, 3], [0, 1], [1, 2], [2, 1]], 8.064495),
        ([divmod(each, 3) for each in range(9)], 9.414214),
    ],
)
def test_ties_do_not_loop(points, length, subset):
    result = solve(points, "local-search", moves="3-opt", subset=subset, steps=10_000)
    assert (result.status, result.length) == ("finished", pytest.approx(length))

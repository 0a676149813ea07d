"""Choosing, scoring and drawing binary problems on the Networks page."""

import numpy as np
import pytest

from app.live.stages import describe
from app.live.stages.examples import example
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.graph_layout import layout
from benchmarks.puzzles import random_graph
from solvers import MaxCut, Sudoku, solve
from solvers.clock import REST
from solvers.discrete.puzzles import PUZZLES
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from solvers.runs.slicing import Slicer
from solvers.trace import NO_TRACE
from solvers.view import Pressures
from tests.live.stages.driver import SERVICES, posted, say


@pytest.fixture
def stage():
    return ExploreStage(example("three-neurons"), SERVICES)


def chosen(stage):
    return stage.timeline.run.problem.kind, stage.timeline.run.solver


def test_problem_and_algorithm_are_chosen_in_either_order(stage):
    say(stage, "solver", name="binary-boltzmann")
    assert chosen(stage) == ("network", "binary-boltzmann")
    say(stage, "kind", name="sudoku")
    typed = Sudoku(puzzle="5" + "0" * 80)
    say(stage, "problem", problem=typed.model_dump())
    assert chosen(stage) == ("sudoku", "binary-boltzmann")
    say(stage, "solver", name="memory")
    say(stage, "solver", name="binary-descent")
    assert stage.editor.problem == typed
    say(stage, "solver", name="queens")
    assert chosen(stage) == ("queens", "queens")
    say(stage, "kind", name="sudoku")
    assert (stage.editor.problem, stage.timeline.run.solver) == (typed, "binary-descent")


def test_every_puzzle_is_shown_with_its_own_defaults(stage):
    say(stage, "solver", name="binary-learning")
    for name in [*PUZZLES, "sudoku"]:
        say(stage, "example", name=name)
        topics = posted(stage)
        assert topics["map"]["kind"] == PUZZLES[name].problem.kind
        assert stage.editor.parameters == topics["setup"]["defaults"] == example(name).parameters


@pytest.mark.parametrize("kind", ["colouring", "max-cut"])
@pytest.mark.parametrize("solver", ["binary-learning", "binary-descent", "binary-boltzmann"])
@pytest.mark.parametrize("vertices", [0, 1])
def test_a_graph_can_be_begun_from_nothing(stage, kind, solver, vertices):
    say(stage, "solver", name=solver)
    say(stage, "problem", problem={"kind": kind, "vertices": vertices, "edges": []})
    say(stage, "step")
    assert posted(stage)["map"]["count"] == vertices


def test_descent_sticks_on_the_twelve_vertices_and_learning_does_not():
    graph = PUZZLES["max-cut-twelve"].problem
    sides = np.arange(2**12)[:, None] >> np.arange(12) & 1
    largest = (sides[:, graph.ends[:, 0]] != sides[:, graph.ends[:, 1]]).sum(axis=1).max()
    assert solve(graph, "binary-descent").value < solve(graph, "binary-learning").value == largest


def test_a_stopped_run_shows_its_best_state():
    graph, off_best = random_graph(60, 200, 0), 0
    for seed in range(5):
        playhead = Playhead(new_run(graph, "binary-learning", {"patience": 20}, seed))
        while not playhead.reached({REST: 1}):
            Slicer().advance(playhead, {REST: 1}, 0.02, NO_TRACE)
        view = playhead.solver.observe(playhead.state, None)
        best = next(layer for layer in view.layers if isinstance(layer, Pressures)).best
        drawn = best[0] if best else view.layers[0].values.ravel()
        assert graph.value(drawn) == view.facts[1][1] == graph.value(playhead.state.best)
        off_best += best is not None
    assert off_best


def test_a_layout_keeps_clicked_points_and_draws_neighbours_near():
    clicked = MaxCut(vertices=2, edges=[(0, 1)], points=[(0.2, 0.3), (0.4, 0.3)])
    assert describe.problem(clicked, 0)["points"].tolist() == [[0.2, 0.3], [0.4, 0.3]]
    ring = MaxCut(vertices=30, edges=[(vertex, (vertex + 1) % 30) for vertex in range(30)])
    points = layout(ring)
    assert (points.min(), points.max()) == (0, 1)
    assert np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1).max() < 0.35

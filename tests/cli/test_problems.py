"""Problems other than tours, on the command line and from Python."""

import io
import json

import numpy as np
import pytest

from solvers import (
    BinaryProblem,
    Colouring,
    InputError,
    MaxCut,
    Network,
    Rule,
    Sudoku,
    load,
    replay,
    solve,
    start,
)
from solvers.exports.snippets import as_python

TRIANGLE = "a b 1\nb c 2\nc a 3\n"


@pytest.fixture
def graph(tmp_path):
    path = tmp_path / "graph.txt"
    path.write_text(TRIANGLE)
    return path


def test_a_cut_from_standard_input_is_saved_and_repeated(tourscape, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TRIANGLE.encode())))
    saved = tmp_path / "run.json"
    first = json.loads(tourscape("solve", "-", "--problem", "max-cut", "--json", "--save", saved).stdout)
    assert (first["value"], first["names"]) == (5, ["a", "b", "c"])
    assert json.loads(tourscape("solve", saved, "--json").stdout)["solution"] == first["solution"]


def test_no_solution_is_reported_with_the_broken_rules(tourscape, graph):
    ended = tourscape("solve", graph, "--problem", "colouring", "--colours", 2, "--steps", 200)
    assert ended.returncode == 0
    assert "there may be one" in ended.stdout
    assert "Still broken" in ended.stdout


@pytest.mark.parametrize(("option", "words"), [("--optimum", "needs cities"), ("--colours=3", "only with")])
def test_options_that_do_not_apply(tourscape, graph, option, words):
    ended = tourscape("solve", graph, "--problem", "max-cut", option)
    assert ended.returncode == 2
    assert words in ended.stderr


def test_problems_take_what_python_users_have():
    assert MaxCut(edge for edge in [(0, 1), (1, 2, 4)]) == MaxCut(
        {(0, 1): 1, (1, 2): 4}, vertices=np.int64(3)
    )
    assert Colouring([("x", "y")]).names == ("x", "y")
    assert load([(0, 1)], problem="colouring", colours=2).colours == 2
    assert Sudoku(np.zeros((9, 9))).puzzle == "0" * 81
    assert BinaryProblem(2, cost=range(2), pairs={(0, 1): 5}).value([1, 1]) == 6


def test_a_wrong_model_raises_one_error():
    with pytest.raises(InputError, match="MaxCut"):
        Network(weights=np.zeros((13, 13)), thresholds=[0] * 13, start=[0] * 13)
    with pytest.raises(InputError, match="“neurons” must be at least 1"):
        BinaryProblem(0)


@pytest.mark.parametrize(
    "problem",
    [MaxCut([(0, 1), (1, 2)]), BinaryProblem(2, cost=[1, 2], rules=[Rule("one", range(2), exactly=1)])],
)
def test_a_result_repeats(problem):
    result, names = solve(problem, steps=50), {}
    exec(as_python(result), names)
    assert names["result"].solution == replay(result).solution == result.solution
    assert len(result.curves["energy"][0])
    stepper = start(problem)
    stepper.step(50)
    assert stepper.result().value == result.value
    with pytest.raises(InputError, match="no cities"):
        result.plot("never.png")

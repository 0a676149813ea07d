import json
import signal

import pytest

from solvers.experiments import Experiment
from tests.commands import printed_object


def test_each_run_is_the_object_that_solve_prints(tourscape, cities):
    shared = (cities, "--solver", "local-search", "--set", "moves=swap", "--json")
    printed = printed_object(tourscape("experiment", *shared, "--runs", 3, "--seed", 7))
    assert printed["summary"]["optimum"] == {"length": 20, "proved": True}
    for seed, run in zip((7, 8, 9), printed["runs"], strict=True):
        alone = printed_object(tourscape("solve", *shared, "--seed", seed))
        assert {key: run[key] for key in alone} == alone | {"seconds": run["seconds"]}


def test_a_sweep_on_fresh_cities_is_printed_and_written(tourscape, tmp_path):
    files = ("--csv", tmp_path / "runs.csv", "--plot", tmp_path / "sweep.svg")
    solvers = ("--solver", "hopfield", "--solver", "hopfield-abd", "--set", "learning_steps=1")
    done = tourscape("experiment", "--fresh", 6, *solvers, "--runs", 2, "--sweep", "bias=0.4:0.6:3", *files)
    assert done.returncode == 0, done.stderr
    assert "hopfield bias=0.5 " in done.stdout
    assert "hopfield-abd learning_steps=1 bias=0.6 " in done.stdout
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 1 + 12
    assert "bias" in (tmp_path / "sweep.svg").read_text()


def test_learning_steps_are_tabulated(tourscape, cities):
    done = tourscape("experiment", cities, "--solver", "hopfield-abd", "--runs", 2, "--learning-steps", 2)
    assert [line[0] for line in done.stdout.splitlines() if line.count("% /") == 4] == ["0", "1", "2"]


def test_hundreds_of_learning_steps_are_abridged_and_summed_up(tourscape, cities):
    options = ("--solver", "hopfield-learning", "--runs", 2, "--learning-steps", 300)
    printed = tourscape("experiment", cities, *options).stdout
    steps = [int(line.split()[0]) for line in printed.splitlines() if line.count("% /") == 4]
    assert {0, 23, 300} < set(steps)
    assert len(steps) < 15
    assert "hopfield-learning: all 2 starts have found the optimum by learning step" in printed


def test_ctrl_c_keeps_what_is_done(tourscape, cities, monkeypatch):
    run = Experiment.run

    def interrupted(made, _):
        run(made, lambda _: made.done and signal.raise_signal(signal.SIGINT))

    monkeypatch.setattr(Experiment, "run", interrupted)
    done = tourscape("experiment", cities, "--solver", "hopfield", "--runs", 500_000, "--json")
    printed = json.loads(done.stdout)
    assert done.returncode == 130
    assert 0 < len(printed["runs"]) == printed["summary"]["done"] < 500_000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--sweep", "bias"], "--sweep needs"),
        (["--sweep", "bias=0:1:1000000000"], "--sweep needs"),
        (["--sweep", "bias=0:nan:3"], "--sweep needs"),
        (["--set", "colour=red"], "no parameter “colour”"),
        (["--fresh", 5], "not both"),
        (["--workers", 0], "at least 1"),
        (["--plot", "figure.txt"], "must end in"),
    ],
)
def test_bad_input_is_refused(tourscape, cities, arguments, cause):
    done = tourscape("experiment", cities, "--solver", "hopfield", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_another_problem_is_read_and_scored_as_solve_does(tourscape, tmp_path):
    (graph := tmp_path / "graph.txt").write_text("4 5\n1 2 1\n2 3 2\n3 4 1\n4 1 3\n1 3 1\n")
    shared = (graph, "--problem", "max-cut", "--steps", 500, "--json")
    printed = printed_object(tourscape("experiment", *shared, "--runs", 2))
    alone = printed_object(tourscape("solve", *shared, "--seed", 1))
    assert printed["summary"]["best_found"] == 7
    assert all(printed["runs"][1][key] == alone[key] for key in ("solver", "solution", "value", "broken"))

import csv
import subprocess

import pytest

from solvers import experiment
from solvers.problems.presets import uniform
from tests.servers import TOURSCAPE

CLASS = {
    "ada": "from shared import order\ndef mine(cities, rng):\n    print('hi')\n    yield order(cities)\n",
    "bob": "def mine(cities):\n    yield {'tour': [0, 0]}\n",
    "cy": "def mine(cities)\n",
    "di": "import os\ndef mine(cities):\n    yield {}\n    os._exit(3)\n",
    "shared": "def order(places):\n    return range(len(places))\n",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    for name, source in CLASS.items():
        (tmp_path / "class" / f"{name}.py").write_text(source)
    return tmp_path / "class"


def test_a_folder_is_marked_with_a_row_a_student(folder):
    marks = folder.parent / "marks.csv"
    options = ["--fresh", "6", "--runs", "2", "--workers", "1", "--solver", folder, "--csv", marks]
    done = subprocess.run([*TOURSCAPE, "experiment", *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = {row["solver"]: row for row in csv.DictReader(marks.read_text("utf-8-sig").splitlines())}
    assert {name: row["valid"] for name, row in rows.items()} == {
        "ada": "2",
        "bob": "0",
        "cy": "0",
        "di": "0",
    }
    assert (float(rows["ada"]["excess"]) > 0, rows["ada"]["error"]) == (True, "")
    assert "it misses city 1" in rows["bob"]["error"]
    assert rows["cy"]["error"].startswith("cy.py, line 1: SyntaxError")
    assert "exit code 3" in rows["di"]["error"]


def test_an_algorithm_that_keeps_hanging_is_given_up(monkeypatch):
    def endless(cities):
        while True:
            yield {}

    monkeypatch.setattr("solvers.own.solver.GeneratorSolver.default_time_limit", 0.6)
    monkeypatch.setattr("solvers.experiments.execution.executors._HEAD_START_SECONDS", 600)
    monkeypatch.setattr("solvers.experiments.execution.executors.cpu_count", lambda: 1)
    errors = [row["error"] for row in experiment(uniform(5), endless, runs=8).rows(0)]
    assert "had not ended" in errors[0]
    assert errors[-1].startswith("Not run")


def test_running_out_of_time_is_given_as_the_reason():
    def hanging(cities):
        while True:
            pass

    [group] = experiment(uniform(5), hanging, runs=1, time_limit=0.1).summary()["groups"]
    assert "time was up" in group["error"]


@pytest.mark.slow
def test_a_function_and_a_file_with_its_sibling_reach_dask(folder):
    from distributed import LocalCluster

    def backwards(cities):
        yield range(len(cities))[::-1]

    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
    ) as cluster:
        made = experiment(
            uniform(6), [backwards, folder / "ada.py"], runs=2, scheduler=cluster.scheduler_address
        )
    assert [group["valid"]["count"] for group in made.summary()["groups"]] == [2, 2]

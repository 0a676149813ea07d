"""Races and experiments on problems that are not tours."""

import csv
import json
from itertools import combinations

import numpy as np
import pytest

import solvers
from solvers.clock import REST
from solvers.experiments.figure import drawn
from solvers.problems.binary.general import BinaryProblem
from solvers.problems.binary.graphs import MaxCut
from solvers.problems.binary.queens import Queens
from solvers.problems.samples import THREE_NEURONS
from solvers.runs.race import Race
from solvers.runs.run import new_run
from solvers.text import InputError

BOTH = ["binary-descent", "binary-learning"]
BRIEF = [BOTH[0], (BOTH[1], {"patience": 200})]
_EDGES = [[*ends, 1 + sum(ends) % 5] for ends in combinations(range(14), 2) if ends[0] * ends[1] % 7 < 3]
GRAPH = MaxCut.checked({"vertices": 14, "edges": _EDGES})
ASSIGNMENT = BinaryProblem.checked(
    {
        "neurons": (3, 3),
        "cost": [[-4, 1, 3], [2, -9, 5], [3, 2, -2.5]],
        "rules": [
            {"name": f"line {index}", "neurons": line, "exactly": 1}
            for index, line in enumerate([*np.arange(9).reshape(3, 3), *np.arange(9).reshape(3, 3).T])
        ],
    }
)


def test_rules_alone_are_scored_by_what_is_solved_and_what_is_still_broken():
    made = solvers.experiment(Queens(size=12), BOTH, runs=8)
    descent, learning = made.summary()["groups"]
    alone = [solvers.solve(Queens(size=12), BOTH[0], seed=seed) for seed in range(8)]
    assert [row["broken_rules"] for row in made.rows(0)] == [len(each.broken) for each in alone]
    assert descent["solved"]["count"] == sum(not each.broken for each in alone) < 8
    assert learning["solved"]["share"] == 1
    assert learning["work_to_solve"]["min"] == made.rows(1, order="length")[0]["work"] > 0
    assert made.result(3).neurons == alone[3].neurons


def test_a_larger_cut_is_better_and_nothing_is_called_optimal():
    made = solvers.experiment(GRAPH, BRIEF, runs=8)
    cuts = [solvers.solve(GRAPH, BOTH[0], seed=seed).value for seed in range(8)]
    summary = made.summary()
    assert [row["cut"] for row in made.rows(0, order="length")] == sorted(cuts, reverse=True)
    assert summary["best_found"] >= max(cuts) > min(cuts)
    assert summary["groups"][0]["best_found"]["count"] == cuts.count(summary["best_found"])
    assert sum(summary["groups"][0]["histogram"]["counts"]) == 8
    assert [run["value"] for run in json.loads(made.to_json())["runs"][:8]] == cuts
    assert [float(row["cut"]) for row in csv.DictReader(made.to_csv().lstrip("\ufeff").splitlines())][
        :8
    ] == cuts
    table = made._repr_html_().split("<img")[0]
    assert "Largest cut" in table
    for text in (made.to_csv(), made.to_json(), table):
        assert not [word for word in ("optim", "excess", "length") if word in text.lower()]


def test_a_negative_cost_with_rules_comes_back_from_workers():
    summary = solvers.experiment(ASSIGNMENT, runs=4, workers=2, patience=300).summary()
    [group] = summary["groups"]
    assert (summary["measure"], summary["best_found"], group["solver"]) == ("cost", -15.5, "binary-learning")
    assert group["feasible"]["count"] == group["best_found"]["count"] == 4


@pytest.mark.parametrize("sweep", [{"rate": [0, 1]}, {"rate": [0, 1], "penalty": [1, 2]}])
def test_a_sweep_is_drawn_in_the_problems_measure(sweep):
    made = solvers.experiment(GRAPH, runs=2, steps=200, sweep=sweep)
    labels = {axes.get_ylabel() for axes in drawn(made.plan, made.summary(), "en").axes}
    assert "Mean cut" in labels


def test_what_cannot_be_compared_is_refused():
    with pytest.raises(InputError, match="only for cities"):
        solvers.experiment(GRAPH, learning_steps=5)
    with pytest.raises(InputError, match="Races and experiments take"):
        solvers.experiment(THREE_NEURONS)


def test_a_race_charts_the_cut_that_solving_gives():
    race = Race([new_run(GRAPH, BOTH[0], seed=1), new_run(GRAPH, BOTH[1], {"patience": 200}, seed=1)])
    while not race.ended:
        race.advance({REST: 1}, 1)
    alone = [solvers.solve(GRAPH, BOTH[0], seed=1), solvers.solve(GRAPH, BOTH[1], seed=1, patience=200)]
    assert [race.trace.curve(lane)["value"][-1] for lane in range(2)] == [each.value for each in alone]

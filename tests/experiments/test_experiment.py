import csv
import io
import json

import numpy as np
import pytest

import solvers
from solvers.problems import presets
from solvers.runs.solving import Budget, execute
from tests.experiments.trials import carried_out, outcomes, plan

CLASSIC = presets.classic()


def test_each_run_is_what_solve_gives_for_its_seed():
    made = solvers.experiment(CLASSIC, ["hopfield", "local-search"], runs=6, seed=40, moves="swap")
    alone = [
        solvers.solve(CLASSIC, solver, seed=seed, **settings).summary() | {"seconds": 0}
        for solver, settings in (("hopfield", {}), ("local-search", {"moves": "swap"}))
        for seed in range(40, 46)
    ]
    assert outcomes(made) == alone
    printed = json.loads(made.to_json())["runs"]
    assert [{key: run[key] for key in alone[0]} | {"seconds": 0} for run in printed] == alone


@pytest.mark.parametrize(
    "fields",
    [{"budget": {"time_limit": 0.01}}, {"learning_steps": 4}, {"fresh_cities": 8, "learning_steps": 0}],
)
def test_a_run_replays_in_its_steps(fields):
    made = carried_out(plan("hopfield-abd", runs=4, **fields))
    for result in map(made.result, range(4)):
        again = execute(result.run, Budget(steps=result.steps))
        assert (again.tour, again.length, again.steps) == (result.tour, result.length, result.steps)


def test_fresh_cities_differ_by_seed_and_not_by_contender():
    made = carried_out(plan("hopfield", "local-search", fresh_cities=8, runs=3))
    cities = [made.result(index).cities for index in range(6)]
    assert cities[:3] == cities[3:]
    assert cities[0] != cities[1]
    assert (made.summary()["optimum"], made.summary()["proved"]) == (None, True)
    for row in made.rows(1):
        shortest = solvers.optimum(cities[row["index"]]).length
        assert row["excess"] == pytest.approx(100 * (row["length"] / shortest - 1), abs=1e-6)


def test_a_sweep_runs_each_cell_and_exports_its_values():
    sweep = {"temperature": np.array([0.2, 0.3]), "bias": ["0.5", 1]}
    made = solvers.experiment(CLASSIC, "hopfield", runs=2, sweep=sweep, time_step=0.4)
    cells = [[0.2, 0.5], [0.2, 1], [0.3, 0.5], [0.3, 1]]
    assert [group["cell"] for group in made.summary()["groups"]] == cells
    alone = solvers.solve(CLASSIC, "hopfield", seed=1, temperature=0.3, bias=0.5, time_step=0.4)
    assert (made.result(5).run, made.result(5).steps) == (alone.run, alone.steps)
    row = list(csv.DictReader(io.StringIO(made.to_csv())))[5]
    expected = {"time_step": "0.4", "temperature": "0.3", "bias": "0.5", "steps": str(alone.steps)}
    assert expected.items() <= row.items()


@pytest.mark.parametrize("points", [[[0, 0]], [[0, 0], [1, 0], [0, 1]], [[2, 2]] * 5])
def test_cities_with_one_length_are_all_optimal(points):
    made = solvers.experiment(points, "local-search", runs=2, learning_steps=1)
    assert json.loads(made.to_json())["summary"]["groups"][0]["optimal"]["count"] == 2

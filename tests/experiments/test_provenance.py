"""A result says what it is of, and whether it is whole."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import solvers
from solvers.experiments import Experiment, Plan
from solvers.problems import presets
from tests.experiments.trials import carried_out, plan


@pytest.mark.parametrize("planned", [None, 23])
def test_each_cell_of_a_sweep_makes_the_learning_steps_of_its_label(planned):
    cities, counts = presets.classic(), [0, 2, 4]
    sweep = {"learning_steps": counts}
    made = solvers.experiment(cities, "hopfield-abd", runs=1, learning_steps=planned, sweep=sweep)
    alone = [solvers.solve(cities, "hopfield-abd", learning_steps=count).steps for count in counts]
    assert [made.result(cell).steps for cell in range(3)] == alone == sorted(set(alone))


@pytest.mark.parametrize(
    ("solver", "parameter", "limit"),
    [
        ("hopfield-abd", "learning_steps", {"budget": {"time_limit": 1}}),
        ("hopfield-abd", "learning_steps", {"budget": {"steps": 10}}),
        ("hopfield-learning", "patience", {"learning_steps": 5}),
    ],
)
def test_a_sweep_that_a_limit_would_overrule_is_refused(solver, parameter, limit):
    with pytest.raises(solvers.InputError, match="says when a run stops"):
        plan(solver, sweep=[{"parameter": parameter, "values": [10, 20]}], **limit)


def test_a_contender_is_labelled_with_the_learning_steps_that_it_makes():
    contenders = [{"solver": "hopfield-abd", "settings": {"learning_steps": 9}}]
    assert plan(contenders=contenders, learning_steps=2).groups[0].settings == {"learning_steps": 2}


def test_contenders_with_one_solver_are_told_apart():
    contenders = [{"solver": "hopfield", "settings": {"bias": 0.123}}, {"solver": "hopfield"}]
    first, second, other = plan(contenders=[*contenders, {"solver": "hopfield-abd"}]).groups
    assert first.settings.keys() == second.settings.keys() == {"bias"}
    assert other.settings == {}


@pytest.mark.parametrize("fields", [{}, {"learning_steps": 1}])
@pytest.mark.parametrize("partial", [False, True])
def test_every_export_says_whether_it_is_partial(partial, fields, tmp_path):
    planned = plan(runs=5000 if partial else 2, seed=7, **fields)
    made = carried_out(planned, on_progress=lambda made: partial and made.done and made.cancel())
    exported = json.loads(made.to_json())
    assert exported["summary"]["partial"] is partial
    assert Plan.checked(exported["plan"]).model_dump() == planned.model_dump()
    rows = csv.DictReader(made.to_csv().splitlines())
    assert {(row["partial"], row["cities"]) for row in rows} == {(str(partial), "10")}
    made.plot(tmp_path / "figure.svg")
    drawn = (tmp_path / "figure.svg").read_text()
    assert "10 cities · seeds 7 to" in drawn
    assert ("Partial: only" in drawn) is partial


def test_exactly_the_runs_of_a_cancelled_experiment_are_repeated():
    planned, spans = plan("hopfield", "local-search"), [[(0, 3), (5, 12)], []]
    with ThreadPoolExecutor(1) as executor:
        made = Experiment(planned, executor, 1, only=spans)
        made.run()
    whole = carried_out(planned).rows(0)
    assert [row["steps"] for row in made.rows(0)] == [row["steps"] for row in whole[:3] + whole[5:12]]
    assert (made.done, made.spans, made.lost_a_worker) == (10, spans, False)

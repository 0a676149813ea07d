import csv
import io
import json
import math

import numpy as np
import pytest
from scipy.stats import binomtest

import solvers
from solvers import InputError, limits
from solvers.clock import MINIMUM
from solvers.experiments.execution.tasks import OptimumRecord, RunRecord
from solvers.experiments.results import ResultArrays
from solvers.experiments.summary import Summariser, bin_edges, proportion
from solvers.experiments.words import learning_note
from solvers.hopfield.readout import tour_of
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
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


def test_the_summary_agrees_with_the_runs():
    made = carried_out(plan(runs=60))
    summary, shortest = made.summary(), solvers.bounds(CLASSIC).length
    [group] = summary["groups"]
    lengths = np.array([each["length"] for each in outcomes(made) if each["tour"]])
    optimal = int(np.isclose(lengths, shortest).sum())
    assert 0 < optimal < len(lengths) < 60
    assert summary["optimum"] == {"length": pytest.approx(shortest), "proved": True}
    counts = [group[outcome]["count"] for outcome in ("invalid", "valid", "optimal")]
    assert counts == [60 - len(lengths), len(lengths), optimal]
    assert group["length"]["median"] == np.median(lengths)
    assert group["excess"]["mean"] == pytest.approx(100 * (lengths.mean() / shortest - 1))
    assert sum(group["histogram"]["counts"]) == len(lengths)
    by_length = [row["length"] for row in made.rows(0, "length", 2, 1000)]
    assert by_length == sorted(lengths)[2:] + [None] * (60 - len(lengths))


@pytest.mark.parametrize(("count", "total"), [(0, 10), (3, 10), (77, 100), (5, 5)])
def test_intervals_are_wilsons(count, total):
    ours, theirs = proportion(count, total), binomtest(count, total).proportion_ci(method="wilson")
    assert (ours["low"], ours["high"]) == pytest.approx(theirs, abs=1e-7)


@pytest.mark.parametrize("largest", [0, 1e-9, 0.25, 0.3, 50, 731.4, 1e20])
def test_bins_are_few_and_hold_the_largest(largest):
    edges = bin_edges(largest)
    assert edges[0] == 0
    assert edges[-1] >= largest
    assert 2 <= len(edges) <= 27


def _found(length):
    return RunRecord("finished", length, np.arange(10), 1, 0.0, None)


def test_a_run_that_beats_an_unproved_optimum_becomes_the_best_known():
    planned = plan("hopfield", "som", runs=1)
    summariser = Summariser(planned, results := ResultArrays(planned))
    results.add_optima(0, [OptimumRecord(5.0, False)])
    results.add_runs(0, 0, [_found(5.0)])
    assert summariser.summary()["groups"][0]["optimal"]["count"] == 1
    results.add_runs(1, 0, [_found(4.0)])
    summary = summariser.summary()
    assert summary["optimum"] == {"length": 4.0, "proved": False}
    assert [group["excess"]["mean"] for group in summary["groups"]] == [25, 0]


def test_a_fresh_run_is_not_optimal_for_want_of_an_optimum():
    planned = plan(fresh_cities=10, runs=1)
    summariser = Summariser(planned, results := ResultArrays(planned))
    results.add_runs(0, 0, [_found(5.0)])
    [group] = summariser.summary()["groups"]
    assert (group["valid"]["count"], group["optimal"]["count"], group["excess"]) == (1, 0, None)
    results.add_optima(0, [OptimumRecord(4.0, True)])
    assert summariser.summary()["groups"][0]["excess"]["max"] == 25


def test_fresh_cities_differ_by_seed_and_not_by_contender():
    made = carried_out(plan("hopfield", "local-search", fresh_cities=8, runs=3))
    cities = [made.result(index).cities for index in range(6)]
    assert cities[:3] == cities[3:]
    assert cities[0] != cities[1]
    assert (made.summary()["optimum"], made.summary()["proved"]) == (None, True)
    for row in made.rows(1):
        shortest = solvers.bounds(cities[row["index"]]).length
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


def _valid_at_minima(seed, settings, count):
    playhead = Playhead(new_run(CLASSIC, "hopfield-abd", settings, seed))
    for minimum in range(1, count + 1):
        playhead.advance({MINIMUM: minimum})
        yield tour_of(playhead.state.descent.network.y) is not None, playhead.best_tour is not None


def test_learning_curves_follow_the_state_and_the_best():
    settings = {"learning_rate": 0.2}
    contenders = [{"solver": "hopfield-abd", "settings": settings}, {"solver": "hopfield"}]
    learner, plain = carried_out(plan(contenders=contenders, learning_steps=8)).summary()["groups"]
    state, best = np.mean([list(_valid_at_minima(seed, settings, 9)) for seed in range(20)], axis=0).T
    assert len(set(state)) > 1
    assert learner["learning"]["state"]["valid"] == pytest.approx(state)
    assert learner["learning"]["best"]["valid"] == pytest.approx(best)
    assert plain["learning"]["state"]["valid"] == [plain["valid"]["share"]] * 9


def _after(*runs):
    """From each run's length at each minimum, where the optimum is 1."""
    planned = plan(runs=len(runs), learning_steps=len(runs[0]) - 1)
    summariser = Summariser(planned, results := ResultArrays(planned))
    results.add_optima(0, [OptimumRecord(1.0, True)])
    minima = [np.array([lengths, np.minimum.accumulate(lengths)]) for lengths in runs]
    results.add_runs(0, 0, [_found(each.min())._replace(minima=each) for each in minima])
    [group] = summariser.summary()["groups"]
    return group["optimal_after"], str(learning_note("A", group, proved=True))


def test_having_found_the_optimum_is_told_apart_from_standing_on_it():
    after, said = _after([2, 1, 2, 2, 1], [math.inf, 2, 1, 2, 1], [3, 2, 2, 1, 1])
    assert (after["half_found"], after["all_found"], after["all_at_once"]) == (2, 3, 4)
    assert "all 3 starts have found the optimum by learning step 3" in said
    after, said = _after([1, 2, 2], [2, 1, 2], [2, 2, math.inf])
    assert (after["all_found"], after["all_at_once"], after["most_at_once"]) == (None, None, 1)
    assert "only 2 of 3 starts have found the optimum by learning step 2" in said


def test_one_figure_holds_both_rules_and_the_claim(tmp_path):
    made = carried_out(plan("hopfield-abd", "hopfield-learning", runs=3, learning_steps=300))
    made.plot(tmp_path / "figure.svg")
    drawn, step = (
        (tmp_path / "figure.svg").read_text(),
        made.summary()["groups"][1]["optimal_after"]["all_found"],
    )
    assert drawn.count('id="axes_') == 1
    assert all(
        words in drawn for words in ("hopfield-abd: has found", "paper's claim", f"learning step {step},")
    )


@pytest.mark.parametrize("points", [[[0, 0]], [[0, 0], [1, 0], [0, 1]], [[2, 2]] * 5])
def test_cities_with_one_length_are_all_optimal(points):
    made = solvers.experiment(points, "local-search", runs=2, learning_steps=1)
    assert json.loads(made.to_json())["summary"]["groups"][0]["optimal"]["count"] == 2


def _axes(*sizes):
    names = ("temperature", "bias")
    return [{"parameter": name, "values": [0.5] * size} for name, size in zip(names, sizes, strict=False)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"runs": 0}, "at least 1"),
        ({"problem": None}, "either cities"),
        ({"contenders": []}, "at least one solver"),
        ({"contenders": [{"solver": "queens"}]}, "kind of problem"),
        ({"fresh_cities": 5000}, "at most 300 cities"),
        ({"fresh_cities": 100, "runs": 600_000}, "can keep 500,000"),
        ({"runs": 600_000, "sweep": _axes(2)}, "can keep 1,000,000"),
        ({"runs": 10_000, "learning_steps": 999}, "can keep"),
        ({"seed": limits.SEED}, "last run's seed"),
        ({"sweep": _axes(40, 40)}, "1600"),
        ({"sweep": _axes(0)}, "no values"),
        ({"sweep": _axes(1) * 2}, "swept twice"),
        ({"sweep": [{"parameter": "moves", "values": ["swap"]}]}, "no parameter"),
        ({"sweep": [{"parameter": "bias", "values": [1, 99]}]}, "at most 1.5"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        plan(**fields)


@pytest.mark.parametrize(
    ("fields", "word"),
    [
        ({}, "Excess"),
        ({"learning_steps": 2}, "Learning steps"),
        ({"sweep": _axes(2)}, "temperature"),
        ({"sweep": _axes(2, 3)}, "bias"),
    ],
)
def test_the_figure_suits_the_plan(fields, word, tmp_path):
    carried_out(plan(runs=2, **fields)).plot(tmp_path / "figure.svg")
    assert f">{word}<" in (tmp_path / "figure.svg").read_text()

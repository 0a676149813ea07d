import math

import numpy as np
import pytest
from scipy.stats import binomtest

import solvers
from solvers.experiments.execution.tasks import OptimumRecord, RunRecord
from solvers.experiments.results import ResultArrays
from solvers.experiments.statistics import bin_edges, proportion
from solvers.experiments.summary import Summariser
from solvers.experiments.words import learning_note
from solvers.problems import presets
from tests.experiments.trials import carried_out, outcomes, plan

CLASSIC = presets.classic()


def test_the_summary_agrees_with_the_runs():
    made = carried_out(plan(runs=60))
    summary, shortest = made.summary(), solvers.optimum(CLASSIC).length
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

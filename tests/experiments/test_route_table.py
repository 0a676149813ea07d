"""The paper's table."""

import csv
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

import solvers
from app.catalogue import catalogue
from app.live.protocol.lineup import Lineup
from app.live.stages.comparison.tabulation import Tabulation
from solvers import Cities, InputError, limits
from solvers.clock import MINIMUM
from solvers.experiments import learning_table, table_csv
from solvers.experiments.learning_curves import present_tour
from solvers.hopfield.abd.parameters import PAPER_20
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run

CLASSIC = presets.classic()


def edges(tour):
    return {frozenset(pair) for pair in zip(tour, [*tour[1:], tour[0]], strict=True)}


def test_the_rows_are_the_steps_at_which_the_route_changes():
    run = new_run(CLASSIC, "hopfield-learning")
    playhead, changes = Playhead(run), []
    for learning_step in range(201):
        playhead.advance({MINIMUM: learning_step + 1})
        tour = present_tour(playhead)
        route = None if tour is None else edges(tour.tolist())
        if not changes or (route and route != changes[-1][1]):
            changes.append((learning_step, route))
    rows = learning_table(run, 200)
    assert 3 < len(rows) < 200
    assert [(row["learning_step"], row["route"] and edges(row["route"])) for row in rows] == changes
    bests = [row["length"] for row in rows if row["new_best"]]
    assert bests == sorted(set(bests), reverse=True)
    assert bests[-1] == pytest.approx(playhead.best_length)


def test_updates_are_counted_without_the_lifts():
    rows = learning_table(new_run(CLASSIC, "hopfield-abd", {"learning_rate": 0.2}, seed=2), 30)
    assert len(rows) > 1
    assert all(row["steps"] - row["updates"] == row["learning_step"] for row in rows)
    assert all(math.isfinite(row["energy"]) for row in rows)


def test_the_table_ends_with_a_solver_that_stops_within_a_sweep():
    [row] = learning_table(new_run(CLASSIC, "hopfield-binary"), 3)
    assert row["updates"] == row["steps"]


def test_a_first_sweep_that_is_cut_short_is_not_counted_whole():
    runs = [new_run(presets.uniform(4), "hopfield-binary", seed=seed) for seed in range(12)]
    rows = [row for run in runs for row in learning_table(run, 0)]
    assert min(row["steps"] for row in rows) < 16
    assert all(row["updates"] == row["steps"] for row in rows)


def test_reheating_is_not_taken_for_a_change_of_weights():
    rows = learning_table(new_run(CLASSIC, "boltzmann", {"sweeps": 5}), 10)
    assert len(rows) > 1
    assert all(row["updates"] == row["steps"] for row in rows)


def test_names_stay_text_in_a_spreadsheet():
    run = new_run(Cities(points=CLASSIC.points[:4], names=("=1+1", "b,c", "北京", "d")), "local-search")
    [row] = csv.DictReader(table_csv([(run, learning_table(run, 5))]).splitlines())
    assert row["route"].startswith("'=1+1 → ")
    assert {"b,c", "北京"} < set(row["route"].split(" → "))


def test_a_table_whose_time_is_up_says_so(monkeypatch):
    monkeypatch.setattr(limits, "TABULATING_SECONDS", 0.05)
    lineup = Lineup.checked({"contenders": [{"solver": "boltzmann", "settings": {"sweeps": 1_000_000}}]})
    with ThreadPoolExecutor(1) as executor:
        tabulation = Tabulation(lineup, 200, executor)
    [table] = tabulation.described()
    assert (table["timed_out"], table["rows"]) == (True, [])
    with pytest.raises(InputError):
        tabulation.result(0, 0)


@pytest.mark.parametrize(("bias", "stated"), [(1, 0), (0.5, 55)])
def test_the_page_states_what_the_bias_does(bias, stated):
    settings = PAPER_20 | {"bias": bias, "learning_steps": 0}
    starts = [(presets.uniform(20, instance), seed) for instance in range(5) for seed in range(100)]
    valid = sum(
        bool(solvers.solve(cities, "hopfield-abd", seed=seed, **settings).tour) for cities, seed in starts
    )
    assert valid / 5 == pytest.approx(stated, abs=3)
    assert all(f" {stated}% " in catalogue(each)["table-bias"].replace("%，", "% ") for each in ("en", "zh"))

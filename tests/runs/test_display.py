"""What a notebook shows of a result and of an experiment."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from solvers import Cities, Queens, open_run, solve
from solvers.experiments import Experiment, Plan
from solvers.problems import presets

CITIES = presets.uniform(6)


def in_order(cities, rng):
    yield {"tour": list(range(len(cities)))}


def test_a_long_run_shows_its_map_and_how_to_get_the_player():
    shown = solve(CITIES, "local-search").model_copy(update={"seconds": 60})._repr_html_()
    assert "<img" in shown
    assert "run.html" in shown
    assert "<iframe" not in shown


def test_a_saved_run_without_its_code_shows_its_map_and_says_why(tmp_path):
    solve(CITIES, in_order).save(tmp_path / "run.json")
    saved = open_run(tmp_path / "run.json")
    assert "<img" in saved._repr_html_()
    assert "none of its code" in saved._repr_html_()
    with pytest.raises(ValueError, match="none of its code"):
        _ = saved.curves


def test_a_network_without_cities_has_a_player_too():
    shown = solve(Queens(), "queens", steps=5)._repr_html_()
    assert "<iframe" in shown
    assert "queens" in shown.partition("<iframe")[0]


def test_an_experiment_shows_a_row_a_group_and_keeps_a_title_as_text():
    cities = Cities(points=CITIES.points, title='"><script>')
    sweep = [{"parameter": "moves", "values": ["swap", "2-opt"]}]
    plan = Plan.checked(
        {"problem": cities, "contenders": [{"solver": "local-search"}], "runs": 3, "sweep": sweep}
    )
    with ThreadPoolExecutor(1) as executor:
        made = Experiment(plan, executor, 1)
        made.run()
    shown = made._repr_html_()
    assert "<td>local-search moves=swap</td><td>3</td>" in shown
    assert shown.count("<tr>") == 3
    assert "<img" in shown
    assert "<script>" not in shown

"""The files that `solve` writes, its yardstick, and `inspect`."""

import os

import pytest

from solvers import load, open_run
from tests.commands import RECTANGLE, printed_object

QUICK = ("--solver", "local-search")


def test_every_output_holds_the_printed_result(tourscape, cities, tmp_path):
    run, plot, tour = (tmp_path / name for name in ("run.json", "map.PNG", "best.tour"))
    done = tourscape("solve", cities, *QUICK, "--json", "--save", run, "--plot", plot, "--tour-out", tour)
    result = printed_object(done)
    assert open_run(run).summary() == result
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert (
        printed_object(tourscape("inspect", cities, "--tour", tour, "--json"))["length"] == result["length"]
    )


def test_the_tours_table_reads_back_in_the_tours_order(tourscape, cities, tmp_path):
    table = tmp_path / "best.csv"
    length = printed_object(tourscape("solve", cities, *QUICK, "--json", "--tour-out", table))["length"]
    assert load(table).length(range(6)) == length
    assert sorted(load(table).names) == sorted(load(cities).names)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--plot", "map.jpg"], ".svg"),
        (["--tour-out", "best.txt"], ".tour"),
        (["--save", "nowhere/run.json"], "folder does not exist"),
        (["--save", "."], "is a folder"),
        (["--tour-out", "./cities.csv"], "already the input"),
        (["--save", "alias"], "already the input"),
        (["--save", "map.svg", "--plot", "map.svg"], "another output"),
    ],
)
def test_a_bad_destination_is_refused_before_solving(tourscape, cities, monkeypatch, options, named):
    monkeypatch.chdir(cities.parent)
    os.link(cities, "alias")
    done = tourscape("solve", cities, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert named in done.stderr
    assert cities.read_text() == RECTANGLE


def test_a_failed_write_loses_neither_the_result_nor_the_other_files(tourscape, cities, tmp_path):
    done = tourscape(
        "solve", cities, *QUICK, "--save", tmp_path / ("x" * 300), "--tour-out", tmp_path / "a.tour"
    )
    assert done.returncode == 2
    assert "Cannot write" in done.stderr
    assert "Length" in done.stdout
    assert (tmp_path / "a.tour").exists()


def test_without_a_tour_the_map_is_drawn_and_no_tour_is_written(tourscape, cities, tmp_path):
    plot, tour = tmp_path / "map.svg", tmp_path / "best.csv"
    done = tourscape(
        "solve", cities, "--solver", "hopfield", "--steps", 0, "--plot", plot, "--tour-out", tour
    )
    assert done.returncode == 0
    assert "No valid tour" in plot.read_text("utf-8")
    assert not tour.exists()
    assert "was not written" in done.stderr


def test_the_optimum_comes_with_the_excess(tourscape, cities):
    command = ["solve", cities, *QUICK, "--steps", 0, "--optimum"]
    result = printed_object(tourscape(*command, "--json"))
    assert result["optimum"] | {"tour": None} == {"length": 20, "bound": 20, "proved": True, "tour": None}
    assert result["excess"] == pytest.approx(result["length"] / 20 - 1)
    assert result["excess"] > 0
    assert "20, proved" in tourscape(*command).stdout


def test_inspect_measures_the_files_order_or_a_given_tour(tourscape, cities, tmp_path):
    facts = printed_object(tourscape("inspect", cities, "--json"))
    assert facts == {
        "cities": 6,
        "names": ["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"],
        "metric": "euclidean",
        "length": pytest.approx(20 + 2 * 52**0.5),
    }
    assert (
        printed_object(tourscape("inspect", cities, "--json", "--kind", "geographic"))["metric"]
        == "great-circle"
    )
    (tour := tmp_path / "tour.txt").write_text("1 3 5 2 6 4")
    assert "Length  20\n" in tourscape("inspect", cities, "--tour", tour).stdout
    tour.write_text("1 3 5 2 6 6")
    assert tourscape("inspect", cities, "--tour", tour).returncode == 2

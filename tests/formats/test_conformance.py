"""Published files, which the project may not redistribute."""

import json
import os
from pathlib import Path

import pytest

from solvers import load
from solvers.formats import read_tour
from solvers.runtime.files import read_file
from solvers.text import InputError

DATA = Path(os.environ.get("TOURSCAPE_DATA", ""))
pytestmark = pytest.mark.skipif(
    not os.environ.get("TOURSCAPE_DATA"), reason="TOURSCAPE_DATA does not name the folder of published files"
)
REFUSED = {"br17.atsp": "ATSP", "eil22.vrp": "CVRP", "linhp318.tsp": "FIXED_EDGES"}


def test_each_optimal_tour_measures_its_optimum():
    optima = json.loads((DATA / "tsplib/optima.json").read_text())
    tours = sorted(DATA.glob("tsplib/*.opt.tour"))
    assert tours
    for tour in tours:
        name = tour.name.removesuffix(".opt.tour")
        cities = load(tour.with_name(f"{name}.tsp"))
        assert cities.length(read_tour(read_file(tour), len(cities))) == optima[name], name


@pytest.mark.parametrize(("name", "length"), [("pcb442", 221440), ("gr666", 423710), ("att532", 309636)])
def test_lengths_in_file_order(name, length):
    cities = load(DATA / f"tsplib/{name}.tsp")
    assert cities.length(range(len(cities))) == length


def test_every_instance_has_the_size_in_its_name():
    for path in DATA.glob("tsplib/*.tsp"):
        if path.name not in REFUSED:
            assert str(len(load(path))) == "".join(filter(str.isdigit, path.stem))


@pytest.mark.parametrize("name", REFUSED)
def test_other_problems_are_refused_by_name(name):
    with pytest.raises(InputError, match=REFUSED[name]):
        load(DATA / "tsplib" / name)


def test_every_table():
    metrics = {"planar": "euclidean", "geographic": "great-circle", "matrix": "matrix"}
    index = json.loads((DATA / "tables/index.json").read_text(encoding="utf-8"))
    for entry in index:
        unlabelled = entry["file"] == "us_capitals50.tsv"  # nothing in it says that its numbers are degrees
        cities = load(DATA / "tables" / entry["file"], kind="geographic" if unlabelled else "auto")
        assert (len(cities), cities.metric) == (entry["cities"], metrics[entry["kind"]]), entry["file"]
    capitals = load(DATA / "tables/us_capitals50.tsv")
    assert (len(capitals), capitals.names[0]) == (50, "Montgomery")
    assert capitals.points[0].tolist() == [32.3617, -86.2792]
    oliver = load(DATA / "tables/oliver30_count_index_xy.txt")
    assert sorted(oliver.points.tolist()) == sorted(load(DATA / "tables/oliver30.csv").points.tolist())

import csv
import io

import pytest

from solvers import Cities, InputError, solve
from solvers.clock import STEP
from solvers.exports import csv_text, tour_csv, tour_tsplib, trace_csv
from solvers.formats import read_cities, read_tour
from solvers.problems.presets import uniform
from solvers.runs.run import new_run
from solvers.runs.timeline import Timeline


def cells(text):
    """Quoted cells come back as text, and the others as numbers."""
    assert text.encode().startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(text[1:], newline=""), quoting=csv.QUOTE_NONNUMERIC))


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", " =1", "\t1", "＝1"])
def test_a_formula_stays_text_and_a_number_stays_a_number(name):
    assert cells(csv_text([name, "北京"], [[name, -1.5]])) == [["'" + name, "北京"], ["'" + name, -1.5]]


def test_a_tours_table_has_degrees_even_from_tsplibs_minutes():
    cities = Cities(metric="GEO", points=[[12.3, -5.15], [1, 2]], names=("=1+1", 'a,"b"'))
    assert [row[:5] for row in cells(tour_csv(solve(cities)))] == [
        ["stop", "number", "name", "latitude", "longitude"],
        [1, 1, "'=1+1", 12.5, -5.25],
        [2, 2, 'a,"b"', 1, 2],
    ]


def test_a_matrix_has_no_made_up_coordinates():
    assert cells(tour_csv(solve(Cities(metric="matrix", matrix=[[0, 1], [1, 0]]))))[1] == [1, 1, "A", 1, 1]


@pytest.mark.parametrize(("metric", "last"), [("euclidean", 4.4), ("EUC_2D", 4)])
def test_each_leg_leads_to_the_next_stop_and_the_total_closes_the_tour(metric, last):
    result = solve(Cities(metric=metric, points=[[0, 0], [0, 4.4], [3, 4]]))
    header, *rows = cells(tour_csv(result.model_copy(update={"tour": [2, 1, 0]})))
    assert header[-2:] == ["leg_length", "running_total"]
    assert [rows[0][-2:], rows[2][-2]] == [[5, 5], last]
    assert rows[2][-1] == pytest.approx(result.length)


@pytest.mark.parametrize(("metric", "axes"), [("euclidean", 2), ("euclidean", 3), ("great-circle", 2)])
def test_the_tours_table_reads_back_as_its_cities(metric, axes):
    points = [[1, 2, 3][:axes], [14, 5, 9][:axes], [7, 28, 1][:axes], [30, 31, 4][:axes]]
    result = solve(Cities(metric=metric, points=points, names=tuple("PQRS")), "local-search")
    read = read_cities(tour_csv(result).encode())
    assert (read.doubtful, sorted(read.cities.names)) == (False, list("PQRS"))
    assert read.cities.length(range(4)) == pytest.approx(result.length)


def test_the_tsplib_tour_reads_back_whatever_the_title():
    result = solve(Cities(points=uniform(9).points, title="a\nEOF\n"), "local-search")
    assert result.cities.length(read_tour(tour_tsplib(result).encode(), 9)) == pytest.approx(result.length)


@pytest.mark.parametrize("export", [tour_csv, tour_tsplib])
def test_no_tour_is_an_error(export):
    with pytest.raises(InputError, match="no valid tour"):
        export(solve(uniform(6), "hopfield", steps=0))


def test_the_trace_has_every_sample_with_its_phase():
    timeline = Timeline(new_run(uniform(6), "hopfield"))
    while not timeline.reached({STEP: 20}):
        timeline.advance({STEP: 20}, 1)
    header, *rows = cells(trace_csv("hopfield", timeline.trace, "en"))
    assert header == ["series", "step", "value", "phase"]
    assert len(rows) == timeline.trace.sizes.sum()
    step, value, _ = timeline.trace.curve(0)[1]
    assert rows[1] == ["energy F", step, pytest.approx(value), "descent"]
    assert "能量" in trace_csv("hopfield", timeline.trace, "zh")

import contextlib
import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers import limits, load
from solvers.formats import ReadOptions, preview_table, read_cities, read_tour
from solvers.text import InputError
from tests.formats.samples import TSPLIB, read, refusal, sheet_xml, workbook

FILES = [
    TSPLIB,
    "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3",
    'Title\ncity,lat,lon\n"A, a",1.5,2\nB,3°N,4\n',
    "3\n1 5 6\n2 7 8\n3 9 1",
    ";A;B;C\nA;0;1;2\nB;1;0;3\nC;2;3;0",
    "5\n9 3\n4 7 6",
    '{"features": [{"properties": {"name": "A"}, "geometry": {"type": "Point", "coordinates": [1, 2]}}]}',
    '[{"x": 1, "y": 2}]',
]
PIECES = st.sampled_from(
    [*"\n\n\t ,;.-\"'#°[]{}:0019²١\0xyN", "", "", "nan", "1e999", "null", "lat", "EOF", "Total"]
)
EDITS = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 6), PIECES), max_size=4)
OPTIONS = st.just(ReadOptions()) | st.builds(
    ReadOptions,
    kind=st.sampled_from(["auto", "planar", "geographic", "matrix"]),
    columns=st.sampled_from(["", "", "1,2", "3,2,1", "x,9"]),
    name_column=st.sampled_from([None, "1", "name"]),
    header=st.sampled_from(["auto", "yes", "no"]),
    decimal=st.sampled_from(["auto", "point", "comma"]),
)


def mutated(text, edits):
    for place, length, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    return text


def survives(data, options):
    assert len(preview_table(data, options)) <= 6
    with contextlib.suppress(InputError):
        assert sorted(read_tour(data, 3)) == [0, 1, 2]
    with contextlib.suppress(InputError):
        assert len(read_cities(data, options).cities) > 0


@settings(max_examples=200)
@given(st.builds(mutated, st.sampled_from(FILES), EDITS) | st.lists(PIECES).map("".join) | st.text(), OPTIONS)
def test_any_text_gives_cities_or_a_message(text, options):
    survives(text.encode(), options)


@given(st.binary(), EDITS, OPTIONS)
def test_any_bytes_or_damaged_workbook_give_cities_or_a_message(data, edits, options):
    survives(data, options)
    survives(workbook(s=mutated(sheet_xml([["x", "y"], [1, 2], [3, 4]]), edits)), options)


@settings(max_examples=100)
@given(
    st.lists(
        st.tuples(st.text("ab ,;\"'é京", max_size=6), *[st.floats(-1e6, 1e6)] * 2), min_size=1, max_size=6
    ),
    st.sampled_from(",;\t"),
)
def test_a_saved_table_reads_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("name", "x", "y"), *rows])
    assert read(text.getvalue(), decimal="point").cities.points.tolist() == [[x, y] for _, x, y in rows]


def test_load_goes_by_content_and_titles_by_stem(tmp_path):
    (tmp_path / "trip.xlsx").write_text("1,2\n3,4")
    (tmp_path / "named.csv").write_text(TSPLIB)
    cities = load(tmp_path / "trip.xlsx", columns=[2, 1])
    assert (cities.title, cities.points.tolist()) == ("trip", [[2, 1], [4, 3]])
    assert load(tmp_path / "named.csv").title == "three"
    with pytest.raises(InputError, match="colour"):
        load(tmp_path / "named.csv", colour="red")
    for unreadable in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match="Cannot read"):
            load(unreadable)


def test_limits():
    assert len(read("1,2\n" * limits.CITIES).cities) == limits.CITIES
    assert "limit" in refusal("1,2\n" * (limits.CITIES + 1))
    assert "limit" in refusal("1,2\n" * (10 * limits.CITIES))
    assert "Line 2 is longer than the limit" in refusal("x,y\n" + "1," * 1_000_000)
    assert "64 MB" in refusal(bytes(limits.FILE_BYTES + 1))

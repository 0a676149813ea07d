import pytest

from tests.formats.samples import TSPLIB, notes, read, refusal


@pytest.mark.parametrize(
    "text",
    [
        TSPLIB,
        TSPLIB.lower().replace(":", " : ").replace("\n", " \r\n\n"),
        TSPLIB.replace("TSP\n", "TSP (a remark)\nCOMMENT: one\nCOMMENT: two\n").replace("EOF\n", ""),
        TSPLIB.replace("SECTION", "SECTION :").replace("2 3 0", " 002\t3.0e+00\t0 # note"),
        TSPLIB.replace("1 0 0\n2 3 0", "2 3,0 0\n1 0 0"),
    ],
)
def test_header_quirks(text):
    cities = read(text).cities
    assert (cities.title, cities.metric, cities.names) == ("three", "EUC_2D", ("1", "2", "3"))
    assert cities.points.tolist() == [[0, 0], [3, 0], [3, 4]]


@pytest.mark.parametrize(
    ("layouts", "numbers"),
    [
        ("FULL_MATRIX", "0 1 2 4 1 0\n3 5 2 3 0 6 4 5 6 0"),
        ("LOWER_DIAG_ROW UPPER_DIAG_COL", "0 1 0 2 3 0 4 5 6 0"),
        ("UPPER_DIAG_ROW LOWER_DIAG_COL", "0 1 2 4 0 3 5 0 6 0"),
        ("LOWER_ROW UPPER_COL", "1 2 3 4 5 6"),
        ("UPPER_ROW LOWER_COL", "1 2 4 3 5 6"),
    ],
)
def test_every_matrix_layout(layouts, numbers):
    for layout in layouts.split():
        cities = read(
            f"DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\n"
            f"NODE_COORD_TYPE : NO_COORDS\nEDGE_WEIGHT_SECTION\n{numbers}\n"
            "DISPLAY_DATA_SECTION\n1 0 0\n2 0 1\n3 1 1\n4 1 0"
        ).cities
        assert cities.matrix.tolist() == [[0, 1, 2, 4], [1, 0, 3, 5], [2, 3, 0, 6], [4, 5, 6, 0]]
        assert cities.points[2].tolist() == [1, 1]


def test_three_dimensions_and_no_metric():
    solid = "DIMENSION: 2\nEDGE_WEIGHT_TYPE: MAN_3D\nNODE_COORD_SECTION\n1 0 0 0\n2 1 2 3"
    assert read(solid).cities.length([0, 1]) == 12
    assert "not rounded" in notes(read(TSPLIB.replace("EDGE_WEIGHT_TYPE: EUC_2D\n", "")))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("TSP", "ATSP", "ATSP"),
        ("TSP", "CVRP", "CVRP"),
        ("EUC_2D", "XRAY1", "XRAY1"),
        ("EOF", "FIXED_EDGES_SECTION\n1 2\n-1", "FIXED_EDGES_SECTION"),
        ("N: 3", "N: 4", "has 3"),
        ("N: 3", "N: 2", "has > 2"),
        ("N: 3", "N: 99999999999", "limit"),
        ("N: 3", "N: many", "many"),
        ("2 3 0", "2 3", "Line 7"),
        ("2 3 0", "2 3 nan", "Line 7 has “nan”"),
        ("2 3 0", "1 3 0", "Line 7 gives city 1"),
        ("EOF\n", TSPLIB, "second time"),
    ],
)
def test_refusals(old, new, words):
    assert words in refusal(TSPLIB.replace(old, new))


def test_nothing_after_eof_is_read():
    assert not read(TSPLIB + "Name of the author\nType any notes here").notes
    assert "Another problem" in notes(read(TSPLIB * 2))

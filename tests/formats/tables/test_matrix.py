import pytest

from tests.formats.samples import notes, read, refusal, workbook

MATRIX = [[0, 5, 9, 4], [5, 0, 3, 7], [9, 3, 0, 6], [4, 7, 6, 0]]
FULL = "0 5 9 4\n5 0 3 7\n9 3 0 6\n4 7 6 0"


@pytest.mark.parametrize(
    "text",
    [
        FULL,
        "4\n" + FULL,
        "Distances in km\n\n" + FULL.replace(" ", ";") + ";",
        FULL.replace("0", "9999"),
        FULL.replace("0", "inf"),
        FULL.replace("0", "-"),
        FULL.replace("0", "").replace(" ", ","),
        "0\n5 0\n9 3 0\n4 7 6 0",
        "5\n9 3\n4 7 6",
        "4\n5\n9 3\n4 7 6",
        "0 5 9 4\n0 3 7\n0 6\n0",
        "5 9 4\n3 7\n6",
        "0,5,9,4\n,0,3,7\n,,0,6\n,,,0",
        "0 0 0 0\n5 0 0 0\n9 3 0 0\n4 7 6 0",
        ",0,1,2,3\n0,0,5,9,4\n1,5,0,3,7\n2,9,3,0,6\n3,4,7,6,0",
        "1 2 3 4\n" + FULL,
        "1 0 5 9 4\n2 5 0 3 7\n3 9 3 0 6\n4 4 7 6 0",
        str(MATRIX),
    ],
)
def test_every_shape_gives_the_same_matrix(text):
    reading = read(text)
    assert (reading.format, reading.cities.matrix.tolist()) == ("matrix", MATRIX)


@pytest.mark.parametrize(
    "content",
    [
        "A B C D\n" + FULL,
        "A B C D\nkm km km km\n" + FULL,
        "A B C D\nA 0 5 9 4\nB 5 0 3 7\nC 9 3 0 6\nD 4 7 6 0",
        "Title\nkm,A,B,C,D\nA,0,5,9,4\nB,5,0,3,7\nC,9,3,0,6\nD,4,7,6,0",
        ",A,B,C,D\nA,,,,\nB,5,,,\nC,9,3,,\nD,4,7,6,",
        ",A,B,C\nB,5\nC,9,3\nD,4,7,6",
        ",B,C,D\nA,5,9,4\nB,,3,7\nC,,,6",
        "A 0\nB 5 0\nC 9 3 0\nD 4 7 6 0",
        workbook(
            s=[[None, None, *"ABCD"], *([None, name, *row] for name, row in zip("ABCD", MATRIX, strict=True))]
        ),
        workbook(s=[[None, *row] for row in ["ABCD", *MATRIX]]),
    ],
)
def test_labels_become_names(content):
    cities = read(content).cities
    assert (cities.names, cities.matrix.tolist()) == (tuple("ABCD"), MATRIX)


def test_a_tiny_matrix_could_be_points():
    reading = read("0,1\n1,0")
    assert reading.cities.length([0, 1]) == 2
    assert "planar" in notes(reading)
    assert read("0,1\n1,0", kind="planar").format == "table"
    for points in (
        "0,0\n0,0",
        "0,0\n3,0",
        "x,y\n0,1\n1,0",
        "0,5\n3,0",
        "A,0,5\nB,3,0",
        "0,0,0\n1,0,5\n2,5,0",
        "1,2\n0,1\n1,0",
    ):
        assert read(points).format == "table"


def test_faults_name_the_line_and_the_cities():
    assert "Line 3 gives 8 from B to C" in refusal("A B C D\n" + FULL.replace("0 3", "0 8"))
    assert "Line 2 has “nan” on the diagonal" in refusal(FULL.replace("5 0", "5 nan"))
    assert "negative" in refusal(FULL.replace("7", "-7"))
    assert "no distance between 2 and 4" in refusal(FULL.replace("7", "-"))
    assert "Line 2 has “inf”" in refusal(FULL.replace("7", "inf"))
    assert "not a distance matrix" in refusal("1,2\n3,4\n5,6", kind="matrix")
    assert refusal(FULL.rpartition("\n")[0])


def test_a_triangle_whose_header_names_no_first_city_is_refused():
    assert "not a distance matrix" in refusal("B,C,D\nB,5\nC,9,3\nD,4,7,6", kind="matrix", header="yes")


def test_a_triangles_header_may_differ_in_case_from_its_labels():
    assert read("a,b,c,d\nB,5\nC,9,3\nD,4,7,6").cities.names == ("a", "B", "C", "D")

"""Sudokus, graphs and tables Q, as people save or type them."""

import io

import numpy as np
import pytest

from solvers import InputError
from solvers.formats import ReadOptions
from solvers.formats.binary import read_problem

PUZZLE = "530070000600195000098000060800060003400803001700020006060000280000419005000080079"
ROWS = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
RULED = [" | ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) for row in ROWS]
SQUARE = [[0, 1, 1], [1, 2, 1], [2, 3, 1], [3, 0, 1]]


def read(text, kind, **options):
    return read_problem(text.encode(), kind, options=ReadOptions(**options)).problem


@pytest.mark.parametrize(
    "text",
    [
        *(PUZZLE.replace("0", blank) for blank in "0._*"),
        "Grid 01\n# hard\n" + "\r\n".join(ROWS),
        "\n------+-------+------\n".join(RULED).replace("0", "-"),
        *("\n".join(mark.join(row).replace("0", "") for row in ROWS) for mark in ",;\t"),
        "Mine,,,,,,,,\n,,,,,,,,\n" + "\n".join(map(",".join, ROWS)),
        "grid = " + str([list(map(int, row)) for row in ROWS]),
        str(np.array([list(map(float, row)) for row in ROWS])),
        "".join(chr(ord(digit) + 0xFEE0) for digit in PUZZLE),
        f"{PUZZLE} rated 9.5\n{'.' * 81}",
    ],
)
def test_a_sudoku(text):
    assert read(text, "sudoku").puzzle == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n3 4\n4 1",
        "0,1\n1,2\n2,3\n3,0",
        "4 4\n1 2 1\n2 3 1\n3 4 1\n4 1 1",
        "4 4\n1 2\n2 3\n3 4\n4 1",
        "c a square\np col 4 8\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 2 1\ne 3 2\ne 4 3\ne 1 4",
        "My graph\nfrom;to;weight\n1;2;1,0\n2;3;1\n3;4;1\n4;1;1\n;;",
        "source,target\nNew York,B\nB,C\nC,D\nD,New York",
        "a -- b\nb -- c\nc -- d\nd -- a\na -- a",
        "weight,from,to\n1,1,2\n1,2,3\n1,3,4\n1,4,1",
        "[(1, 2), (2, 3), (3, 4), (4, 1)]",
        "1 2 {}\n2 3 {'weight': 1}\n3\t4 # last but one\n4 1",
    ],
)
def test_a_graph(text):
    graph = read(text, "max-cut")
    assert (graph.vertices, graph.edges.tolist()) == (4, SQUARE)


def test_the_header_settles_a_first_line():
    text = "4 3\n1 2\n2 3\n1 4"
    assert [len(read(text, "max-cut", header=choice).edges) for choice in ("yes", "no")] == [3, 4]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 -3\n0 4 5\n0 0 -6",
        "1 2 -3\n4 5\n-6",
        "1,2,-3\n,4,5\n,,-6",
        "1\n2 4\n-3 5 -6",
        "3\n1 1 -3\n1 4 5\n0 0 -6",
        ",0,1,2\n0,1,2,-3\n1,0,4,5\n2,0,0,-6",
        "My Q\n,a,b,c\na,1,2,-3\nb,0,4,5\nc,0,0,-6",
        "Q = np.array([[1, 2, -3], [0, 4, 5], [0, 0, -6]])",
    ],
)
def test_a_table_q(text):
    problem = read(text, "qubo")
    assert problem.cost.tolist() == [[1, 4, -6]]
    assert problem.pairs.tolist() == [[0, 1, 2], [0, 2, -3], [1, 2, 5]]


def test_a_saved_array():
    np.save(file := io.BytesIO(), np.array([[1, 2], [3, 4]]))
    assert read_problem(file.getvalue(), "qubo").problem.value([1, 1]) == 10


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        ("sudoku", "\n".join([*ROWS[:3], "80006000", *ROWS[4:]]), "Line 4 has 8 cells"),
        ("sudoku", "\n".join([*ROWS[:3], "8000a0003", *ROWS[4:]]), "Line 4 has “a” as cell 5"),
        ("sudoku", "55" + PUZZLE[2:], "row 1, column 2"),
        ("colouring", "a b\nb b", "Line 2: Vertex b is joined to itself"),
        ("colouring", "p edge 2 1\ne 1 3", "Line 2 names the vertex “3”"),
        ("colouring", "p edge 999999999 1\ne 1 3", "100000 vertices"),
        ("max-cut", "4 3\n1 2\n2 3\n1 4", "Set “header”"),
        ("max-cut", "1 2 1\n2 3 x", "Line 2 has “x”"),
        ("max-cut", "", "no edges"),
        ("qubo", "1 2 3\n4 5\n6 7 8", "line 2 has 2"),
    ],
)
def test_a_fault_is_named(kind, text, words):
    with pytest.raises(InputError, match=words):
        read(text, kind)

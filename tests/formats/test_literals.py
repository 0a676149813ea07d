import pytest

from tests.formats.samples import notes, read, refusal

POINTS = [[1, 20], [-3.5, 4], [50, 6], [7, 80]]


@pytest.mark.parametrize(
    "text",
    [
        "[(1, 20), (-3.5, 4), (50, 6), (7, 80),]",
        "(1, 20), (-3.5, 4), (50, 6), (7, 80)",
        ">>> a\narray([[ 1. , 20. ],\n       [-3.5,  4. ],\n [5e1, 6.],\n [7., 80.]], dtype=float32)",
        "[[ 1.  20. ]\n [-3.5  4. ]\n [50.   6. ]\n [ 7.  80. ]]",
        "import numpy as np\nC = np.array([  # it's (x, y)\n[1,20],[-3.5,4],\n[50,6],[7,80]])\nprint(len(C))",
        "p = [(np.int64(1), np.float64(20.0)), (-3.5, 4), City(50, 6), (7, 80)]",
        "clear; X = [1,20; -3.5,4; ...\n 50,6; 7,80]; % cities",
        "C = [1 -3.5 50 7; 20 4 6 80]';",
        "ys = [20, 4,\n 6, 80]\nxs = [1, -3.5,\n 50, 7]",
        "x <- c(1, -3.5, 50, 7)\ny <- c(20, 4, 6, 80)",
        "a = [1;-3.5;50;7]; b = [20;4;6;80];",
        "const float p[4][2] = { /* first */ {1.0f, 20}, {-3.5f, 4}, {50, 6}, {7, 80} };",
        "double[][] p = new double[][] {{1, 20}, {-3.5, 4}, {50, 6}, {7, 80}};",
        "p = {'A': (1, 20), 'B': (-3.5, 4), 'C': (50, 6), 'D': (7, 80)}",
        "p = {101: (1, 20), 7: (-3.5, 4), 55: (50, 6), 9: (7, 80)}",
        "const p = [{x: 1, y: 20}, {x: -3.5, y: 4}, {x: 50, y: 6}, {x: 7, y: 80}];",
        '{"x": 1, "y": 20}\n{"x": -3.5, "y": 4}\n{"x": 50, "y": 6}\n{"x": 7, "y": 80}',
        "int x[] = {1, -3.5, 50, 7}, y[] = {20, 4, 6, 80};",
        "x: [1, -3.5, 50, 7]\ny: [20, 4, 6, 80]",
        "C = [1 20; -3.5 4; 50 6; 7 80];\nR = [R; i];\n[a, b] = min(D);\nseen = [0] * n",
        "vector<pair<int, int>> p{{1, 20}, {-3.5, 4}, {50, 6}, {7, 80}};",
        # Tables with brackets, which are no code.
        "A = (1, 20)\nB = (-3.5, 4)\nC = (50, 6)\nD = (7, 80)",
        "bounds = [[0, 0], [a, b]]\nname,x,y\nA,1,20\nB,-3.5,4\nC,50,6\nD,7,80",
        "x,y\n[km],[km]\n1,20\n-3.5,4\n50,6\n7,80",
    ],
)
def test_pasted_points(text):
    assert read(text).cities.points.tolist() == POINTS


def test_a_pasted_matrix_is_a_matrix():
    for text in (
        "D=[0 5 9 4;5 0 3 7;9 3 0 6;4 7 6 0]",
        "D = [[np.inf, 5, 9, 4], [5, np.inf, 3, 7], [9, 3, np.inf, 6], [4, 7, 6, np.inf]]",
        "[[0 5 9\n  4]\n [5 0 3\n  7]\n [9 3 0\n  6]\n [4 7 6\n  0]]",
        "int d[4][4] = {0, 5, 9, 4,\n5, 0, 3, 7,\n9, 3, 0, 6,\n4, 7, 6, 0};",
    ):
        assert read(text).cities.length([0, 1, 2, 3]) == 18


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("p = [(1, 2),\n (3, 2*pi)]", "Line 2 has “2*pi”"),
        ("p = [(1, 2), (3, sqrt(2))]", "“sqrt”"),
        ("p = np.array([[1, 2], [3, 4]]) * 100", "“* 100”"),
        ("[[1 2]\n ...\n [3 4]]", "whole array"),
        ("p = [(1, 2),\n (3, 4),", "line 1 is not closed"),
        ("p = [(a, 2),\n (3, 4),\n (5, 6)]", "“a”"),
        ("p = shuffled([(1, 2), (3, 4),\n (5, 6), (7, 8)])", "shuffled"),
        ("x = [1, 2, 3]\ny = [4, 5]", "x 3, y 2"),
        ("p = [(1, 2),\n (3, 4),\n\n (5, None)]", "Line 4"),
    ],
)
def test_refusals(text, words):
    assert words in refusal(text)


def test_a_pair_on_each_line_keeps_its_header_and_names():
    assert read("New York = (1, 2)\nSan Jose = (3, 4)").cities.names == ("New York", "San Jose")
    assert read("lat, lon\n(1, 2)\n(3, 4)\n(5, 6)").cities.geographic
    assert read("p = {'W': (1, 2), 'X': (3, 4), 'Y': (5, 6)}").cities.names == ("W", "X", "Y")


def test_several_variables():
    text = "a = [1 2; 3 4]\nb = [5 6; 7 8]"
    assert "a, b" in refusal(text)
    assert read(text, sheet="b").cities.points.tolist() == [[5, 6], [7, 8]]
    assert "depot" in notes(read("depot = (0, 0)\nstops = [(1, 2), (3, 4)]"))
    assert read("names = ['A', 'B']\np = [(1, 2), (3, 4)]").cities.names == ("A", "B")

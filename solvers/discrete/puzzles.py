"""Binary problems worth opening, with whichever solver is chosen."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from solvers.arrays import Floats
from solvers.problems.binary.graphs import Colouring, MaxCut
from solvers.problems.binary.queens import Queens
from solvers.problems.binary.sudoku import Sudoku
from solvers.problems.kinds import Problem
from solvers.problems.samples import ASSIGNMENT, SUDOKU, sample
from solvers.text import Text


class Puzzle(NamedTuple):
    title: Text
    problem: Problem


def _rings(count: int, *radii: float) -> Floats:
    angles = 2 * np.pi * np.arange(count) / count
    return np.vstack([radius * np.column_stack([np.sin(angles), np.cos(angles)]) for radius in radii])


_PETERSEN: dict[str, Any] = {
    "vertices": 10,
    "edges": [edge for k in range(5) for edge in ((k, (k + 1) % 5), (k, k + 5), (k + 5, (k + 2) % 5 + 5))],
    "points": _rings(5, 1, 0.5),
}
_CLIQUE: dict[str, Any] = {"vertices": 4, "edges": list(combinations(range(4), 2)), "points": _rings(4, 1)}
_PETERSEN_TITLE, _WHEEL_TITLE = Text("The Petersen graph", "彼得森图"), Text("A wheel", "轮图")

# The Sudokus and the larger graphs were made by benchmarks/puzzles.py.
_QUICK = "009800032106500000008004000000000090051020007000741860097006000000109500000000600"
_SLOW = "180000000090600000030007029004200000009500030700080006000009000000030058021000000"
_FORTY = """
    0-3 0-16 0-25 0-31 0-33 0-37 1-13 1-16 1-24 1-26 2-8 2-20 2-22 2-24 2-35 2-36 3-7 3-24 3-34 4-20 4-25
    4-30 5-6 5-20 5-23 5-37 5-38 6-12 6-14 6-16 6-32 7-15 7-20 7-31 7-34 7-37 7-38 9-13 9-22 9-23 9-31
    9-33 9-34 10-20 10-21 10-22 10-35 10-37 10-38 11-28 11-37 12-20 12-22 12-31 13-19 13-30 14-37 14-38
    15-17 15-21 15-39 16-22 17-22 17-25 17-32 17-37 18-22 19-26 19-36 20-32 20-39 21-37 22-30 22-35 23-26
    23-29 23-35 24-30 24-33 25-28 25-34 25-35 25-38 26-34 26-37 27-28 29-38 30-31 34-38 35-37 35-38 36-37
"""
_TWELVE = "0-3 0-4 0-6 0-8 0-9 0-10 1-2 1-6 1-9 2-6 2-7 2-9 2-11 3-4 3-9 3-10 4-7 4-9 4-11 5-6 5-9 8-11"


def _edges(pairs: str) -> list[list[int]]:
    return [[int(vertex) for vertex in pair.split("-")] for pair in pairs.split()]


PUZZLES = {
    "sudoku": Puzzle(Text("A Sudoku", "一道数独"), SUDOKU),
    "sudoku-quick": Puzzle(Text("A quicker Sudoku", "较快的数独"), Sudoku(puzzle=_QUICK)),
    "sudoku-slow": Puzzle(Text("A slower Sudoku", "较慢的数独"), Sudoku(puzzle=_SLOW)),
    "colouring-wheel": Puzzle(_WHEEL_TITLE, sample("colouring")),
    "colouring-petersen": Puzzle(_PETERSEN_TITLE, Colouring(**_PETERSEN)),
    "colouring-forty": Puzzle(
        Text("Forty vertices, three colours", "四十个顶点，三种颜色"),
        Colouring.checked({"vertices": 40, "edges": _edges(_FORTY)}),
    ),
    "colouring-clique": Puzzle(Text("One colour too few", "少了一种颜色"), Colouring(**_CLIQUE)),
    "max-cut-twelve": Puzzle(
        Text("Twelve vertices that trap descent", "困住下降的十二个顶点"),
        MaxCut.checked({"vertices": 12, "edges": _edges(_TWELVE)}),
    ),
    "max-cut-wheel": Puzzle(_WHEEL_TITLE, sample("max-cut")),
    "max-cut-petersen": Puzzle(_PETERSEN_TITLE, MaxCut(**_PETERSEN)),
    "queens": Puzzle(Text("Eight queens", "八皇后"), Queens()),
    "queens-thirty": Puzzle(Text("Thirty queens", "三十皇后"), Queens(size=30)),
    "assignment": Puzzle(Text("Four workers, four jobs", "四名工人，四项工作"), ASSIGNMENT),
}

"""A problem of each kind: what a page opens on, and what kernels are precompiled with."""

from typing import Any

import numpy as np

from solvers.problems.binary.general import BinaryProblem
from solvers.problems.binary.graphs import Colouring, MaxCut
from solvers.problems.binary.queens import Queens
from solvers.problems.binary.sudoku import Sudoku
from solvers.problems.kinds import Problem
from solvers.problems.networks import Network, Patterns
from solvers.problems.presets import uniform

THREE_NEURONS = Network(weights=((0, 1, 2), (1, 0, 3), (2, 3, 0)), thresholds=(3, 3, 3), start=(1, 0, 1))

_DRAWINGS = """
    ##########  ##......##  ....######
    ##########  ###....###  ....######
    ....##....  .###..###.  ....##..##
    ....##....  ..######..  ....##..##
    ....##....  ...####...  ....##....
    ....##....  ...####...  ....##....
    ....##....  ..######..  .#####....
    ....##....  .###..###.  ######....
    ....##....  ###....###  ######....
    ....##....  ##......##  .####.....
"""
_ROWS = _DRAWINGS.translate(str.maketrans("#.", "10")).split()
_PICTURES = tuple("".join(_ROWS[first::3]) for first in range(3))
THREE_PICTURES = Patterns(side=10, stored=_PICTURES, cue=_PICTURES[1])

SUDOKU = Sudoku(puzzle="005000900009800023000000000780600009000030800050200600000080000000040350674050010")

_WHEEL: dict[str, Any] = {
    "vertices": 7,
    "edges": [(rim, other) for rim in range(6) for other in ((rim + 1) % 6, 6)],
}
_JOBS = np.arange(16).reshape(4, 4)
ASSIGNMENT = BinaryProblem.checked(
    {
        "neurons": _JOBS.shape,
        "cost": [[9, 2, 7, 8], [6, 4, 3, 7], [5, 8, 1, 8], [7, 6, 9, 4]],
        "rules": [
            {"name": f"{line} {number}", "neurons": neurons, "exactly": 1}
            for line, table in (("worker", _JOBS), ("job", _JOBS.T))
            for number, neurons in enumerate(table, 1)
        ],
    }
)


def sample(kind: str) -> Problem:
    others: dict[str, Problem] = {
        "network": THREE_NEURONS,
        "patterns": THREE_PICTURES,
        "queens": Queens(),
        "sudoku": SUDOKU,
        "colouring": Colouring(**_WHEEL),
        "max-cut": MaxCut(**_WHEEL),
        "binary": ASSIGNMENT,
    }
    return uniform(12) if kind == "cities" else others[kind]

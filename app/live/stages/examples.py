"""Runs that a page can open by name."""

import numpy as np

from solvers.discrete.examples import EXAMPLES
from solvers.discrete.puzzles import PUZZLES
from solvers.problems.cities import Cities
from solvers.registry import default_solver
from solvers.runs.run import Run, new_run
from solvers.text import InputError, Text

OPENING_SOLVER = "hopfield-learning"

NO_SUCH_EXAMPLE = Text("There is no example “{name}”.", "没有示例“{name}”。")

_X = [18, 18, 81, 31, 47, 14, 84, 4, 42, 95, 8, 97]
_Y = [50, 64, 69, 14, 70, 37, 40, 4, 31, 48, 21, 35]
_OPENING_CITIES = Cities(points=np.column_stack([_X, _Y]).astype(np.float64))
_OPENING_SEED = 403  # chosen with the map: a poor first tour, then two escapes from clear valleys


def example(name: str = "") -> Run:
    """Without a name, the one that Explore opens on."""
    if not name:
        return new_run(_OPENING_CITIES, OPENING_SOLVER, seed=_OPENING_SEED)
    if name in PUZZLES:
        return new_run(PUZZLES[name].problem, default_solver(PUZZLES[name].problem.kind))
    if name not in EXAMPLES:
        raise InputError(NO_SUCH_EXAMPLE(name=name))
    return new_run(EXAMPLES[name].problem, EXAMPLES[name].solver, EXAMPLES[name].settings)

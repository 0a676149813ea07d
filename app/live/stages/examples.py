"""Runs that a page can open by name."""

import numpy as np

from solvers.discrete.examples import EXAMPLES
from solvers.problems.cities import Cities
from solvers.runs.run import Run, new_run
from solvers.text import InputError, Text

OPENING_SOLVER = "hopfield-learning"

NO_SUCH_EXAMPLE = Text("There is no example “{name}”.", "没有示例“{name}”。")

_X = [3, 49, 19, 88, 53, 6, 88, 66, 27, 89, 33, 92]
_Y = [42, 13, 5, 27, 46, 24, 10, 51, 56, 71, 3, 55]
_OPENING_CITIES = Cities(points=np.column_stack([_X, _Y]).astype(np.float64))
_OPENING_SEED = 30  # chosen with the map: its first tour is poor, and each of the next three is shorter


def example(name: str = "") -> Run:
    """Without a name, the one that Explore opens on."""
    if not name:
        return new_run(_OPENING_CITIES, OPENING_SOLVER, seed=_OPENING_SEED)
    if name not in EXAMPLES:
        raise InputError(NO_SUCH_EXAMPLE(name=name))
    return new_run(EXAMPLES[name].problem, EXAMPLES[name].solver, EXAMPLES[name].settings)

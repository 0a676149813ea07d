"""Runs that a page can open by name."""

import numpy as np

from solvers.discrete.examples import EXAMPLES
from solvers.problems.cities import Cities
from solvers.run import Run, new_run
from solvers.text import InputError, Text

OPENING_SOLVER = "hopfield-learning"

NO_SUCH_EXAMPLE = Text("There is no example “{name}”.", "没有示例“{name}”。")

_X = [6, 36, 66, 96, 22, 52, 82, 2, 38, 100, 16, 68]
_Y = [10, 4, 12, 6, 32, 34, 36, 54, 58, 62, 78, 76]
_OPENING_CITIES = Cities(points=np.column_stack([_X, _Y]).astype(np.float64))
_OPENING_SEED = 5936  # chosen: each of its first three escapes crosses one ridge into a shorter tour


def example(name: str = "") -> Run:
    """Without a name, the one that Explore opens on."""
    if not name:
        return new_run(_OPENING_CITIES, OPENING_SOLVER, seed=_OPENING_SEED)
    if name not in EXAMPLES:
        raise InputError(NO_SUCH_EXAMPLE(name=name))
    return new_run(EXAMPLES[name].problem, EXAMPLES[name].solver, EXAMPLES[name].settings)

"""The paper's figure: what a run has come to after each learning step."""

import math
from collections.abc import Callable

import numpy as np

from solvers.arrays import Floats
from solvers.clock import MINIMUM, NEVER, STEP
from solvers.runs.reading import present_tour
from solvers.runs.result import Result
from solvers.runs.run import Run
from solvers.runs.solving import Budget, TimedRun

CLAIMED_STEPS = 23
# Shares of 100 starts on ten cities. Valid includes optimal.
PAPER_CLAIM = [
    {"learning_step": 0, "invalid": 0.23, "valid": 0.77, "optimal": 0.0},
    {"learning_step": CLAIMED_STEPS, "invalid": 0.0, "valid": 1.0, "optimal": 1.0},
]

_MOST_EVEN_STEPS = 50
_LOG_TICKS = (0, 1, 2, 5, 10, CLAIMED_STEPS, 50, 100, 200, 500, 1000)


def log_axis_ticks(learning_steps: int) -> list[int] | None:
    """The steps to mark on a logarithmic axis, or None where they are few enough to show evenly."""
    if learning_steps <= _MOST_EVEN_STEPS:
        return None
    return [step for step in _LOG_TICKS if step <= learning_steps]


def follow_minima(
    run: Run, budget: Budget, minima: int, between_slices: Callable[[], None]
) -> tuple[Result, Floats]:
    """The result, and at each minimum the lengths of the state's tour and of the best: infinite without one.

    A run that ends or uses up its budget keeps its last outcome.
    """
    timed, lengths = TimedRun(run, budget.time_limit, lambda *_: between_slices()), np.empty((2, minima))
    playhead = timed.playhead
    for minimum in range(minima):
        timed.advance({MINIMUM: minimum + 1, STEP: NEVER if budget.steps is None else budget.steps})
        tour = present_tour(playhead)
        lengths[0, minimum:] = math.inf if tour is None else playhead.solver.problem.length(tour)
        lengths[1, minimum:] = math.inf if (best := playhead.best_length) is None else best
        if playhead.count(MINIMUM) <= minimum:
            break
    return timed.result(), lengths

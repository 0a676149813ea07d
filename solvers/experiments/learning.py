"""The paper's figure and table: what a run has come to after each learning step."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import MINIMUM, NEVER, ROUND, STEP
from solvers.experiments.plan import LearningSteps
from solvers.hopfield.readout import tour_of
from solvers.landscape import HasLandscape
from solvers.playhead import Goal, Playhead
from solvers.problems.cities import Cities
from solvers.result import NOT_CITIES, Result
from solvers.run import Run
from solvers.solving import Budget, TimedRun
from solvers.text import InputError, Text
from solvers.validation import Model
from solvers.view import Matrix, Ring, Tour

# Shares of 100 starts on ten cities. Valid includes optimal.
PAPER_CLAIM = [
    {"learning_step": 0, "invalid": 0.23, "valid": 0.77, "optimal": 0.0},
    {"learning_step": 23, "invalid": 0.0, "valid": 1.0, "optimal": 1.0},
]

TOO_SLOW = Text(
    "This table takes more than {seconds} s. Choose fewer cities or learning steps, or another algorithm.",
    "这张表需要超过 {seconds} 秒。请减少城市或学习步数，或改用别的算法。",
)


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
        lengths[0, minimum:] = _length(playhead, _present_tour(playhead))
        lengths[1, minimum:] = _length(playhead, playhead.best_tour)
        if playhead.count(MINIMUM) <= minimum:
            break
    return timed.result(), lengths


class _TableRequest(Model):
    learning_steps: LearningSteps


def learning_table(run: Run, learning_steps: int, seconds: float = math.inf) -> list[dict[str, Any]]:
    """A row for each minimum of one run, or a refusal after `seconds`. Only a network has an `energy`."""
    if not isinstance(run.problem, Cities):
        raise InputError(NOT_CITIES())
    last = _TableRequest.checked({"learning_steps": learning_steps}).learning_steps
    timed, sweeps, rows = TimedRun(run, seconds), 0.0, []
    playhead = timed.playhead

    def advance(goal: Goal) -> None:
        timed.advance(goal)
        if not playhead.reached(goal):
            raise InputError(TOO_SLOW(seconds=seconds))

    for learning_step in range(last + 1):
        sweeps += _sweep_to(playhead, learning_step + 1, advance)
        rows.append({"learning_step": learning_step, **_row(playhead, sweeps)})
        if playhead.ended:
            break
    return rows


def _sweep_to(playhead: Playhead, minimum: int, advance: Callable[[Goal], None]) -> float:
    """Advance, and count the sweeps. A round of a single step is a change of weights, and no sweep."""
    swept, whole = 0, 1  # steps in all sweeps, and in the longest: the last may be cut short
    while not playhead.reached({MINIMUM: minimum}):
        before = playhead.step
        advance({MINIMUM: minimum, ROUND: playhead.count(ROUND) + 1})
        if (steps := playhead.step - before) > 1:
            swept, whole = swept + steps, max(whole, steps)
    return swept / whole


def _row(playhead: Playhead, sweeps: float) -> dict[str, Any]:
    solver, tour = playhead.solver, _present_tour(playhead)
    view = solver.observe(playhead.state, None)
    neurons = next((layer.values.size for layer in view.layers if isinstance(layer, Matrix)), None)
    energy = view.levels.get(solver.charts[0].series[0], math.nan) if neurons else math.nan
    return {
        "steps": playhead.step,
        "updates": neurons and round(sweeps * neurons),
        "energy": float(energy) if math.isfinite(energy) else None,
        "length": None if tour is None else _length(playhead, tour),
        "route": None if tour is None else tour.tolist(),
    }


def _present_tour(playhead: Playhead) -> Ints | None:
    """What the state itself spells. A ring spells nothing until it is read, so its best reading stands in."""
    solver: Any = playhead.solver
    if issubclass(type(solver), HasLandscape):  # far quicker than a whole view
        return tour_of(solver.neurons(playhead.state))
    layers = solver.observe(playhead.state, None).layers
    otherwise = playhead.best_tour if any(isinstance(layer, Ring) for layer in layers) else None
    return next((layer.order for layer in layers if isinstance(layer, Tour)), otherwise)


def _length(playhead: Playhead, tour: Ints | None) -> float:
    return math.inf if tour is None else float(playhead.solver.problem.length(tour))

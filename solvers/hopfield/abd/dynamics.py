"""Learning as published: at each equilibrium, move A, B and D up the gradient of e, and descend again.

A ← A + p·∂e/∂A        B ← B + q·∂e/∂B        D ← D + r·∂e/∂D
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Bools, Floats, Record
from solvers.hopfield.engines.sigmoid.energy import Measures, cost
from solvers.hopfield.engines.sigmoid.neurons import Weights
from solvers.hopfield.readout import FIRING
from solvers.kernel import kernel

# What the last step left the network doing. SAME_VALLEY and OUT are equilibria within a learning step.
DESCENDING, STUCK, LIFTED, ESCAPING, SAME_VALLEY, OUT, RESTORED = range(7)


class AbdProgress(Record):
    stage: int
    learning_steps: int  # begun so far
    repeats: int  # increments in this learning step
    escapes: int
    unmoved: int  # whether the last learning step failed to leave its valley
    rise: float  # of e, at the last increment


class AbdRule(NamedTuple):
    rate: float  # p = q = r
    learning_steps: int
    repeats: int  # the most increments in one learning step
    restores: bool


class Learning(NamedTuple):
    valley: Bools  # which neurons fired at the last minimum
    progress: AbdProgress


def new_learning(cities: int) -> Learning:
    return Learning(np.zeros((cities, cities), np.bool_), AbdProgress())


@kernel
def lift(weights: Weights, gradient: Measures, rate: float, progress: AbdProgress) -> None:
    before = cost(weights, gradient)
    weights.row += rate * gradient.row
    weights.column += rate * gradient.column
    weights.distance += rate * gradient.distance
    if progress.stage == STUCK:
        progress.learning_steps += 1
        progress.repeats = 0
    progress.repeats += 1
    progress.stage, progress.rise = LIFTED, cost(weights, gradient) - before


@kernel
def restore(weights: Weights, original: Weights, progress: AbdProgress) -> None:
    weights.row, weights.column, weights.distance = original.row, original.column, original.distance
    progress.stage = RESTORED


@kernel
def judge(y: Floats, learning: Learning, rule: AbdRule) -> int:
    """The stage that follows an equilibrium."""
    progress = learning.progress
    progress.unmoved = progress.stage == ESCAPING and not has_left(y, learning.valley)
    if progress.stage != ESCAPING:
        return STUCK
    if progress.unmoved:
        return SAME_VALLEY if progress.repeats < rule.repeats else STUCK
    progress.escapes += 1
    return OUT if rule.restores else STUCK


@kernel
def has_left(y: Floats, valley: Bools) -> bool:
    """Whether the firing pattern has changed."""
    for stop in range(len(y)):
        for city in range(len(y)):
            if (y[city, stop] >= FIRING) != valley[city, stop]:
                return True
    return False


@kernel
def remember_valley(y: Floats, valley: Bools) -> None:
    for stop in range(len(y)):
        for city in range(len(y)):
            valley[city, stop] = y[city, stop] >= FIRING

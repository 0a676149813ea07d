"""Learning as published: at each equilibrium, move A, B and D up the gradient of e, and descend again."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Bools, Floats, Ints, Record, new_record
from solvers.clock import MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.hopfield.engines.sigmoid.energy import Measures, Weights, cost, measure
from solvers.hopfield.plain.dynamics import COST, Descent, Setup, descend, levels, note_minimum
from solvers.hopfield.readout import FIRING
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.trace import Trace, just_sampled, record_each

# What the last step left the network doing. SAME_VALLEY and OUT are equilibria within a learning step.
DESCENDING, STUCK, LIFTED, ESCAPING, SAME_VALLEY, OUT, RESTORED = range(7)
_SLOW_LIFTS = 3  # playback lingers on the first few; later ones look the same

_PROGRESS = np.dtype(
    [
        ("stage", np.int64),
        ("learning_steps", np.int64),  # begun so far
        ("repeats", np.int64),  # increments in this learning step
        ("escapes", np.int64),
        ("unmoved", np.int64),  # whether the last learning step failed to leave its valley
        ("rise", np.float64),  # of e, at the last increment
    ]
)


class Rule(NamedTuple):
    rate: float  # p = q = r
    learning_steps: int
    repeats: int  # the most increments in one learning step
    restores: bool


class Learning(NamedTuple):
    valley: Bools  # which neurons fired at the last minimum
    progress: Record


def new_learning(cities: int) -> Learning:
    return Learning(np.zeros((cities, cities), np.bool_), new_record(_PROGRESS))


@kernel
def learn(
    descent: Descent, learning: Learning, setup: Setup, rule: Rule, best: Ints, clock: Clock, trace: Trace
) -> None:
    progress = learning.progress
    while running(clock):
        if progress.stage in (STUCK, SAME_VALLEY):
            _lift(descent, progress, setup, rule, clock, trace)
        elif progress.stage == OUT:
            _restore(descent, progress, setup, clock, trace)
        else:
            progress.stage = ESCAPING if progress.stage in (LIFTED, ESCAPING) else DESCENDING
            if descend(descent, setup, clock, trace):
                progress.stage = _judge(descent.network.y, learning, rule, clock)
            if progress.stage == STUCK:
                note_minimum(descent, setup, best, clock, trace)
                _remember_valley(descent.network.y, learning, rule, clock)


@kernel
def _lift(descent: Descent, progress: Record, setup: Setup, rule: Rule, clock: Clock, trace: Trace) -> None:
    weights, gradient = descent.weights, measure(setup.distances, descent.network.y)
    before = cost(weights, gradient)
    _chart_equilibrium(weights, setup, gradient, clock, trace)
    weights.row += rule.rate * gradient.row
    weights.column += rule.rate * gradient.column
    weights.distance += rule.rate * gradient.distance
    if progress.stage == STUCK:
        progress.learning_steps += 1
        progress.repeats = 0
        if progress.learning_steps <= _SLOW_LIFTS:
            tally(clock, MOMENT)
    progress.repeats += 1
    progress.stage, progress.rise = LIFTED, cost(weights, gradient) - before
    _count_change(descent, clock)
    record_each(trace, clock, levels(weights, setup, gradient), Role.LIFT.value)


@kernel
def _restore(descent: Descent, progress: Record, setup: Setup, clock: Clock, trace: Trace) -> None:
    weights, original = descent.weights, setup.original
    state = measure(setup.distances, descent.network.y)
    _chart_equilibrium(weights, setup, state, clock, trace)
    weights.row, weights.column, weights.distance = original.row, original.column, original.distance
    progress.stage = RESTORED
    tally(clock, MOMENT)
    _count_change(descent, clock)
    record_each(trace, clock, levels(weights, setup, state), Role.FADE.value)


@kernel
def _chart_equilibrium(weights: Weights, setup: Setup, state: Measures, clock: Clock, trace: Trace) -> None:
    """So that the change of weights that follows is all that is drawn in its colour."""
    if not just_sampled(trace, clock, COST):
        record_each(trace, clock, levels(weights, setup, state), Role.STATE.value)


@kernel
def _count_change(descent: Descent, clock: Clock) -> None:
    """A change of weights is a step of its own, also for someone who steps by sweeps."""
    descent.network.progress.city = -1
    tick(clock, len(descent.tour) ** 3)
    tally(clock, ROUND)


@kernel
def _judge(y: Floats, learning: Learning, rule: Rule, clock: Clock) -> int:
    """The stage that follows an equilibrium."""
    progress = learning.progress
    progress.unmoved = progress.stage == ESCAPING and not has_left(y, learning.valley)
    if progress.stage != ESCAPING:
        return STUCK
    if progress.unmoved:
        return SAME_VALLEY if progress.repeats < rule.repeats else STUCK
    progress.escapes += 1
    tally(clock, MOMENT)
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
def _remember_valley(y: Floats, learning: Learning, rule: Rule, clock: Clock) -> None:
    for stop in range(len(y)):
        for city in range(len(y)):
            learning.valley[city, stop] = y[city, stop] >= FIRING
    done = learning.progress.learning_steps
    if done < _SLOW_LIFTS:
        tally(clock, MOMENT)
    if rule.learning_steps == 0 or (done > 0 and done % rule.learning_steps == 0):
        rest(clock)

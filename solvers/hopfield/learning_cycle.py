"""Descend, get stuck, lift, escape: the learning network's loop, and the curves that it leaves."""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record, new_record
from solvers.clock import FINISHED, MINIMUM, MOMENT, ROUND, Clock, finish, rest, running, tally, tick
from solvers.hopfield.learning_energy import Coefficients, Neurons, energy, terms, update_column
from solvers.hopfield.learning_rule import (
    Lessons,
    Rule,
    decidedness,
    fade,
    forget,
    lift,
    remember,
    set_coefficients,
)
from solvers.hopfield.learning_terrain import Terrain
from solvers.hopfield.readout import score_neurons as harvest
from solvers.kernel import inner_kernel, inner_part, kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.trace import Trace, costly_sample_due, hurried, record, record_each, recording, sample_due

DESCEND, STUCK, LIFT, ESCAPE = range(4)

# The series. Those up to LEVELS have a value at every step, the others at valid minima.
ENERGY, ORIGINAL_ENERGY, DISTANCE_TERM, ROW_TERM, THRESHOLD_TERM, TEMPERATURE_TERM = range(6)
TEMPERATURE, ROW_WEIGHT, THRESHOLD_SPREAD, TOTAL_LIFT, LEVELS = range(6, 11)
LENGTH, BEST_LENGTH = range(LEVELS, LEVELS + 2)

_SETTLED = 0.02  # a cold sweep that moves no neuron by this much has reached a minimum
_COLD_SWEEPS = 50  # and a creep that lasts this long counts as one
_TAKING_SHAPE = 0.6  # the decidedness at which an escape has become the next descent
_COLUMNS_CHARTED = 30  # with more cities, the curves get a point a sweep

_PROGRESS = np.dtype(
    [
        ("phase", np.int64),
        ("stop", np.int64),  # the column to update next
        ("moved", np.float64),  # the largest change in this sweep
        ("busiest", np.int64),  # the column that made it; −1 before the first
        ("cold_sweeps", np.int64),
        ("decidedness", np.float64),  # after the last sweep
        ("length", np.float64),  # of the last minimum; infinite if it was no tour
        ("previous_length", np.float64),
        ("previous_best", np.float64),
        ("fruitless", np.int64),  # minima since the best tour was found
    ]
)


class Network(NamedTuple):
    """All that changes."""

    neurons: Neurons
    coefficients: Coefficients
    lessons: Lessons
    progress: Record
    scratch: Floats
    tour: Ints


class Setting(NamedTuple):
    """All that stands still."""

    space: Space
    terrain: Terrain
    rule: Rule
    original: Coefficients  # with nothing learned


def new_progress() -> Record:
    progress = new_record(_PROGRESS)
    progress["length"], progress["busiest"] = np.inf, -1
    return progress


@kernel
def run(
    network: Network, setting: Setting, rng: np.random.Generator, best: Ints, clock: Clock, trace: Trace
) -> None:
    """A step is one column's update, or one lift."""
    progress, n = network.progress, len(best)
    while running(clock):
        if progress.phase == STUCK:
            _lift(network, setting, rng, clock, trace)
            continue
        if progress.phase == LIFT:
            progress.phase = ESCAPE
        moved, work = update_column(network.coefficients, network.neurons, progress.stop, network.scratch)
        if moved > progress.moved:
            progress.moved, progress.busiest = moved, progress.stop
        progress.stop += 1
        tick(clock, work)
        if progress.stop == n:
            _end_sweep(network, setting, best, clock, trace, costly_sample_due(trace, clock, 4 * n * work))
        elif n <= _COLUMNS_CHARTED and not hurried(trace) and sample_due(trace, clock):
            _chart(network, setting, clock, trace, Role.STATE.value)


@inner_part
def _end_sweep(
    network: Network, setting: Setting, best: Ints, clock: Clock, trace: Trace, charted: bool
) -> None:
    progress = network.progress
    if charted:
        _chart(network, setting, clock, trace, Role.STATE.value)
    if progress.phase == ESCAPE:
        before, progress.decidedness = progress.decidedness, decidedness(network.neurons.y)
        if progress.decidedness > max(before, _TAKING_SHAPE):
            progress.phase = DESCEND
    if network.lessons.scalars.heat > 0:
        fade(network.lessons, network.coefficients, network.neurons, setting.terrain, setting.rule)
        if charted and not hurried(trace):
            _chart(network, setting, clock, trace, Role.FADE.value)
    elif progress.moved < _SETTLED or progress.cold_sweeps >= _COLD_SWEEPS:
        _get_stuck(network, setting, best, clock, trace)
    else:
        progress.cold_sweeps += 1
    progress.stop, progress.moved = 0, 0.0
    tally(clock, ROUND)


@inner_part
def _get_stuck(network: Network, setting: Setting, best: Ints, clock: Clock, trace: Trace) -> None:
    progress, y = network.progress, network.neurons.y
    progress.phase, progress.cold_sweeps = STUCK, 0
    progress.previous_length, progress.previous_best = progress.length, clock.best_length
    progress.length = harvest(y, setting.space, network.tour, best, clock)
    progress.fruitless = 0 if clock.best_length < progress.previous_best else progress.fruitless + 1
    tally(clock, MINIMUM)
    tally(clock, MOMENT)
    if recording(trace):
        _chart(network, setting, clock, trace, Role.STATE.value)
        record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)
    if np.isfinite(progress.length):
        remember(network.lessons, network.tour, progress.length)
        record(trace, clock, LENGTH, progress.length, Role.VALID.value)
    if setting.rule.rate == 0:
        finish(clock, FINISHED)
    elif progress.fruitless > 0 and progress.fruitless % setting.rule.patience == 0:
        rest(clock)


@inner_part
def _lift(network: Network, setting: Setting, rng: np.random.Generator, clock: Clock, trace: Trace) -> None:
    lessons, y, terrain, rule = network.lessons, network.neurons.y, setting.terrain, setting.rule
    tick(clock, 4 * y.size)
    forget(lessons, rule, rng)
    if recording(trace):  # so that the chart tells forgetting from lifting
        set_coefficients(network.coefficients, lessons, terrain, rule)
        _chart(network, setting, clock, trace, Role.FADE.value)
    lift(lessons, y, np.isfinite(network.progress.length), terrain, rule, rng)
    set_coefficients(network.coefficients, lessons, terrain, rule)
    network.progress.phase, network.progress.decidedness = LIFT, 1.0
    tally(clock, ROUND)
    tally(clock, MOMENT)
    if recording(trace):
        _chart(network, setting, clock, trace, Role.LIFT.value)


@kernel
def levels(
    coefficients: Coefficients, original: Coefficients, y: Floats, lifts: Floats, weight: float
) -> tuple[float, ...]:
    """The present value of each series up to LEVELS. `weight` is D."""
    n, total_lift, mean_row, mean, mean_square = len(y), 0.0, 0.0, 0.0, 0.0
    for city in range(n):
        mean_row += coefficients.rows[city] / n
        mean += coefficients.thresholds[city] / n
        mean_square += coefficients.thresholds[city] ** 2 / n
        for other in range(city):
            total_lift += lifts[city, other]
    distance, rows, thresholds, temperature = terms(coefficients, y)
    return (
        distance + rows + thresholds + temperature,
        energy(original, y),
        distance,
        rows,
        thresholds,
        temperature,
        coefficients.temperature[0],
        mean_row,
        math.sqrt(max(mean_square - mean**2, 0.0)),
        weight * total_lift,
    )


@inner_kernel
def _chart(network: Network, setting: Setting, clock: Clock, trace: Trace, role: int) -> None:
    y, lifts = network.neurons.y, network.lessons.lifts
    now = levels(network.coefficients, setting.original, y, lifts, setting.rule.distance)
    record_each(trace, clock, now, role)

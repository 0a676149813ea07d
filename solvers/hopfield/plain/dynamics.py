"""Descending to an equilibrium, and the curves drawn on the way."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record, new_record
from solvers.clock import MINIMUM, ROUND, STEP, WORK, Clock, running, tally, tick
from solvers.hopfield.engines.sigmoid.energy import (
    Measures,
    Weights,
    cost,
    energy_terms,
    free_energy,
    measure,
)
from solvers.hopfield.engines.sigmoid.sweep import Network, update_neurons
from solvers.hopfield.readout import score_neurons
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.trace import Trace, costly_sample_due, hurried, record, record_each, recording

# The series. Those before VALID are the entries of `levels`.
FREE_ENERGY, COST, ORIGINAL_COST, ROW_TERM, COLUMN_TERM, DISTANCE_TERM = range(6)
ROW_WEIGHT, COLUMN_WEIGHT, DISTANCE_WEIGHT, VALID, LENGTH, BEST_LENGTH = range(6, 12)

SETTLED = 1e-3  # at an equilibrium every |u − x| is below this many T
PATIENCE = 2000.0  # the longest descent, in sweeps × dt
_DETAILED_CITIES = 20  # a sample costs more than a sweep, so larger networks are sampled once a sweep
_DETAILED_STEPS = 4000


class Setup(NamedTuple):
    """What a run does not change."""

    space: Space
    distances: Floats
    original: Weights  # before any learning
    time_step: float


class Descent(NamedTuple):
    network: Network
    weights: Weights
    tour: Ints  # room to read a tour into
    timer: Record  # `sweeps` since the descent began


def new_descent(network: Network, weights: Weights) -> Descent:
    timer = new_record(np.dtype([("sweeps", np.int64)]))
    return Descent(network, weights.copy(), np.zeros(len(network.y), np.int64), timer)


@kernel
def descend(descent: Descent, setup: Setup, clock: Clock, trace: Trace) -> bool:
    """Update neurons until the clock halts or a sweep ends. Return whether that was at an equilibrium."""
    network, cities = descent.network, len(descent.tour)
    watched = recording(trace) and not hurried(trace)
    while running(clock):
        detailed = watched and cities <= _DETAILED_CITIES and clock.counts[STEP] < _DETAILED_STEPS
        most = 1 if detailed else _steps_left(clock, cities)
        count = update_neurons(network, descent.weights, setup.distances, setup.time_step, most)
        clock.counts[STEP] += count - 1
        tick(clock, count * cities)
        swept = network.progress.position == cities * cities
        if (swept or detailed) and costly_sample_due(trace, clock, 2 * cities**3):
            record_levels(descent, setup, clock, trace, Role.STATE.value)
        if swept:
            return _end_sweep(descent, setup, clock)
    return False


@inline_kernel
def _steps_left(clock: Clock, work_per_step: int) -> int:
    by_work = (clock.limits[WORK] - clock.counts[WORK] + work_per_step - 1) // work_per_step
    return int(min(clock.limits[STEP] - clock.counts[STEP], by_work))


@inline_kernel
def _end_sweep(descent: Descent, setup: Setup, clock: Clock) -> bool:
    progress, timer = descent.network.progress, descent.timer
    tally(clock, ROUND)
    timer.sweeps += 1
    still = progress.unrest < SETTLED * descent.weights.temperature
    settled = bool(still or timer.sweeps * setup.time_step >= PATIENCE)
    progress.position, progress.unrest = 0, 0.0
    if settled:
        timer.sweeps = 0
    return settled


@kernel
def note_minimum(descent: Descent, setup: Setup, best: Ints, clock: Clock, trace: Trace) -> None:
    """Count an equilibrium, and keep its tour if it spells the best so far."""
    tally(clock, MINIMUM)
    length = score_neurons(descent.network.y, setup.space, descent.tour, best, clock)
    if length < np.inf:
        record(trace, clock, VALID, length, Role.VALID.value)
        record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)


@kernel
def levels(weights: Weights, setup: Setup, state: Measures) -> tuple[float, ...]:
    row, column, distance = energy_terms(weights, state)
    return (
        free_energy(weights, state), cost(weights, state), cost(setup.original, state),
        row, column, distance,
        weights.row, weights.column, weights.distance,
    )  # fmt: skip


@kernel
def record_levels(descent: Descent, setup: Setup, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        state = measure(setup.distances, descent.network.y)
        record_each(trace, clock, levels(descent.weights, setup, state), role)

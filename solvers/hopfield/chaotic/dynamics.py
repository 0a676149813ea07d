"""Chen and Aihara's neurons. A fading self-feedback z keeps them chaotic, and then lets them settle.

x ← k·x + α·u − z·(y − I₀)        y = σ(x / ε)        and after each sweep z ← (1 − β)·z
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record, new_record
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.hopfield.engines.sigmoid.energy import (
    Weights,
    cost,
    energy_terms,
    input_terms,
    measure,
    travel_cost,
)
from solvers.hopfield.readout import score_neurons
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.trace import Trace, costly_sample_due, record, record_each, recording

# The series. Those before LENGTH are the entries of `levels`.
ENERGY, ROW_TERM, COLUMN_TERM, DISTANCE_TERM, FEEDBACK, LENGTH, BEST_LENGTH = range(7)
CHAOS, SETTLE, STILL = range(3)

DAMPING = 0.9  # k
STEEPNESS = 0.004  # ε
TARGET = 0.65  # I₀
HISTORY = 1024  # sweeps of one neuron's output
_FADED = 0.1 * STEEPNESS  # a z too weak to matter
_STILL = 1e-3  # no y moved further in a sweep,
_DECIDED = 0.1  # and every y is this near 0 or 1, as a share of the 1/n that an undecided neuron has
_PROGRESS = np.dtype(
    [
        ("phase", np.int64),
        ("position", np.int64),  # neurons updated in this sweep
        ("sweeps", np.int64),  # since the last random start
        ("feedback", np.float64),  # z
        ("unrest", np.float64),  # the largest change of a y in this sweep
        ("doubt", np.float64),  # the largest distance of a y from 0 or 1 in this sweep
        ("traced_city", np.int64),
        ("traced_stop", np.int64),
        ("traced", np.int64),  # entries of the history
    ]
)


class Setup(NamedTuple):
    """What a run does not change."""

    space: Space
    distances: Floats
    weights: Weights
    feedback: float  # z₀
    decay: float  # β
    input_gain: float  # α


class Chaos(NamedTuple):
    x: Floats
    y: Floats  # [city, stop], stored stop by stop
    row_sums: Floats
    column_sums: Floats
    progress: Record
    history: Floats  # rows of (sweep, the traced neuron's y, z)
    tour: Ints  # room to read a tour into


def new_chaos(cities: int) -> Chaos:
    x, y = (np.zeros((cities, cities), order="F") for _ in range(2))
    history, tour = np.zeros((HISTORY, 3)), np.arange(cities)
    return Chaos(x, y, np.zeros(cities), np.zeros(cities), new_record(_PROGRESS), history, tour)


@inline_kernel
def output(x: float) -> float:
    return 1 / (1 + math.exp(-x / STEEPNESS))


@inline_kernel
def set_neuron(chaos: Chaos, city: int, stop: int, x: float) -> float:
    """Return how much its output changed."""
    y = output(x)
    change: float = y - chaos.y[city, stop]
    chaos.x[city, stop], chaos.y[city, stop] = x, y
    chaos.row_sums[city] += change
    chaos.column_sums[stop] += change
    return change


@inline_kernel
def inputs(chaos: Chaos, setup: Setup, city: int, stop: int) -> tuple[float, float, float]:
    y, travel = chaos.y[city, stop], travel_cost(setup.distances, chaos.y, city, stop)
    return input_terms(setup.weights, chaos.row_sums[city] - y, chaos.column_sums[stop] - y, travel)


@inline_kernel
def pushes(chaos: Chaos, setup: Setup, city: int, stop: int) -> tuple[float, float, float]:
    """Memory, input and self-feedback, whose sum is the next x."""
    row, column, distance = inputs(chaos, setup, city, stop)
    return (
        DAMPING * chaos.x[city, stop],
        setup.input_gain * (row + column + distance),
        -chaos.progress.feedback * (chaos.y[city, stop] - TARGET),
    )


@kernel
def scatter(chaos: Chaos, setup: Setup, rng: np.random.Generator) -> None:
    """A random start: the only chance that there is in a run."""
    for stop in range(len(chaos.y)):
        for city in range(len(chaos.y)):
            set_neuron(chaos, city, stop, 2.5 * STEEPNESS * (2 * rng.random() - 1))
    progress = chaos.progress
    progress.phase, progress.feedback, progress.sweeps, progress.traced = CHAOS, setup.feedback, 0, 0


@kernel
def churn(
    chaos: Chaos, setup: Setup, rng: np.random.Generator, best: Ints, clock: Clock, trace: Trace
) -> None:
    progress, cities = chaos.progress, len(chaos.y)
    while running(clock):
        if progress.phase == STILL:
            scatter(chaos, setup, rng)
            tick(clock, cities**2)
            tally(clock, ROUND)
            record_levels(chaos, setup, clock, trace, Role.HEAT.value)
            continue
        city, stop = divmod(progress.position, cities)
        memory, drive, feedback = pushes(chaos, setup, city, stop)
        change = set_neuron(chaos, city, stop, memory + drive + feedback)
        progress.unrest = max(progress.unrest, abs(change))
        progress.doubt = max(progress.doubt, min(chaos.y[city, stop], 1 - chaos.y[city, stop]))
        progress.position += 1
        tick(clock, cities)
        if progress.position == cities**2:
            _end_sweep(chaos, setup, best, clock, trace)


@kernel
def _end_sweep(chaos: Chaos, setup: Setup, best: Ints, clock: Clock, trace: Trace) -> None:
    progress = chaos.progress
    tally(clock, ROUND)
    _remember(chaos)
    decided = progress.doubt < _DECIDED / len(chaos.y)
    still = progress.unrest < _STILL and (decided or progress.feedback < _FADED)
    progress.phase = CHAOS if progress.unrest > 0.1 and progress.feedback > _FADED else SETTLE
    progress.feedback *= 1 - setup.decay
    progress.sweeps += 1
    progress.position, progress.unrest, progress.doubt = 0, 0.0, 0.0
    ended = (still and not _feedback_can_flip(chaos, setup)) or progress.feedback < _FADED / 10
    if costly_sample_due(trace, clock, len(chaos.y) ** 3) or ended:
        record_levels(
            chaos, setup, clock, trace, Role.HEAT.value if progress.phase == CHAOS else Role.STATE.value
        )
    if ended:
        _come_to_rest(chaos, setup, best, clock, trace)


@kernel
def _feedback_can_flip(chaos: Chaos, setup: Setup) -> bool:
    """Outputs can be still while an x is on its way to the other side of 0."""
    for stop in range(len(chaos.y)):
        for city in range(len(chaos.y)):
            _, drive, feedback = pushes(chaos, setup, city, stop)
            if (drive + feedback) * chaos.x[city, stop] < 0:
                return True
    return False


@kernel
def _come_to_rest(chaos: Chaos, setup: Setup, best: Ints, clock: Clock, trace: Trace) -> None:
    chaos.progress.phase = STILL
    length = score_neurons(chaos.y, setup.space, chaos.tour, best, clock)
    tally(clock, MINIMUM)
    tally(clock, MOMENT)
    rest(clock)
    record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)


@kernel
def _remember(chaos: Chaos) -> None:
    """Add to the bifurcation trace. When it is full, two of every four go, so that a 2-cycle still shows."""
    progress, history = chaos.progress, chaos.history
    if progress.traced == HISTORY:
        progress.traced = HISTORY // 2
        for entry in range(progress.traced):
            for part in range(3):
                history[entry, part] = history[2 * entry - entry % 2, part]
    entry, y = history[progress.traced], chaos.y[progress.traced_city, progress.traced_stop]
    entry[0], entry[1], entry[2] = progress.sweeps, y, progress.feedback
    progress.traced += 1


@kernel
def levels(chaos: Chaos, setup: Setup) -> tuple[float, float, float, float, float]:
    state = measure(setup.distances, chaos.y)
    row, column, distance = energy_terms(setup.weights, state)
    return cost(setup.weights, state), row, column, distance, chaos.progress.feedback


@kernel
def record_levels(chaos: Chaos, setup: Setup, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(chaos, setup), role)

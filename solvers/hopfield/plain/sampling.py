"""The loop that descends, and the curves drawn on the way."""

from dataclasses import replace

import numpy as np

from solvers.arrays import Ints
from solvers.clock import FINISHED, MINIMUM, STEP, Clock, finish, running, tally
from solvers.hopfield.display import labels
from solvers.hopfield.engines.sigmoid.energy import Measures, cost, energy_terms, free_energy, measure
from solvers.hopfield.engines.sigmoid.neurons import Weights
from solvers.hopfield.plain.dynamics import Descent, DescentSetup, end_sweep, update
from solvers.hopfield.readout import score_neurons
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, costly_sample_due, hurried, just_sampled, record, record_each, recording

SERIES = SeriesList()  # those before VALID are the entries of `levels`
FREE_ENERGY = SERIES.declare(labels.FREE_ENERGY)
COST = SERIES.declare(replace(labels.COST, key="cost"))  # F is what these neurons descend
ORIGINAL_COST = SERIES.declare(
    Series(Text("e with the original weights", "原始权重下的 e"), Role.BASELINE, key="original_cost")
)
ROW_TERM, COLUMN_TERM, DISTANCE_TERM = map(SERIES.declare, labels.TERMS)
ROW_WEIGHT = SERIES.declare(Series(Text("row weight A", "行权重 A"), Role.ROW, key="row_weight"))
COLUMN_WEIGHT = SERIES.declare(Series(Text("column weight B", "列权重 B"), Role.COLUMN, key="column_weight"))
DISTANCE_WEIGHT = SERIES.declare(
    Series(Text("distance weight D", "距离权重 D"), Role.DISTANCE, key="distance_weight")
)
VALID = SERIES.declare(labels.VALID_TOUR)
LENGTH = SERIES.declare(Series(Text("valid minimum", "有效的极小点"), Role.STATE, "dots", key="length"))
BEST_LENGTH = SERIES.declare(labels.BEST_LENGTH)

_DETAILED_CITIES = 20  # a sample costs more than a sweep, so larger networks are sampled once a sweep
_DETAILED_STEPS = 4000


@kernel
def settle(descent: Descent, setup: DescentSetup, best: Ints, clock: Clock, trace: Trace) -> None:
    while running(clock):
        if descend(descent, setup, clock, trace):
            note_minimum(descent, setup, best, clock, trace)
            finish(clock, FINISHED)
            record_equilibrium(descent, setup, clock, trace)


@kernel
def descend(descent: Descent, setup: DescentSetup, clock: Clock, trace: Trace) -> bool:
    """Update neurons until the clock halts or a sweep ends. Return whether that was at an equilibrium."""
    cities, watched = len(descent.tour), recording(trace) and not hurried(trace)
    while running(clock):
        detailed = watched and cities <= _DETAILED_CITIES and clock.counts[STEP] < _DETAILED_STEPS
        swept = update(descent, setup, detailed, clock)
        if (swept or detailed) and costly_sample_due(trace, clock, 2 * cities**3):
            record_levels(descent, setup, clock, trace, Role.STATE.value)
        if swept:
            return end_sweep(descent, setup, clock)
    return False


@kernel
def note_minimum(descent: Descent, setup: DescentSetup, best: Ints, clock: Clock, trace: Trace) -> None:
    """Count an equilibrium, and keep its tour if it is the best so far."""
    tally(clock, MINIMUM)
    length = score_neurons(descent.network.y, setup.space, descent.tour, best, clock)
    if length < np.inf:
        record(trace, clock, VALID, length, Role.VALID.value)
        record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)


@kernel
def levels(weights: Weights, setup: DescentSetup, state: Measures) -> tuple[float, ...]:
    row, column, distance = energy_terms(weights, state)
    return (
        free_energy(weights, state), cost(weights, state), cost(setup.original, state),
        row, column, distance,
        weights.row, weights.column, weights.distance,
    )  # fmt: skip


@kernel
def record_levels(descent: Descent, setup: DescentSetup, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        state = measure(setup.distances, descent.network.y)
        record_each(trace, clock, levels(descent.weights, setup, state), role)


@kernel
def record_equilibrium(descent: Descent, setup: DescentSetup, clock: Clock, trace: Trace) -> None:
    """So that whatever follows it is all that is drawn in the next colour."""
    if not just_sampled(trace, clock, FREE_ENERGY):
        record_levels(descent, setup, clock, trace, Role.STATE.value)

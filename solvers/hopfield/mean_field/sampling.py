"""The loop that cools and reheats, and its curves."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.hopfield.display import labels
from solvers.hopfield.engines.potts import energy_terms
from solvers.hopfield.mean_field.dynamics import (
    FAILURES,
    FROZEN,
    Annealing,
    CoolingRule,
    cool,
    freeze,
    hold_rows,
    is_frozen,
    reheat,
    update,
)
from solvers.hopfield.readout import score_winners
from solvers.kernel import kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, costly_sample_due, hurried, just_sampled, record, record_each, recording

SERIES = SeriesList()  # those before LENGTH are the entries of `levels`
FREE_ENERGY = SERIES.declare(Series(Text("free energy F", "自由能 F")))
TEMPERATURE = SERIES.declare(labels.HEAT)
DECIDED, ROW_ERROR, FUZZY_LENGTH, LENGTH = (
    SERIES.declare(each)
    for each in (
        Series(Text("a column's strongest neuron, on average", "各列最强神经元的平均值"), Role.COLUMN),
        Series(Text("largest error of a row's sum", "行和的最大偏差"), Role.ROW),
        Series(Text("expected length, in mean distances", "期望长度（以平均距离计）"), Role.DISTANCE),
        Series(Text("frozen tour", "冻结的回路"), Role.STATE, "dots"),
    )
)
BEST_LENGTH = SERIES.declare(labels.BEST_LENGTH)


@kernel
def anneal(
    annealing: Annealing,
    rule: CoolingRule,
    space: Space,
    rng: np.random.Generator,
    best: Ints,
    clock: Clock,
    trace: Trace,
) -> None:
    progress = annealing.progress
    while running(clock):
        if progress.phase == FROZEN:
            reheat(annealing, rule, rng)
            tick(clock, progress.molten**3)
            tally(clock, ROUND)
            record_levels(annealing, clock, trace, Role.HEAT.value)
            continue
        work = update(annealing, rng)
        tick(clock, work)
        if progress.position == progress.molten and _end_sweep(annealing, rule, work, clock, trace):
            _note_frozen(annealing, space, best, clock, trace)


@kernel
def _end_sweep(annealing: Annealing, rule: CoolingRule, work: int, clock: Clock, trace: Trace) -> bool:
    """Return whether the neurons have frozen."""
    due = costly_sample_due(trace, clock, 3 * len(annealing.kept) * work)
    progress, charted = annealing.progress, due and not hurried(trace)
    tally(clock, ROUND)
    progress.position, progress.waited = 0, progress.waited + 1
    if charted:
        record_levels(annealing, clock, trace, Role.STATE.value)
    imbalance = hold_rows(annealing, rule)
    if charted:
        record_levels(annealing, clock, trace, Role.ROW.value)
    frozen = is_frozen(annealing, rule, imbalance)
    cooled = not frozen and cool(annealing, rule, imbalance)
    # In a hurry, one sample stands for many steps down in temperature, and takes their colour.
    if (charted and cooled) or ((due or frozen) and not just_sampled(trace, clock, FREE_ENERGY)):
        record_levels(annealing, clock, trace, Role.HEAT.value)
    return frozen


@kernel
def _note_frozen(annealing: Annealing, space: Space, best: Ints, clock: Clock, trace: Trace) -> None:
    to_beat = clock.best_length
    length = score_winners(
        annealing.neurons.y, annealing.neurons.winners, annealing.neurons.costs, space, best, clock
    )
    freeze(annealing, length)
    tally(clock, MINIMUM)
    if clock.best_length < to_beat:
        tally(clock, MOMENT)
    if length < np.inf or annealing.progress.failures >= FAILURES:
        rest(clock)
    record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)


@kernel
def levels(annealing: Annealing) -> tuple[float, float, float, float, float]:
    (y, row_sums, winners, _), decided, row_error = annealing.neurons, 0.0, 0.0
    for line in range(len(y)):
        decided += y[winners[line], line] / len(y)
        row_error = max(row_error, abs(row_sums[line] - 1))
    length, rows, thresholds, order = energy_terms(annealing.coefficients, annealing.neurons)
    return (
        length + rows + thresholds + order,
        annealing.coefficients.temperature[0],
        decided,
        row_error,
        length,
    )


@kernel
def record_levels(annealing: Annealing, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(annealing), role)

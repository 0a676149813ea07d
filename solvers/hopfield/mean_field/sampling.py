"""The loop that cools and reheats, and its curves."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.hopfield.display import labels
from solvers.hopfield.engines.potts import energy_terms
from solvers.hopfield.mean_field.dynamics import (
    FAILURES,
    FROZEN,
    CoolingRule,
    MeanFieldNetwork,
    balance_rows,
    cool,
    freeze,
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
FREE_ENERGY = SERIES.declare(Series(Text("free energy F", "自由能 F"), key="energy"))
TEMPERATURE = SERIES.declare(labels.HEAT)
DECIDED = SERIES.declare(
    Series(
        Text("a column's strongest neuron, on average", "各列最强神经元的平均值"), Role.COLUMN, key="decided"
    )
)
ROW_ERROR = SERIES.declare(
    Series(Text("largest error of a row's sum", "行和的最大偏差"), Role.ROW, key="row_error")
)
FUZZY_LENGTH = SERIES.declare(
    Series(
        Text("expected length, in mean distances", "期望长度（以平均距离计）"),
        Role.DISTANCE,
        key="expected_length",
    )
)
LENGTH = SERIES.declare(Series(Text("frozen tour", "冻结的回路"), Role.STATE, "dots", key="length"))
BEST_LENGTH = SERIES.declare(labels.BEST_LENGTH)


@kernel
def anneal(
    network: MeanFieldNetwork,
    rule: CoolingRule,
    space: Space,
    rng: np.random.Generator,
    best: Ints,
    clock: Clock,
    trace: Trace,
) -> None:
    progress = network.progress
    while running(clock):
        if progress.phase == FROZEN:
            reheat(network, rule, rng)
            tick(clock, progress.molten**3)
            tally(clock, ROUND)
            record_levels(network, clock, trace, Role.HEAT.value)
            continue
        work = update(network, rng)
        tick(clock, work)
        if progress.position == progress.molten and _end_sweep(network, rule, work, clock, trace):
            _note_frozen(network, space, best, clock, trace)


@kernel
def _end_sweep(network: MeanFieldNetwork, rule: CoolingRule, work: int, clock: Clock, trace: Trace) -> bool:
    """Return whether the neurons have frozen."""
    due = costly_sample_due(trace, clock, 3 * len(network.kept) * work)
    progress, charted = network.progress, due and not hurried(trace)
    tally(clock, ROUND)
    progress.position, progress.waited = 0, progress.waited + 1
    if charted:
        record_levels(network, clock, trace, Role.STATE.value)
    imbalance = balance_rows(network, rule)
    if charted:
        record_levels(network, clock, trace, Role.ROW.value)
    frozen = is_frozen(network, rule, imbalance)
    cooled = not frozen and cool(network, rule, imbalance)
    # In a hurry, one sample stands for many steps down in temperature, and takes their colour.
    if (charted and cooled) or ((due or frozen) and not just_sampled(trace, clock, FREE_ENERGY)):
        record_levels(network, clock, trace, Role.HEAT.value)
    return frozen


@kernel
def _note_frozen(network: MeanFieldNetwork, space: Space, best: Ints, clock: Clock, trace: Trace) -> None:
    to_beat = clock.best_length
    length = score_winners(
        network.neurons.y, network.neurons.winners, network.neurons.costs, space, best, clock
    )
    freeze(network, length)
    tally(clock, MINIMUM)
    if clock.best_length < to_beat:
        tally(clock, MOMENT)
    if length < np.inf or network.progress.failures >= FAILURES:
        rest(clock)
    record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)


@kernel
def levels(network: MeanFieldNetwork) -> tuple[float, float, float, float, float]:
    (y, row_sums, winners, _), decided, row_error = network.neurons, 0.0, 0.0
    for line in range(len(y)):
        decided += y[winners[line], line] / len(y)
        row_error = max(row_error, abs(row_sums[line] - 1))
    length, rows, thresholds, order = energy_terms(network.coefficients, network.neurons)
    free_energy = length + rows + thresholds + order
    return free_energy, network.coefficients.temperature[0], decided, row_error, length


@kernel
def record_levels(network: MeanFieldNetwork, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(network), role)

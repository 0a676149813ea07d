"""Learning: at a minimum, each coefficient of the Potts energy F goes up its own derivative.

    A[i]   += p·A[i]·ξ·∂F/∂A[i]                    at every minimum
    λ[i]   += η·A[i]·ξ·∂F/∂λ[i]                    at every minimum
    w[i,k] += q·min(A[i], A[k])·ξ·∂F/∂w[i,k]       at a tour; on a missing road, at every minimum

ξ is drawn from 0 to 2 for each increment, which breaks cycles. Every rate is in proportion to A, so each
city finds the scale of its own neighbourhood. At a new tour, older lifts and row weights first fade.
Learning never writes to a neuron, and knows no tour but the present one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Floats, Ints, Record
from solvers.hopfield.engines.potts import Coefficients, PottsNeurons, find_edge_uses, find_row_errors
from solvers.kernel import inner_kernel, kernel

# A missing road starts with the weight of the way round it. While it is below its own length it fades slowly.
SHORTFALL_FADING = 0.1
CEILING = 1000.0  # A stops growing at this many times the longest way
NEGLIGIBLE = 1e-12

EDGE, ROW, THRESHOLD = range(3)
_MOST_CHANGES = 160  # all that there can be up to 15 cities


class Change(Record):
    """after = before + rate · noise · slope"""

    kind: int
    city: int
    other: int
    before: float
    rate: float
    noise: float  # ξ
    slope: float
    after: float


class LearningRule(NamedTuple):
    edge_rate: float  # q
    row_rate: float  # p
    threshold_rate: float  # η
    fading: float  # ρ
    row_fading: float  # φ
    original: Coefficients  # with nothing learned
    distances: Floats  # the original weights, except that a missing road has its full length
    ceiling: float  # of A, which would grow for ever where no tour can hold


class Changes(NamedTuple):
    """The first changes of the last step, kept to be shown."""

    entries: NDArray[np.void]  # each a `Change`
    used: Ints  # of one number


def new_changes() -> Changes:
    return Changes(np.zeros(_MOST_CHANGES, np.asarray(Change()).dtype), np.zeros(1, np.int64))


@kernel
def lift_edges(
    learned: Coefficients, neurons: PottsNeurons, rule: LearningRule, rng: np.random.Generator, log: Changes
) -> None:
    uses = neurons.costs
    for i in range(len(uses)):
        find_edge_uses(neurons.y, i, uses)
        for k in range(i, len(uses)):
            if uses[k] > 0:
                _lift(learned, (i, k), uses[k], rule, rng, log)


@kernel
def lift_missing_roads(
    learned: Coefficients, neurons: PottsNeurons, rule: LearningRule, rng: np.random.Generator, log: Changes
) -> None:
    """Those between the winners of neighbouring stops. On a large map, tours alone find too few."""
    uses, winners = neurons.costs, neurons.winners
    for stop in range(len(winners)):
        i, k = winners[stop - 1], winners[stop]
        if learned.edges[i, k] < rule.distances[i, k]:
            find_edge_uses(neurons.y, i, uses)
            _lift(learned, (i, k), uses[k], rule, rng, log)


@inner_kernel
def _lift(
    learned: Coefficients,
    edge: tuple[int, int],
    use: float,
    rule: LearningRule,
    rng: np.random.Generator,
    log: Changes,
) -> None:
    w, a, (i, k) = learned.edges, learned.rows, edge
    rate = rule.edge_rate * min(a[i], a[k])
    w[i, k] = w[k, i] = _moved(log, (EDGE, i, k), w[i, k], rate, 2 * rng.random(), use)


@kernel
def raise_rows(
    learned: Coefficients, neurons: PottsNeurons, rule: LearningRule, rng: np.random.Generator, log: Changes
) -> None:
    a, thresholds, errors = learned.rows, learned.thresholds, neurons.costs
    find_row_errors(neurons, errors)
    for i in range(len(a)):
        if errors[i] > NEGLIGIBLE:
            rate, excess = rule.threshold_rate * a[i], neurons.row_sums[i] - 1
            thresholds[i] = _moved(log, (THRESHOLD, i, i), thresholds[i], rate, 2 * rng.random(), excess)
            rate = rule.row_rate * a[i] if a[i] < rule.ceiling else 0.0
            a[i] = _moved(log, (ROW, i, i), a[i], rate, 2 * rng.random(), errors[i])


@kernel
def fade(learned: Coefficients, rule: LearningRule, rng: np.random.Generator, log: Changes) -> None:
    """Lifts lose the share ρ. All row weights lose one share φ·ξ, now small and now large."""
    w, a, noise = learned.edges, learned.rows, 2 * rng.random()
    for i in range(len(w)):
        for k in range(i, len(w)):
            lift, share = w[i, k] - rule.distances[i, k], rule.fading
            if lift < 0:
                lift, share = w[i, k] - rule.original.edges[i, k], SHORTFALL_FADING
            if lift > NEGLIGIBLE:
                w[i, k] = w[k, i] = _moved(log, (EDGE, i, k), w[i, k], share, 1.0, -lift)
    for i in range(len(w)):
        a[i] = _moved(log, (ROW, i, i), a[i], rule.row_fading, noise, rule.original.rows[i] - a[i])


@inner_kernel
def _moved(
    log: Changes, which: tuple[int, int, int], before: float, rate: float, noise: float, slope: float
) -> float:
    after = before + rate * noise * slope
    if after != before and log.used[0] < len(log.entries):
        entry = log.entries[log.used[0]]
        entry.kind, entry.city, entry.other = which
        entry.before, entry.rate, entry.noise, entry.slope = before, rate, noise, slope
        entry.after = after
        log.used[0] += 1
    return after

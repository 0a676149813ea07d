"""At a minimum, coefficients go up their own derivatives of E, and old lessons fade.

    where a rule is broken:    A += p·ξ·f(S − k)        λ += η·ξ·(S − k)
    where none is:             θ = θ/2 + r·ξ·(y − ½)

Each ξ is random, with a mean of 1. The rate r is in each neuron's own scale. The other two are in the cost's
usual one plus A, so that a weight soon reaches the largest cost, but A counts only up to that.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats
from solvers.hopfield.engines.binary.sparse import SparseNetwork, SparseWiring, change_rule, fault, refresh
from solvers.hopfield.engines.subset import include, take
from solvers.kernel import fast_kernel, inner_kernel

KEPT_THRESHOLD = 0.5
NOISES = 4096  # more than there are neurons, so that a step can take its ξ from anywhere in one table


class Rule(NamedTuple):
    penalty_rate: float
    multiplier_rate: float
    threshold_rate: float
    fading: float
    penalty: float  # A₀
    has_cost: bool
    patience: int


@inner_kernel
def lift_rules(
    net: SparseNetwork, wiring: SparseWiring, rule: Rule, notes: Floats, rng: np.random.Generator
) -> int:
    """Returns the work done. A row of `notes` gets a rule, and its A and λ before, each with its size."""
    broken, rise, work, row = net.broken, 0.0, 0, 0
    for place in range(broken.size[0] - 1, -1, -1):
        index = broken.items[place]
        excess, slope = net.excesses[index], fault(net.excesses[index], wiring.at_most[index])
        if not slope:
            take(broken, place)
            continue
        size = wiring.unit + min(net.penalties[index], wiring.largest)
        one, other = 2 * rng.random() * size, 2 * rng.random() * size
        if row < len(notes):
            note = notes[row]
            note[0], note[1], note[2], note[3], note[4] = (
                index,
                net.penalties[index],
                one,
                net.multipliers[index],
                other,
            )
        multiplier = 0.0 if wiring.at_most[index] else rule.multiplier_rate * other * excess
        change, told = change_rule(net, wiring, index, 0, rule.penalty_rate * one * slope, multiplier)
        rise, work, row = rise + change, work + told + 1, row + 1
    net.totals.change, net.totals.energy = rise, net.totals.energy + rise
    return work


@inner_kernel
def shift_thresholds(net: SparseNetwork, wiring: SparseWiring, rate: float, noises: Floats) -> int:
    change = _shift(net.thresholds, net.fields, net.spins, wiring.scales, rate, noises)
    for neuron in range(len(net.spins)):
        if net.fields[neuron] * net.spins[neuron] < -wiring.tie:
            include(net.unstable, neuron)
    net.totals.change, net.totals.energy = change, net.totals.energy + change
    return 1 + len(net.spins) // 2


@fast_kernel
def _shift(
    thresholds: Floats, fields: Floats, spins: np.ndarray, scales: Floats, rate: float, noises: Floats
) -> float:
    change = 0.0
    for neuron in range(len(spins)):
        slope = spins[neuron] / 2
        more = rate * noises[neuron] * scales[neuron] * slope - (1 - KEPT_THRESHOLD) * thresholds[neuron]
        thresholds[neuron] += more
        fields[neuron] -= more
        change += more * slope
    return change


@inner_kernel
def fade(net: SparseNetwork, wiring: SparseWiring, rule: Rule, share: float, thresholds_too: bool) -> int:
    """Each A goes this share of the way back to A₀. Returns the work done."""
    before = net.totals.energy
    for index in range(len(net.penalties)):
        net.penalties[index] += share * (rule.penalty - net.penalties[index])
    for neuron in range(len(net.thresholds) * thresholds_too):
        net.thresholds[neuron] = 0.0
    work = refresh(net, wiring)
    net.totals.change = net.totals.energy - before
    return work

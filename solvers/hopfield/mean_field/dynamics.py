"""Cooling Potts neurons until they freeze, then melting all or part of the tour and cooling again.

The engine's row weight is A[i] = T + a·s[i], and its threshold is a multiplier λ[i] plus A[i]/2.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record
from solvers.hopfield.engines.potts import (
    Coefficients,
    Competitors,
    PottsNeurons,
    find_costs,
    new_neurons,
    normalise,
    update_column,
)
from solvers.kernel import inline_kernel, inner_kernel, kernel

COOL, FROZEN, REHEAT = range(3)
FAILURES = 10  # in a row, before the solver's own rule gives up

_BALANCED = 0.1  # T falls once every row sum is this near 1,
_LONGEST_WAIT = 5  # or after this many sweeps
_FROZEN = 0.8  # every column's winner is this strong
_COLDEST = 0.02  # times the least spacing: a cooling that gets here has failed
_WHOLE_COOLINGS = 6  # stretches seldom mend a tour's outline, so they start from the best of several
_SHORTEST_STRETCH = 12
_STRICTER = 1.5  # after each failure in a row
_EMPTY_ROW = 0.05  # bounds ln R
_BALANCING, _PRESSING, _HARDENING = 0.7, 0.3, 0.1


class CoolingProgress(Record):
    phase: int
    molten: int  # so many cities compete for as many stops
    position: int  # columns updated in this sweep
    stop: int  # updated last; -1 if none since an edit or a reheating
    waited: int  # sweeps at this temperature
    failures: int
    fruitless: int  # coolings since the kept tour got shorter
    coolings: int  # since the kept tour was last given up
    kept_length: float = np.inf


class CoolingRule(NamedTuple):
    spacing: Floats  # how far apart cities are round each city
    cooling: float
    heat: float
    row_weight: float  # a
    patience: int


class MeanFieldNetwork(NamedTuple):
    neurons: PottsNeurons
    coefficients: Coefficients
    multipliers: Floats  # λ
    penalty_scales: Floats  # s
    competitors: Competitors  # the molten cities first
    stops: Ints  # the molten ones first
    kept: Ints  # the shortest tour since the last fresh start
    progress: CoolingProgress


def new_network(distances: Floats) -> MeanFieldNetwork:
    n, progress = len(distances), CoolingProgress()
    coefficients = Coefficients(distances, np.zeros(n), np.zeros(n), np.zeros(1))
    competitors, stops, kept = Competitors(np.arange(n), np.zeros((n, n))), np.arange(n), np.arange(n)
    return MeanFieldNetwork(
        new_neurons(n), coefficients, np.zeros(n), np.zeros(n), competitors, stops, kept, progress
    )


@inner_kernel
def _molten(network: MeanFieldNetwork) -> Competitors:
    return Competitors(network.competitors.cities[: network.progress.molten], network.competitors.edges)


@inline_kernel
def update(network: MeanFieldNetwork, rng: np.random.Generator) -> int:
    """Update a column, and return the work. In turn, the columns would push every fault ahead of them."""
    stops, progress, here = network.stops, network.progress, network.progress.position
    drawn = here + int(rng.random() * (progress.molten - here))
    stops[here], stops[drawn] = stops[drawn], stops[here]
    progress.phase, progress.stop, progress.position = COOL, stops[here], here + 1
    return update_column(network.coefficients, network.neurons, _molten(network), stops[here])[1]


@kernel
def set_rows(network: MeanFieldNetwork, rule: CoolingRule) -> None:
    """The part of A that follows T holds a hot row together without deciding it."""
    _, rows, thresholds, temperature = network.coefficients
    for city in range(len(rows)):
        rows[city] = temperature[0] + rule.row_weight * network.penalty_scales[city]
        thresholds[city] = network.multipliers[city] + rows[city] / 2


@kernel
def balance_rows(network: MeanFieldNetwork, rule: CoolingRule) -> float:
    """Make a city dearer if it is used more than once, cheaper if less. Return the largest |R − 1|."""
    multipliers, penalty_scales, worst = network.multipliers, network.penalty_scales, 0.0
    temperature = network.coefficients.temperature[0]
    for city in _molten(network).cities:
        excess = network.neurons.row_sums[city] - 1
        multipliers[city] += _BALANCING * temperature * math.log(max(1 + excess, _EMPTY_ROW))
        multipliers[city] += _PRESSING * rule.row_weight * penalty_scales[city] * excess
        penalty_scales[city] *= 1 + _HARDENING * min(excess**2, 1.0) / (1 + penalty_scales[city])
        worst = max(worst, abs(excess))
    set_rows(network, rule)
    return worst


@kernel
def is_frozen(network: MeanFieldNetwork, rule: CoolingRule, imbalance: float) -> bool:
    """Whether every stop has decided, or it is too cold for one to."""
    neurons, weakest, finest = network.neurons, 1.0, np.inf
    for place, city in enumerate(_molten(network).cities):
        stop = network.stops[place]
        weakest, finest = (
            min(weakest, neurons.y[neurons.winners[stop], stop]),
            min(finest, rule.spacing[city]),
        )
    decided = imbalance < 1 - _FROZEN and weakest >= _FROZEN
    return bool(decided or network.coefficients.temperature[0] <= _COLDEST * finest)


@kernel
def cool(network: MeanFieldNetwork, rule: CoolingRule, imbalance: float) -> bool:
    """Lower T if the rows allow it, and say whether they did."""
    if imbalance >= _BALANCED and network.progress.waited < _LONGEST_WAIT:
        return False
    network.coefficients.temperature[0] *= 1 - rule.cooling
    network.progress.waited = 0
    set_rows(network, rule)
    return True


@kernel
def freeze(network: MeanFieldNetwork, length: float) -> None:
    progress = network.progress
    progress.phase, progress.fruitless = FROZEN, progress.fruitless + 1
    progress.failures = 0 if length < np.inf else progress.failures + 1
    if length < progress.kept_length * (1 - 1e-12):
        progress.kept_length, progress.fruitless = length, 0
        for stop, city in enumerate(network.neurons.winners):
            network.kept[stop] = city


@kernel
def reheat(network: MeanFieldNetwork, rule: CoolingRule, rng: np.random.Generator) -> None:
    """Melt everything, or a random stretch of the kept tour. Start afresh once that stops helping."""
    y, progress, count = network.neurons.y, network.progress, len(network.kept)
    if progress.fruitless >= rule.patience or count <= _SHORTEST_STRETCH:
        progress.kept_length, progress.fruitless, progress.coolings = np.inf, 0, 0
    first, progress.molten = int(rng.random() * count), count
    progress.coolings += 1
    if progress.kept_length < np.inf and progress.coolings > _WHOLE_COOLINGS:
        progress.molten = int(_SHORTEST_STRETCH * (count / _SHORTEST_STRETCH) ** (rng.random() ** 2))
    for place in range(count):
        stop = (first + place) % count
        network.stops[place], network.competitors.cities[place] = stop, network.kept[stop]
        for city in range(count):
            y[city, stop] = city == network.kept[stop]
    _melt(network, rule, rng)
    reset_rows(network, rule, _STRICTER ** min(progress.failures, FAILURES))
    progress.phase, progress.stop, progress.position, progress.waited = REHEAT, -1, 0, 0


@kernel
def _melt(network: MeanFieldNetwork, rule: CoolingRule, rng: np.random.Generator) -> None:
    """Blur each molten city over all the molten stops, at a temperature that suits how far apart they are.

    The blur is one wave with a random crest. From white noise the tour would circle the map several times.
    """
    cities, spread = _molten(network).cities, 0.0
    for city in cities:
        crest = rng.random()
        spread += rule.spacing[city]
        for place, other in enumerate(cities):
            wave = math.cos(2 * math.pi * (place / len(cities) - crest))
            network.neurons.y[city, network.stops[place]] = 2 + wave
            spread += network.coefficients.edges[city, other]
    normalise(network.neurons)
    network.coefficients.temperature[0] = rule.heat * spread / len(cities) ** 2


@kernel
def reset_rows(network: MeanFieldNetwork, rule: CoolingRule, strictness: float) -> None:
    """Prepare the molten cities. Each multiplier cancels its city's mean travel, so none starts ahead."""
    neurons, coefficients, competitors = network.neurons, network.coefficients, _molten(network)
    for place, city in enumerate(competitors.cities):
        network.penalty_scales[city], network.multipliers[city] = strictness * rule.spacing[city], 0.0
        coefficients.rows[city] = coefficients.thresholds[city] = 0.0  # so that a cost is travel alone
        for other in range(len(neurons.y)):
            competitors.edges[other, place] = coefficients.edges[city, other]
    for stop in network.stops[: len(competitors.cities)]:
        find_costs(coefficients, neurons, competitors, stop)
        for place, city in enumerate(competitors.cities):
            network.multipliers[city] -= neurons.y[city, stop] * neurons.costs[place]
    set_rows(network, rule)

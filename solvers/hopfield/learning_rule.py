"""How the network learns: a lift at each minimum, and fading after each sweep while it is warm.

    w[i,k] = D·(edge + lift − discount + mean discount)
    A[i]   = A·scale·(1 + strictness) + 0.8·heat
    T      = T₀ + heat

Lifts, strictness, heat and thresholds each go up the gradient of F, so they raise the ground under the state.
Learning never writes to a neuron.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record, new_record
from solvers.hopfield.learning_energy import Coefficients, Neurons
from solvers.hopfield.learning_terrain import Terrain
from solvers.kernel import fast_kernel, inner_kernel, inner_part, kernel

# The start, in melting points. Strict rows make the first minimum a valid tour, though seldom a short one.
_FIRST_HEAT = 0.22
_FIRST_STRICTNESS = 6.0

_LIFT = 0.7  # a typical lift, as a share of the edge's burden
_LIFT_SPREAD = 0.7  # of its logarithm
_LONG_EDGE_BIAS = 1.5
_LEAST_HEAT = 0.12  # enough to shift a city or two
# The most, in melting points. Only a long tour can wind twice round the map, which takes this much to undo.
_MOST_HEAT, _MOST_HEAT_PER_CITY = 2.5, 1 / 16
_STRICTNESS_AFTER_FAULT = 0.3
_STRICTNESS_KEPT, _STRICTEST_KEPT = 0.6, 2.0
_FAVOURITE_LIFETIME = 300  # valid minima

_ROW_WEIGHT_PER_HEAT = 0.8  # a warm city would otherwise spread over many stops
_THRESHOLD_RATE_PER_T, _THRESHOLD_RATE_PER_A = 1.5, 0.45
_STRICTNESS_RATE = 0.3
_UNBALANCED, _UNBALANCED_COOLING = 0.45, 0.3
_DECIDED = 0.88
_NEGLIGIBLE = 1e-9


class Rule(NamedTuple):
    """The solver's parameters, as a kernel reads them."""

    distance: float
    temperature: float
    rate: float
    rows: float
    warming: float
    cooling: float
    fading: float
    memory: float
    patience: int


class Lessons(NamedTuple):
    """What has been learned. With the thresholds, the coefficients follow from it."""

    lifts: Floats  # of each edge
    strictness: Floats  # of each row
    lifted: Ints  # the two edges of the last lift, as pairs of cities; −1 where there was none
    favourite: Ints  # a good minimum met lately, whose edges get the discount
    scalars: Record


_SCALARS = np.dtype(
    [
        ("depth", np.float64),  # of the last lift, from 0 for a nudge to 1 for a fresh start
        ("heat", np.float64),
        ("discount", np.float64),
        ("favourite_length", np.float64),
        ("favourite_age", np.int64),
    ]
)


def first_lessons(terrain: Terrain) -> Lessons:
    n, scalars = len(terrain.edges), new_record(_SCALARS)
    scalars["heat"], scalars["favourite_length"] = _FIRST_HEAT * terrain.melting_point, np.inf
    strictness = np.full(n, _FIRST_STRICTNESS * terrain.melting_point)
    return Lessons(np.zeros((n, n)), strictness, np.full((2, 2), -1), np.arange(n), scalars)


@inner_kernel
def remember(lessons: Lessons, tour: Ints, length: float) -> None:
    """A valid minimum becomes the favourite if it is shorter, or if the old one has long led nowhere."""
    scalars = lessons.scalars
    scalars.favourite_age += 1
    if length < scalars.favourite_length * (1 - _NEGLIGIBLE) or scalars.favourite_age > _FAVOURITE_LIFETIME:
        scalars.favourite_length, scalars.favourite_age = length, 0
        for stop in range(len(tour)):
            lessons.favourite[stop] = tour[stop]


@inner_kernel
def forget(lessons: Lessons, rule: Rule, rng: np.random.Generator) -> None:
    """Before a lift: older lessons fade, and the deeper the lift will be, the less the favourite counts."""
    lifts, strictness = lessons.lifts, lessons.strictness
    for city in range(len(lifts)):
        strictness[city] = _faded(min(strictness[city], _STRICTEST_KEPT), _STRICTNESS_KEPT)
        for other in range(len(lifts)):
            lifts[city, other] = _faded(lifts[city, other], 1 - rule.fading)
    lessons.scalars.depth = rng.random()
    lessons.scalars.discount = 3 * rule.memory * (1 - lessons.scalars.depth) ** 2


@inner_kernel
def _faded(lesson: float, kept: float) -> float:
    return lesson * kept if lesson > _NEGLIGIBLE else 0.0


@inner_kernel
def lift(
    lessons: Lessons, y: Floats, valid: bool, terrain: Terrain, rule: Rule, rng: np.random.Generator
) -> None:
    """Raise the valley of a minimum. Sizes are drawn afresh each time, since valleys come in all depths."""
    _choose_edges(lessons.lifted, y, terrain, rng)
    size = rule.rate * _LIFT * math.exp(_LIFT_SPREAD * rng.standard_normal())
    for city, other in lessons.lifted:
        if city >= 0:
            lessons.lifts[city, other] += size * _burden(terrain, city, other)
            lessons.lifts[other, city] = lessons.lifts[city, other]
    if not valid:
        for city in range(len(y)):
            lessons.strictness[city] += rule.rate * _STRICTNESS_AFTER_FAULT
    most = min(_MOST_HEAT, _MOST_HEAT_PER_CITY * len(y)) * terrain.melting_point
    heat = _LEAST_HEAT * (most / _LEAST_HEAT) ** lessons.scalars.depth
    lessons.scalars.heat = rule.rate * rule.warming * heat


@inner_part
def _choose_edges(chosen: Ints, y: Floats, terrain: Terrain, rng: np.random.Generator) -> None:
    """Draw two edges between the winners of neighbouring stops, long ones more often."""
    chosen[0, 0] = chosen[0, 1] = chosen[1, 0] = chosen[1, 1] = -1
    first = second = 0.0
    other = _winner(y, len(y) - 1)
    for stop in range(len(y)):
        city = _winner(y, stop)
        if city != other:
            claim = _burden(terrain, city, other) ** _LONG_EDGE_BIAS * rng.standard_exponential()
            if claim > first:
                chosen[1, 0], chosen[1, 1], second = chosen[0, 0], chosen[0, 1], first
                chosen[0, 0], chosen[0, 1], first = other, city, claim
            elif claim > second:
                chosen[1, 0], chosen[1, 1], second = other, city, claim
        other = city


@inner_kernel
def _winner(y: Floats, stop: int) -> int:
    winner = 0
    for city in range(len(y)):
        if y[city, stop] > y[winner, stop]:
            winner = city
    return winner


@inner_kernel
def _burden(terrain: Terrain, city: int, other: int) -> float:
    """An edge's levelled length, but never nothing: the best edges must be open to learning too."""
    return float(max(terrain.edges[city, other], 0.0) + min(terrain.scales[city], terrain.scales[other]))


@inner_kernel
def fade(
    lessons: Lessons, coefficients: Coefficients, neurons: Neurons, terrain: Terrain, rule: Rule
) -> None:
    """After a warm sweep: each row learns from its sum, and some heat leaves."""
    temperature, imbalance = coefficients.temperature[0], 0.0
    for city in range(len(neurons.y)):
        excess = neurons.row_sums[city] - 1
        rate = _THRESHOLD_RATE_PER_T * temperature + _THRESHOLD_RATE_PER_A * coefficients.rows[city]
        coefficients.thresholds[city] += rate * excess
        lessons.strictness[city] += rule.rate * _STRICTNESS_RATE * min(excess**2, 1.0)
        imbalance = max(imbalance, abs(excess))
    if imbalance > _UNBALANCED:  # freezing now would lock a fault in
        lessons.scalars.heat *= 1 - _UNBALANCED_COOLING * rule.cooling
    elif decidedness(neurons.y) > _DECIDED:  # nothing is left to wait for
        lessons.scalars.heat /= 2
    else:
        lessons.scalars.heat *= 1 - rule.cooling
    if lessons.scalars.heat < rule.temperature / 2:
        lessons.scalars.heat = 0.0
    _set_rows_and_temperature(coefficients, lessons, terrain, rule)


@fast_kernel
def decidedness(y: Floats) -> float:
    """1 when every stop has chosen one city, 1/n when none prefers any."""
    total = 0.0
    for stop in range(len(y)):
        for city in range(len(y)):
            total += y[city, stop] ** 2
    return total / len(y)


@kernel
def set_coefficients(coefficients: Coefficients, lessons: Lessons, terrain: Terrain, rule: Rule) -> None:
    edges, n = coefficients.edges, len(terrain.edges)
    discount = lessons.scalars.discount if np.isfinite(lessons.scalars.favourite_length) else 0.0
    # Every weight pays the mean discount back. No neuron feels that, and the favourite's F does not sink.
    repaid = 0.0
    for stop in range(n):
        repaid += discount * _burden(terrain, lessons.favourite[stop - 1], lessons.favourite[stop]) / n
    for city in range(n):
        for other in range(n):
            learned = lessons.lifts[city, other] + repaid
            edges[city, other] = rule.distance * (terrain.edges[city, other] + learned)
    for stop in range(n):
        city, other = lessons.favourite[stop - 1], lessons.favourite[stop]
        edges[city, other] -= rule.distance * discount * _burden(terrain, city, other)
        edges[other, city] = edges[city, other]
    _set_rows_and_temperature(coefficients, lessons, terrain, rule)


@inner_kernel
def _set_rows_and_temperature(
    coefficients: Coefficients, lessons: Lessons, terrain: Terrain, rule: Rule
) -> None:
    heat = lessons.scalars.heat
    coefficients.temperature[0] = rule.temperature + heat
    for city in range(len(terrain.scales)):
        cold = rule.rows * terrain.scales[city] * (1 + lessons.strictness[city])
        coefficients.rows[city] = cold + _ROW_WEIGHT_PER_HEAT * heat

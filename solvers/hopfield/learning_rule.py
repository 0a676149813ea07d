"""How the network learns: a lift at each minimum, and fading after each sweep while it is warm.

    w[i,k] = D·(edge + lift − discount)         A[i] = A·scale·(1 + strictness) + 0.8·heat         T = T₀ + heat

Lifts, strictness and heat all go up the gradient of F, so they raise the valley under the state.
Learning never writes to a neuron.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record, new_record
from solvers.hopfield.learning_energy import Coefficients, Neurons
from solvers.hopfield.learning_terrain import Terrain
from solvers.hopfield.readout import FIRING
from solvers.kernel import fast_kernel, inline_kernel, kernel

EDGES_LIFTED = 2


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
    X: Floats


class Lessons(NamedTuple):
    """What has been learned. With the thresholds, the coefficients follow from it."""

    lifts: Floats  # of each edge
    strictness: Floats  # of each row
    lifted: Ints  # the edges of the last lift, as pairs of cities; −1 where there was none
    favourite: Ints  # a good tour met lately, whose edges get the discount
    scalars: Record


_SCALARS = np.dtype(
    [
        ("heat", np.float64),
        ("discount", np.float64),
        ("favourite_length", np.float64),
        ("favourite_age", np.int64),
    ]
)


def first_lessons(terrain: Terrain, rule: Rule) -> Lessons:
    """Strict rows make the first minimum a valid tour, though seldom a short one."""
    n, scalars = len(terrain.edges), new_record(_SCALARS)
    scalars["heat"], scalars["favourite_length"] = rule.X[0] * terrain.melting_point, np.inf
    strictness = np.full(n, rule.X[1] * terrain.melting_point)
    return Lessons(np.zeros((n, n)), strictness, np.full((EDGES_LIFTED, 2), -1), np.arange(n), scalars)


@kernel
def remember(lessons: Lessons, tour: Ints, length: float, rule: Rule) -> None:
    """A valid minimum becomes the favourite if it is shorter, or if the old one has long led nowhere."""
    scalars = lessons.scalars
    scalars.favourite_age += 1
    if length < scalars.favourite_length * (1 - 1e-12) or scalars.favourite_age > rule.X[2]:
        scalars.favourite_length, scalars.favourite_age = length, 0
        for stop in range(len(tour)):
            lessons.favourite[stop] = tour[stop]


@kernel
def lift(lessons: Lessons, y: Floats, terrain: Terrain, rule: Rule, rng: np.random.Generator) -> None:
    """Learn from a minimum. Sizes are drawn afresh each time, since valleys come in all depths."""
    n = len(y)
    for city in range(n):
        for other in range(n):
            faded = lessons.lifts[city, other] * (1 - rule.fading)
            lessons.lifts[city, other] = faded if faded > 1e-9 else 0.0
    _tighten_rows(lessons.strictness, y, rule)
    _choose_edges(lessons.lifted, y, terrain, rng, rule)
    size = rule.rate * rule.X[3] * math.exp(rule.X[4] * rng.standard_normal())
    for edge in range(EDGES_LIFTED):
        city, other = lessons.lifted[edge, 0], lessons.lifted[edge, 1]
        if city >= 0:
            lessons.lifts[city, other] += size * _burden(terrain, city, other, rule.X[5])
            lessons.lifts[other, city] = lessons.lifts[city, other]
    hottest = rule.X[6] * terrain.melting_point
    lessons.scalars.heat = rule.rate * rule.warming * hottest * (rule.X[7] / hottest) ** rng.random()
    lessons.scalars.discount = 2 * rule.memory * rng.random()


@kernel
def _tighten_rows(strictness: Floats, y: Floats, rule: Rule) -> None:
    """An invalid minimum tightens every row a little, and a broken row more."""
    n, broken = len(y), False
    for city in range(n):
        visits = 0
        for stop in range(n):
            visits += y[city, stop] >= FIRING
        strictness[city] *= 1 - rule.X[8]
        if visits != 1:
            strictness[city] += rule.rate * rule.X[9]
            broken = True
    for city in range(n):
        strictness[city] += rule.rate * rule.X[10] * broken


@kernel
def _choose_edges(chosen: Ints, y: Floats, terrain: Terrain, rng: np.random.Generator, rule: Rule) -> None:
    """Draw two edges between the winners of neighbouring stops, long ones more often."""
    chosen[0, 0] = chosen[0, 1] = chosen[1, 0] = chosen[1, 1] = -1
    first = second = 0.0
    other = _winner(y, len(y) - 1)
    for stop in range(len(y)):
        city = _winner(y, stop)
        if city != other:
            claim = _burden(terrain, city, other, rule.X[5]) ** rule.X[11] * rng.standard_exponential()
            if claim > first:
                chosen[1, 0], chosen[1, 1], second = chosen[0, 0], chosen[0, 1], first
                chosen[0, 0], chosen[0, 1], first = other, city, claim
            elif claim > second:
                chosen[1, 0], chosen[1, 1], second = other, city, claim
        other = city


@inline_kernel
def _winner(y: Floats, stop: int) -> int:
    winner = 0
    for city in range(len(y)):
        if y[city, stop] > y[winner, stop]:
            winner = city
    return winner


@inline_kernel
def _burden(terrain: Terrain, city: int, other: int, floor: float) -> float:
    """An edge's levelled length, but never nothing: the best edges must be open to learning too."""
    return float(
        max(terrain.edges[city, other], 0.0) + floor * min(terrain.scales[city], terrain.scales[other])
    )


@kernel
def fade(
    lessons: Lessons, coefficients: Coefficients, neurons: Neurons, terrain: Terrain, rule: Rule
) -> None:
    """After a warm sweep: thresholds push each row's sum toward 1, and some heat leaves."""
    temperature, imbalance = coefficients.temperature[0], 0.0
    for city in range(len(neurons.y)):
        excess = neurons.row_sums[city] - 1
        coefficients.thresholds[city] += (
            rule.X[12] * temperature + rule.X[13] * coefficients.rows[city]
        ) * excess
        imbalance = max(imbalance, abs(excess))
    if imbalance > rule.X[14]:  # freezing now would lock a fault in
        lessons.scalars.heat *= 1 - rule.cooling * rule.X[15]
    elif decidedness(neurons.y) > rule.X[16]:  # nothing is left to decide
        lessons.scalars.heat *= 0.5
    else:
        lessons.scalars.heat *= 1 - rule.cooling
    if lessons.scalars.heat < rule.X[17] * rule.temperature:
        lessons.scalars.heat = 0.0
    set_rows_and_temperature(coefficients, lessons, terrain, rule)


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
    for city in range(n):
        for other in range(n):
            edges[city, other] = rule.distance * (terrain.edges[city, other] + lessons.lifts[city, other])
    if np.isfinite(lessons.scalars.favourite_length):
        for stop in range(n):
            city, other = lessons.favourite[stop - 1], lessons.favourite[stop]
            edges[city, other] -= (
                rule.distance * lessons.scalars.discount * _burden(terrain, city, other, rule.X[18])
            )
            edges[other, city] = edges[city, other]
    set_rows_and_temperature(coefficients, lessons, terrain, rule)


@kernel
def set_rows_and_temperature(
    coefficients: Coefficients, lessons: Lessons, terrain: Terrain, rule: Rule
) -> None:
    heat = lessons.scalars.heat
    coefficients.temperature[0] = rule.temperature + heat
    for city in range(len(terrain.scales)):
        cold = rule.rows * terrain.scales[city] * (1 + lessons.strictness[city])
        coefficients.rows[city] = cold + rule.X[19] * heat

"""Potts neurons: the column update, the rows' multipliers, and the free energy that they share.

    F = L + Σ λ[i]·(R[i] − 1) + Σ A[i]/2·(R[i]² − Σ_j y[i,j]²) + T·Σ y·ln y

Each column sums to 1, and its softmax is the lowest F that the other columns allow.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record, new_record
from solvers.kernel import fast_kernel, inline_kernel, kernel

_SILENT = 12.0  # a neuron this many T dearer than its column's best is exactly 0, and later sums skip it
_NEIGHBOURHOOD = 5
_EMPTY_ROW = 0.05  # bounds ln R
_BALANCING, _PRESSING, _HARDENING = 0.7, 0.3, 0.1
_MELT = np.dtype([("size", np.int64), ("temperature", np.float64), ("row_weight", np.float64)])


class Terrain(NamedTuple):
    distances: Floats  # with a mean of 1
    spacing: Floats  # how far apart cities are round each city


def terrain_of(distances: Floats) -> Terrain:
    """Staying at a city costs a round trip to its nearest neighbour, or an outlier would fill two stops."""
    scaled = distances / (distances.mean() or 1.0)
    nearest = np.sort(scaled, axis=1)[:, 1 : _NEIGHBOURHOOD + 1]
    np.fill_diagonal(scaled, 2 * nearest[:, 0])
    spacing = nearest[:, -1] - nearest[:, 0]
    typical = np.median(spacing[spacing > 0]) if spacing.any() else 1 / len(scaled)
    return Terrain(scaled, np.maximum(spacing, 0.3 * typical))


class Field(NamedTuple):
    """The neurons, and the part of them that is molten: `melt.size` cities competing for as many stops."""

    y: Floats  # [city, stop], stored stop by stop
    row_sums: Floats
    multipliers: Floats  # λ
    firmness: Floats  # a row's own part of A
    melt: Record
    cities: Ints
    stops: Ints
    reach: Floats  # [any city, place in `cities`]: their distance, gathered so that sums run along memory
    costs: Floats  # room for one column


def new_field(cities: int, row_weight: float) -> Field:
    melt = new_record(_MELT)
    melt["size"], melt["row_weight"] = cities, row_weight
    y, reach = np.zeros((cities, cities), order="F"), np.zeros((cities, cities))
    row_sums, multipliers, firmness, costs = (np.zeros(cities) for _ in range(4))
    return Field(y, row_sums, multipliers, firmness, melt, np.arange(cities), np.arange(cities), reach, costs)


@inline_kernel
def row_penalty(melt: Record, firmness: float) -> float:
    """A. The part that follows T holds a hot row together without deciding it."""
    return float(melt["temperature"] + melt["row_weight"] * firmness)


@fast_kernel
def find_travel(field: Field, stop: int) -> int:
    """Set `costs` to each molten city's distance from the stops before and after. Return distances read."""
    y, costs, reach, size = field.y, field.costs, field.reach, field.melt.size
    before, after, work = (stop - 1) % len(y), (stop + 1) % len(y), 0
    for place in range(size):
        costs[place] = 0.0
    for other in range(len(y)):
        nearby = y[other, before] + y[other, after]
        if nearby > 0:
            work += size
            for place in range(size):
                costs[place] += nearby * reach[other, place]
    return work


@fast_kernel
def update_column(field: Field, stop: int) -> int:
    """y[·, stop] ← softmax(−cost / T). Return the distances read."""
    y, costs, row_sums, size = field.y, field.costs, field.row_sums, field.melt.size
    work, cheapest, total = find_travel(field, stop), np.inf, 0.0
    for place in range(size):
        city = field.cities[place]
        row_sums[city] -= y[city, stop]
        costs[place] += (
            field.multipliers[city] + row_penalty(field.melt, field.firmness[city]) * row_sums[city]
        )
        cheapest = min(cheapest, costs[place])
    for place in range(size):
        dearer = (costs[place] - cheapest) / field.melt.temperature
        costs[place] = math.exp(-dearer) if dearer < _SILENT else 0.0
        total += costs[place]
    for place in range(size):
        city = field.cities[place]
        y[city, stop] = costs[place] / total
        row_sums[city] += y[city, stop]
    return work


@kernel
def hold_rows(field: Field) -> float:
    """Make a city dearer if it is used more than once, cheaper if less. Return the largest |R − 1|."""
    melt, worst = field.melt, 0.0
    for city in field.cities[: melt.size]:
        excess = field.row_sums[city] - 1
        field.multipliers[city] += _BALANCING * melt.temperature * math.log(max(1 + excess, _EMPTY_ROW))
        field.multipliers[city] += _PRESSING * melt.row_weight * field.firmness[city] * excess
        field.firmness[city] *= 1 + _HARDENING * min(excess**2, 1.0) / (1 + field.firmness[city])
        worst = max(worst, abs(excess))
    return worst


@kernel
def reset_rows(field: Field, terrain: Terrain, strictness: float) -> None:
    """Prepare the molten cities. Each multiplier cancels its city's mean travel, so none starts ahead."""
    y, size = field.y, field.melt.size
    for place, city in enumerate(field.cities[:size]):
        field.firmness[city] = strictness * terrain.spacing[city]
        field.row_sums[city] = field.multipliers[city] = 0.0
        for other in range(len(y)):
            field.reach[other, place] = terrain.distances[city, other]
    for stop in field.stops[:size]:
        find_travel(field, stop)
        for place, city in enumerate(field.cities[:size]):
            field.row_sums[city] += y[city, stop]
            field.multipliers[city] -= y[city, stop] * field.costs[place]


@kernel
def free_energy(field: Field, length: float) -> float:
    energy = length
    for city in range(len(field.y)):
        squares = 0.0
        for value in field.y[city]:
            if value > 0:
                squares += value * value
                energy += field.melt.temperature * value * math.log(value)
        row_sum = field.row_sums[city]
        energy += field.multipliers[city] * (row_sum - 1)
        energy += row_penalty(field.melt, field.firmness[city]) / 2 * (row_sum**2 - squares)
    return energy


@inline_kernel
def winner(y: Floats, stop: int) -> int:
    strongest = 0
    for city in range(len(y)):
        if y[city, stop] > y[strongest, stop]:
            strongest = city
    return strongest

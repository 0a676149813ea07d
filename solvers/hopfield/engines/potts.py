"""Potts neurons: y[i,j] says "city i is at stop j", and the cities compete within each column.

Each column sums to 1. R[i] is a row's sum, and U[i,k] says how much the state uses the edge i–k.

    F = Σ w[i,k]·U[i,k] + Σ A[i]/2·((R[i]−1)² + Σ_j y·(1−y)) + Σ λ[i]·(R[i]−1) + T·Σ y·ln y

No neuron feeds itself, so the first three terms are linear in any one column, with the slope

    c[i] = Σ_k w[i,k]·(y[k,j−1] + y[k,j+1]) + A[i]·(R[i] − y[i,j] − ½) + λ[i]

The column that makes F lowest is y[i,j] ∝ exp(−c[i]/T). At T = 0 the cheapest city takes the stop.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import fast_kernel, inline_kernel, kernel

SILENT = 12.0  # a neuron this many T dearer than its column's cheapest is exactly 0, and sums skip it
_ROUNDING = 1e-13  # costs this close are a tie


class Coefficients(NamedTuple):
    edges: Floats  # w, symmetric
    rows: Floats  # A
    thresholds: Floats  # λ
    temperature: Floats  # T, as an array of one so that a kernel can change it


class PottsNeurons(NamedTuple):
    y: Floats  # stored stop by stop
    row_sums: Floats
    winners: Ints  # each stop's strongest city
    costs: Floats  # room for one column


class Competitors(NamedTuple):
    """The cities that compete for a stop: all of them, or those of a stretch of the tour."""

    cities: Ints
    edges: Floats  # w[any city, place in `cities`], gathered so that sums run along memory


def new_neurons(cities: int) -> PottsNeurons:
    y = np.zeros((cities, cities), order="F")
    return PottsNeurons(y, np.zeros(cities), np.zeros(cities, np.int64), np.zeros(cities))


@kernel
def normalise(neurons: PottsNeurons) -> None:
    """After y is written directly: make each column sum to 1, and work out the rest afresh."""
    y, row_sums, winners, _ = neurons
    for city in range(len(y)):
        row_sums[city] = 0.0
    for stop in range(len(y)):
        total, winners[stop] = 0.0, 0
        for city in range(len(y)):
            total += y[city, stop]
            winners[stop] = city if y[city, stop] > y[winners[stop], stop] else winners[stop]
        for city in range(len(y)):
            y[city, stop] /= total
            row_sums[city] += y[city, stop]


def set_neuron(neurons: PottsNeurons, city: int, stop: int, value: float) -> None:
    """Its competitors share the rest of the column as before, or evenly if all were silent."""
    others = np.arange(len(neurons.y)) != city
    shares = neurons.y[:, stop] * others if neurons.y[others, stop].any() else 1.0 * others
    neurons.y[:, stop] = np.where(others, (1 - value) * shares / shares.sum(), value)
    normalise(neurons)


@inline_kernel
def candidates(neurons: PottsNeurons, stop: int) -> tuple[int, int]:
    """A range that holds every city that is on at this stop: only the winner, once the stop has decided."""
    winner = neurons.winners[stop]
    return (winner, winner + 1) if neurons.y[winner, stop] == 1 else (0, len(neurons.y))


@inline_kernel
def row_cost(coefficients: Coefficients, city: int, elsewhere: float) -> float:
    return float(coefficients.rows[city] * (elsewhere - 0.5) + coefficients.thresholds[city])


@fast_kernel
def find_costs(coefficients: Coefficients, neurons: PottsNeurons, competitors: Competitors, stop: int) -> int:
    """Write c for each competitor into `costs`, and return the number of weights read."""
    (y, row_sums, _, costs), size, work = neurons, len(competitors.cities), 0
    for place, city in enumerate(competitors.cities):
        costs[place] = row_cost(coefficients, city, row_sums[city] - y[city, stop])
    before, after = (stop - 1) % len(y), (stop + 1) % len(y)
    for other in range(len(y)):
        nearby = y[other, before] + y[other, after]
        if nearby > 0:
            work += size
            for place in range(size):
                costs[place] += nearby * competitors.edges[other, place]
    return work


@fast_kernel
def update_column(
    coefficients: Coefficients, neurons: PottsNeurons, competitors: Competitors, stop: int
) -> tuple[float, int]:
    """Give a stop the column that makes F lowest. Return the largest change of a neuron, and the work."""
    (y, row_sums, winners, shares), temperature = neurons, coefficients.temperature[0]
    work, cheapest = find_costs(coefficients, neurons, competitors, stop), 0
    for place in range(len(competitors.cities)):
        cheapest = place if shares[place] < shares[cheapest] else cheapest
    lowest, reach, total, moved = shares[cheapest], SILENT * temperature, 0.0, 0.0
    for place in range(len(competitors.cities)):
        dearer = shares[place] - lowest
        shares[place] = math.exp(-dearer / temperature) if dearer < reach else place == cheapest
        total += shares[place]
    for place, city in enumerate(competitors.cities):
        output = shares[place] / total
        row_sums[city] += output - y[city, stop]
        moved = max(moved, abs(output - y[city, stop]))
        y[city, stop] = output
    winners[stop] = competitors.cities[cheapest]
    return moved, work


@fast_kernel
def keeps_its_city(coefficients: Coefficients, neurons: PottsNeurons, stop: int) -> bool:
    """At T = 0: whether this stop and its neighbours have decided, and no city is cheaper. A tie stays.

    That is so for most stops, and one pass tells it.
    """
    y, row_sums, winners, _ = neurons
    earlier, later = stop - 1 if stop else len(y) - 1, stop + 1 if stop + 1 < len(y) else 0
    before, here, after = winners[earlier], winners[stop], winners[later]
    if y[before, earlier] * y[here, stop] * y[after, later] < 1:
        return False
    coming, going = coefficients.edges[before], coefficients.edges[after]
    travel, row = coming[here] + going[here], row_cost(coefficients, here, row_sums[here] - 1)
    to_beat, cheaper = travel + row - _ROUNDING * (travel + abs(row)), 0
    for city in range(len(y)):
        cheaper += coming[city] + going[city] + row_cost(coefficients, city, row_sums[city]) < to_beat
    return cheaper == 0


@fast_kernel
def find_row_errors(neurons: PottsNeurons, errors: Floats) -> None:
    """Write ½·((R−1)² + Σ_j y·(1−y)), which is ∂F/∂A, for each city."""
    for city in range(len(errors)):
        errors[city] = (neurons.row_sums[city] - 1) ** 2 / 2
    for stop in range(len(errors)):
        first, end = candidates(neurons, stop)
        for city in range(first, end):
            errors[city] += neurons.y[city, stop] * (1 - neurons.y[city, stop]) / 2


@fast_kernel
def find_edge_uses(y: Floats, city: int, uses: Floats) -> None:
    """Write U, which is ∂F/∂w, for this city and each other: how much they stand at neighbouring stops."""
    for other in range(len(y)):
        uses[other] = 0.0
    for stop in range(len(y)):
        if y[city, stop] > 0:
            before, after = y[:, stop - 1], y[:, (stop + 1) % len(y)]
            for other in range(len(y)):
                uses[other] += y[city, stop] * (before[other] + after[other])
    uses[city] /= 2  # staying at a city was met from both ends


@fast_kernel
def energy_terms(coefficients: Coefficients, neurons: PottsNeurons) -> tuple[float, float, float, float]:
    """The four terms of F."""
    y, row_sums, a = neurons.y, neurons.row_sums, coefficients.rows
    distance = rows = thresholds = order = 0.0
    for stop in range(len(y)):
        onward = (stop + 1) % len(y)
        (first, end), (first_other, end_other) = candidates(neurons, stop), candidates(neurons, onward)
        for city in range(first, end):
            if y[city, stop] > 0:
                weights, following = coefficients.edges[city, first_other:end_other], y[first_other:, onward]
                for other in range(len(weights)):
                    distance += y[city, stop] * weights[other] * following[other]
                rows += a[city] * y[city, stop] * (1 - y[city, stop]) / 2
                order += y[city, stop] * math.log(y[city, stop])
    for city in range(len(y)):
        rows += a[city] * (row_sums[city] - 1) ** 2 / 2
        thresholds += coefficients.thresholds[city] * (row_sums[city] - 1)
    return distance, rows, thresholds, coefficients.temperature[0] * order


@kernel
def energy(coefficients: Coefficients, neurons: PottsNeurons) -> float:
    distance, rows, thresholds, temperature = energy_terms(coefficients, neurons)
    return distance + rows + thresholds + temperature

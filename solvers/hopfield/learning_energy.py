"""The learning network's energy, and the update that descends it.

y[i,j] says "city i is at stop j". Each column sums to 1; R[i] is a row's sum.

    F = Σ w[i,k]·y[i,j]·y[k,j+1]                        distance
      + Σ A[i]/2·((R[i]−1)² + Σ_j y·(1−y))              rows: each city once
      + Σ λ[i]·(R[i]−1)                                 thresholds
      + T·Σ y·ln(n·y)                                   temperature: the price of being decided

No neuron feeds itself, so the first three terms are linear in any one column, with slope

    c[i] = Σ_k w[i,k]·(y[k,j−1] + y[k,j+1]) + A[i]·(R[i] − y[i,j] − ½) + λ[i]

and the column that makes F lowest is y[i,j] ∝ exp(−c[i]/T).
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats
from solvers.kernel import fast_kernel, inline_kernel, kernel

# A neuron whose cost is this many T above its column's lowest is set to exactly 0. Most are,
# and an update reads the weights of the others only.
SILENT = 8.0


class Coefficients(NamedTuple):
    """Everything in F that is not a neuron: what learning may change."""

    edges: Floats  # w[i,k], symmetric
    rows: Floats  # A[i]
    thresholds: Floats  # λ[i]
    temperature: Floats  # T, as an array of one so that a kernel can change it


class Neurons(NamedTuple):
    y: Floats  # stored a column at a time
    row_sums: Floats
    column_order: Floats  # each column's Σ y·ln y


def new_neurons(y: Floats) -> Neurons:
    order = (y * np.log(np.where(y > 0, y, 1.0))).sum(axis=0)
    return Neurons(np.asfortranarray(y), y.sum(axis=1), order)


@kernel
def energy(coefficients: Coefficients, y: Floats) -> float:
    distance, rows, thresholds, temperature = terms(coefficients, y)
    return distance + rows + thresholds + temperature


@fast_kernel
def terms(coefficients: Coefficients, y: Floats) -> tuple[float, float, float, float]:
    """The four lines of F."""
    n = len(y)
    distance = rows = thresholds = order = 0.0
    for city in range(n):
        excess, doubt = -1.0, 0.0
        for stop in range(n):
            output = y[city, stop]
            if output > 0:
                excess += output
                doubt += output * (1 - output)
                order += output * math.log(n * output)
                onward = (stop + 1) % n
                for other in range(n):
                    distance += output * coefficients.edges[city, other] * y[other, onward]
        rows += coefficients.rows[city] / 2 * (excess**2 + doubt)
        thresholds += coefficients.thresholds[city] * excess
    return distance, rows, thresholds, coefficients.temperature[0] * order


@inline_kernel
def column_costs(coefficients: Coefficients, neurons: Neurons, stop: int, costs: Floats) -> int:
    """Write c[i] for this stop, and return how many cities' weights were read."""
    y, n = neurons.y, len(costs)
    for city in range(n):
        elsewhere = neurons.row_sums[city] - y[city, stop]
        costs[city] = coefficients.rows[city] * (elsewhere - 0.5) + coefficients.thresholds[city]
    before, after = stop - 1 if stop > 0 else n - 1, stop + 1 if stop < n - 1 else 0
    neighbours = 0
    for other in range(n):
        nearby = y[other, before] + y[other, after]
        if nearby > 0:
            neighbours += 1
            for city in range(n):
                costs[city] += nearby * coefficients.edges[other, city]
    return neighbours


@fast_kernel
def update_column(
    coefficients: Coefficients, neurons: Neurons, stop: int, scratch: Floats
) -> tuple[float, int]:
    """Let the cities compete for one stop. Return the largest change of a neuron, and the work done."""
    y, n, temperature = neurons.y, len(scratch), coefficients.temperature[0]
    work = n * (column_costs(coefficients, neurons, stop, scratch) + 4)

    lowest, present = scratch[0], temperature * neurons.column_order[stop]
    for city in range(n):
        lowest = min(lowest, scratch[city])
        present += y[city, stop] * scratch[city]
    total = mean_gap = 0.0
    for city in range(n):
        gap = (scratch[city] - lowest) / temperature
        scratch[city] = 0.0
        if gap < SILENT:
            scratch[city] = math.exp(-gap) if gap > 0 else 1.0
            total += scratch[city]
            mean_gap += scratch[city] * gap
    log_total = math.log(total)
    if lowest - temperature * log_total >= present:  # silencing must never cost more than the update gains
        return 0.0, work

    moved = 0.0
    for city in range(n):
        output = scratch[city] / total
        neurons.row_sums[city] += output - y[city, stop]
        moved = max(moved, abs(output - y[city, stop]))
        y[city, stop] = output
    neurons.column_order[stop] = -mean_gap / total - log_total
    return moved, work

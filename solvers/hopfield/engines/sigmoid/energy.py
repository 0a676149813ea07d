"""The energies e and F, for any state y."""

import math
from typing import NamedTuple

from solvers.arrays import Floats
from solvers.hopfield.engines.sigmoid.neurons import Terms, Weights
from solvers.kernel import fast_kernel, kernel


@fast_kernel
def fuzzy_length(y: Floats, distances: Floats) -> float:
    """L: the expected length if each stop drew its city from its column."""
    length = 0.0
    for stop in range(len(y)):
        for city in range(len(y)):
            if y[city, stop] > 0:
                travel = 0.0
                for other in range(len(y)):
                    travel += distances[city, other] * y[other, stop - 1]
                length += y[city, stop] * travel
    return length


class Measures(NamedTuple):
    """All that the energies need to know of a state. The first three are ∂e/∂A, ∂e/∂B and ∂e/∂D."""

    row: float  # ½ Σ (R − 1)²
    column: float  # ½ Σ (C − 1)²
    distance: float  # ½ L
    total: float  # Σ y
    squares: float  # Σ y²
    entropy: float  # −Σ y ln y + (1 − y) ln(1 − y)


@fast_kernel
def measure(distances: Floats, y: Floats) -> Measures:
    rows = columns = total = squares = entropy = 0.0
    for line in range(len(y)):
        row_sum = column_sum = 0.0
        for across in range(len(y)):
            value = y[across, line]
            row_sum += y[line, across]
            column_sum += value
            squares += value * value
            if 0 < value < 1:
                entropy -= value * math.log(value) + (1 - value) * math.log(1 - value)
        rows += (row_sum - 1) ** 2
        columns += (column_sum - 1) ** 2
        total += column_sum
    return Measures(rows / 2, columns / 2, fuzzy_length(y, distances) / 2, total, squares, entropy)


@kernel
def energy_terms(weights: Weights, state: Measures) -> Terms:
    return weights.row * state.row, weights.column * state.column, weights.distance * state.distance


@kernel
def cost(weights: Weights, state: Measures) -> float:
    """e, the paper's energy: two penalties and the length. Learning raises it."""
    row, column, distance = energy_terms(weights, state)
    return row + column + distance


@kernel
def free_energy(weights: Weights, state: Measures) -> float:
    """F, which no update can raise: e without self-connections, with the bias and the sigmoid's entropy."""
    penalties = weights.row + weights.column
    corrections = penalties * ((1 - weights.bias) * state.total - state.squares / 2)
    return float(cost(weights, state) + corrections - weights.temperature * state.entropy)


@kernel
def energies(weights: Weights, distances: Floats, y: Floats) -> tuple[float, float]:
    """e and F of any state, such as one between two minima."""
    state = measure(distances, y)
    return cost(weights, state), free_energy(weights, state)

"""Binary neurons y, the field z = Wy − θ that each one feels, and the energy E = −½·yᵀWy + θᵀy.

W is either written out, or implied by the TSP's grid, in which neuron `city · n + stop` is inhibited by its
row, its column and the cities at the two neighbouring stops.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from solvers.arrays import Floats, Ints
from solvers.kernel import inline_kernel, kernel

ROUNDING = 1e-14  # a sum this small beside its own terms is zero: 0.1 + 0.2 − 0.3 is a tie


class Wiring(NamedTuple):
    weights: Floats  # W; on the grid, what it costs two cities to be neighbours
    thresholds: Floats
    stops: int = 0  # of the grid; 0 if W is written out
    row: float = 0.0  # how strongly two neurons of one row inhibit each other
    column: float = 0.0


class BinaryNeurons(NamedTuple):
    """On the grid, three running totals spare a field from reading whole rows and columns."""

    y: Ints
    row_sums: Ints  # how often each city is visited
    column_sums: Ints  # how many cities each stop has
    city_sums: Ints  # of the cities' numbers at each stop: with one city there, that city


def written_out(weights: ArrayLike, thresholds: ArrayLike) -> Wiring:
    return Wiring(np.array(weights, np.float64, order="C"), np.array(thresholds, np.float64))


def new_neurons(values: ArrayLike, stops: int = 0) -> BinaryNeurons:
    y = np.array(values, np.int64).ravel()
    grid = y[: stops * stops].reshape(stops, stops)
    return BinaryNeurons(y, grid.sum(axis=1), grid.sum(axis=0), np.arange(stops) @ grid)


@inline_kernel
def flip(neurons: BinaryNeurons, neuron: int) -> None:
    change = 1 - 2 * neurons.y[neuron]
    neurons.y[neuron] += change
    if len(neurons.row_sums):
        city, stop = divmod(neuron, len(neurons.row_sums))
        neurons.row_sums[city] += change
        neurons.column_sums[stop] += change
        neurons.city_sums[stop] += change * city


@inline_kernel
def field(wiring: Wiring, neurons: BinaryNeurons, neuron: int) -> float:
    """z, which is exactly 0 at a tie."""
    z = -wiring.thresholds[neuron]
    size = abs(z)
    if wiring.stops:
        row, column, distance = inhibitions(wiring, neurons, neuron)
        z, size = z - row - column - distance, size + row + column + distance
    else:
        for other in range(len(neurons.y)):
            term = wiring.weights[neuron, other] * neurons.y[other]
            z, size = z + term, size + abs(term)
    return float(z) if abs(z) > ROUNDING * size else 0.0


@inline_kernel
def field_work(wiring: Wiring) -> int:
    """The weights that one field reads: on the grid a row's, a column's and two distances."""
    return 4 if wiring.stops else len(wiring.thresholds)


@inline_kernel
def inhibitions(wiring: Wiring, neurons: BinaryNeurons, neuron: int) -> tuple[float, float, float]:
    """What holds a neuron of the grid back: its row, its column, and the way to its neighbours."""
    city, stop = divmod(neuron, wiring.stops)
    before = stop - 1 if stop else wiring.stops - 1
    after = stop + 1 if stop + 1 < wiring.stops else 0
    return (
        wiring.row * (neurons.row_sums[city] - neurons.y[neuron]),
        wiring.column * (neurons.column_sums[stop] - neurons.y[neuron]),
        _way_to(wiring, neurons, city, before) + _way_to(wiring, neurons, city, after),
    )


@inline_kernel
def _way_to(wiring: Wiring, neurons: BinaryNeurons, city: int, stop: int) -> float:
    if neurons.column_sums[stop] <= 1:
        return float(neurons.column_sums[stop] * wiring.weights[city, neurons.city_sums[stop]])
    way = 0.0
    for other in range(wiring.stops):
        way += wiring.weights[city, other] * neurons.y[other * wiring.stops + stop]
    return way


@kernel
def energy(wiring: Wiring, neurons: BinaryNeurons) -> float:
    """E, which is ½·Σ y·(θ − z), since Wy = z + θ."""
    total = 0.0
    for neuron in range(len(neurons.y)):
        if neurons.y[neuron]:
            total += (wiring.thresholds[neuron] - field(wiring, neurons, neuron)) / 2
    return total

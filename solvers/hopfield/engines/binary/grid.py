"""The TSP on neurons that are either 0 or 1: its wiring, the energy's terms, and reading a tour."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import Clock
from solvers.hopfield.distances import detours
from solvers.hopfield.engines.binary.update import BinaryNetwork, new_network
from solvers.hopfield.engines.binary.wiring import BinaryNeurons, Wiring, inhibitions, new_neurons
from solvers.hopfield.readout import score_tour
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space


class GridSetup(NamedTuple):
    """What a run does not change."""

    wiring: Wiring
    space: Space


def new_grid(cities: Cities, row: float, column: float, distance: float, bias: float) -> GridSetup:
    """Detours count as shares of the longest, so that D means the same at any scale."""
    lengths = detours(cities.distances)
    shares = lengths / (lengths.max() or 1.0)
    thresholds = np.full(len(cities) ** 2, -(row + column) * bias)
    return GridSetup(Wiring(distance / 2 * shares, thresholds, len(cities), row, column), cities.space)


def random_network(grid: GridSetup, rng: np.random.Generator) -> BinaryNetwork:
    """About two neurons a row are on: far from a tour, yet not so far that the first falls dwarf the rest."""
    cities = grid.wiring.stops
    return new_network(new_neurons(rng.random(cities * cities) < 2 / cities, cities))


@kernel
def score_grid(neurons: BinaryNeurons, grid: GridSetup, best: Ints, clock: Clock) -> float:
    """`score_neurons` from the running totals, which is quick enough to follow every flip."""
    for line in range(len(best)):
        if neurons.row_sums[line] != 1 or neurons.column_sums[line] != 1:
            return np.inf
    return score_tour(neurons.city_sums, grid.space, best, clock)


@kernel
def grid_energy(neurons: BinaryNeurons, wiring: Wiring) -> tuple[float, float, float, float]:
    """The energy and its three terms. It is E + n·(A+B)·h, so a tour has only its distance term."""
    rows = columns = distance = 0.0
    surplus = -wiring.stops
    for line in range(wiring.stops):
        rows += wiring.row / 2 * (neurons.row_sums[line] - 1) ** 2
        columns += wiring.column / 2 * (neurons.column_sums[line] - 1) ** 2
        surplus += neurons.row_sums[line]
    for stop in range(wiring.stops):
        first = neurons.city_sums[stop] if neurons.column_sums[stop] <= 1 else 0
        for city in range(first, first + 1 if neurons.column_sums[stop] <= 1 else wiring.stops):
            neuron = city * wiring.stops + stop
            if neurons.y[neuron]:
                distance += inhibitions(wiring, neurons, neuron)[2] / 2  # each edge is met from both ends
    tilt = (wiring.row + wiring.column) / 2 + wiring.thresholds[0]  # 0 at h = ½
    return rows + columns + distance + tilt * surplus, rows, columns, distance


def mean_grid_energy(chances: Floats, wiring: Wiring) -> float:
    """The mean of `grid_energy` if each neuron is on with its own chance. It is the same formula for E."""
    rows, columns = chances.sum(axis=1), chances.sum(axis=0)
    spread = (chances * (1 - chances)).sum()
    penalties = wiring.row * (((rows - 1) ** 2).sum() + spread) + wiring.column * (
        ((columns - 1) ** 2).sum() + spread
    )
    distance = (chances * (wiring.weights @ np.roll(chances, 1, axis=1))).sum()
    tilt = (wiring.row + wiring.column) / 2 + wiring.thresholds[0]
    return float(penalties / 2 + distance + tilt * (rows.sum() - wiring.stops))

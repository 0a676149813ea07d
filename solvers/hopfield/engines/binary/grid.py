"""The TSP on neurons that are either 0 or 1: its wiring, the energy's terms, and reading a tour."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints
from solvers.clock import Clock
from solvers.hopfield.distances import detours
from solvers.hopfield.engines.binary.update import Machine, new_machine
from solvers.hopfield.engines.binary.wiring import Neurons, Wiring, inhibitions, new_neurons
from solvers.hopfield.readout import keep_if_shorter
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space, tour_length
from solvers.roles import Role
from solvers.trace import Trace, record, record_each, recording

# The series. Those before VALID are the entries of `levels`.
ENERGY, ROW_TERM, COLUMN_TERM, DISTANCE_TERM, VALID = range(5)


class Grid(NamedTuple):
    """What a run does not change."""

    wiring: Wiring
    space: Space


def new_grid(cities: Cities, row: float, column: float, distance: float, bias: float) -> Grid:
    """Detours count as shares of the longest, so that D means the same at any scale."""
    lengths = detours(cities.distances)
    shares = lengths / (lengths.max() or 1.0)
    thresholds = np.full(len(cities) ** 2, -(row + column) * bias)
    return Grid(Wiring(distance / 2 * shares, thresholds, len(cities), row, column), cities.space)


def random_machine(cities: int, rng: np.random.Generator) -> Machine:
    """About two neurons a row are on: far from a tour, yet not so far that the first falls dwarf the rest."""
    return new_machine(new_neurons(rng.random(cities * cities) < 2 / cities, cities))


@kernel
def harvest(neurons: Neurons, grid: Grid, tour: Ints, best: Ints, clock: Clock) -> float:
    """Read the neurons into `tour`, keep it if it is the best, and return its length: infinite if invalid."""
    for line in range(len(tour)):
        if neurons.visits[line] != 1 or neurons.guests[line] != 1:
            return np.inf
    for stop in range(len(tour)):
        tour[stop] = neurons.guest_sums[stop]
    length = tour_length(grid.space, tour)
    keep_if_shorter(tour, length, best, clock)
    return length


@kernel
def levels(neurons: Neurons, wiring: Wiring) -> tuple[float, float, float, float]:
    """The energy and its three terms. It is E + n·(A+B)·h, so a tour has only its distance term."""
    rows = columns = distance = 0.0
    surplus = -wiring.stops
    for line in range(wiring.stops):
        rows += wiring.row / 2 * (neurons.visits[line] - 1) ** 2
        columns += wiring.column / 2 * (neurons.guests[line] - 1) ** 2
        surplus += neurons.visits[line]
    for stop in range(wiring.stops):
        first = neurons.guest_sums[stop] if neurons.guests[stop] <= 1 else 0
        for city in range(first, first + 1 if neurons.guests[stop] <= 1 else wiring.stops):
            neuron = city * wiring.stops + stop
            if neurons.y[neuron]:
                distance += inhibitions(wiring, neurons, neuron)[2] / 2  # each edge is met from both ends
    tilt = (wiring.row + wiring.column) / 2 + wiring.thresholds[0]  # 0 at h = ½
    return rows + columns + distance + tilt * surplus, rows, columns, distance


@kernel
def record_levels(neurons: Neurons, wiring: Wiring, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(neurons, wiring), role)


@kernel
def record_tour(length: float, clock: Clock, trace: Trace) -> None:
    record(trace, clock, VALID, length, Role.VALID.value)

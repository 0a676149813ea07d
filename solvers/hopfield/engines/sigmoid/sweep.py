"""The continuous network, updated one neuron at a time.

A sweep visits the even stops, then the odd ones. Stops of one such group are never neighbours, so the
distance terms of the whole group come from one matrix product, made as the sweep enters it.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Record, new_record
from solvers.hopfield.engines.sigmoid.energy import Weights, input_terms
from solvers.kernel import fast_kernel, inline_kernel, kernel

_NEARLY_OFF = 1e-6  # a sigmoid never reaches 0 or 1
_PROGRESS = np.dtype(
    [
        ("position", np.int64),  # neurons updated in this sweep
        ("city", np.int64),  # of the neuron updated last; -1 before the first
        ("stop", np.int64),
        ("previous_x", np.float64),  # of that neuron
        ("unrest", np.float64),  # the largest |u − x| met in this sweep
        ("travel_is_known", np.int64),
    ]
)


class Network(NamedTuple):
    x: Floats
    y: Floats  # [city, stop], stored stop by stop
    row_sums: Floats
    column_sums: Floats
    neighbours: Floats  # [stop of the present group, city]: y at the stops before and after
    travel: Floats  # the same, multiplied by the distances
    progress: Record


def random_network(cities: int, temperature: float, rng: np.random.Generator) -> Network:
    y = np.asfortranarray(rng.uniform(_NEARLY_OFF, 1 - _NEARLY_OFF, (cities, cities)))
    progress = new_record(_PROGRESS)
    progress["city"] = -1
    neighbours, travel = np.zeros((2, cities // 2 + 3, cities))  # spare rows for `_multiply`
    x = temperature * np.log(y / (1 - y))
    return Network(x, y, y.sum(axis=1), y.sum(axis=0), neighbours, travel, progress)


def set_neuron(network: Network, city: int, stop: int, value: float, temperature: float) -> None:
    value = min(max(value, _NEARLY_OFF), 1 - _NEARLY_OFF)
    network.y[city, stop] = value
    network.x[city, stop] = temperature * math.log(value / (1 - value))
    network.row_sums[city], network.column_sums[stop] = network.y[city].sum(), network.y[:, stop].sum()
    network.progress["travel_is_known"] = False


@inline_kernel
def _group_at(position: int, cities: int) -> tuple[int, int, int]:
    """A group's first position in the sweep, its first stop, and how many stops it has."""
    half = cities // 2
    group = position // (half * cities)
    if group < 2:
        return group * half * cities, group, half
    return 2 * half * cities, cities - 1, 1  # an odd last stop is a neighbour of both groups


@kernel
def neuron_at(position: int, cities: int) -> tuple[int, int]:
    """The order of a sweep. It runs along diagonals, so that no update has to wait for the one before."""
    start, first_stop, stops = _group_at(position, cities)
    diagonal, slot = divmod(position - start, stops)
    return (diagonal + slot) % cities, first_stop + 2 * slot


@kernel
def _find_travel(network: Network, distances: Floats, first_stop: int, stops: int) -> None:
    y, cities = network.y, len(network.y)
    for slot in range(stops):
        before, after = (first_stop + 2 * slot - 1) % cities, (first_stop + 2 * slot + 1) % cities
        for city in range(cities):
            network.neighbours[slot, city] = y[city, before] + y[city, after]
    _multiply(network.neighbours, distances, network.travel, stops)


@fast_kernel
def _multiply(left: Floats, symmetric: Floats, product: Floats, rows: int) -> None:
    """A matrix product, four rows at a time so that each distance is read a quarter as often."""
    for row in range(0, rows, 4):
        for i in range(len(symmetric)):
            a = b = c = d = 0.0
            for k in range(len(symmetric)):
                a += symmetric[i, k] * left[row, k]
                b += symmetric[i, k] * left[row + 1, k]
                c += symmetric[i, k] * left[row + 2, k]
                d += symmetric[i, k] * left[row + 3, k]
            product[row, i], product[row + 1, i], product[row + 2, i], product[row + 3, i] = a, b, c, d


@kernel
def update_neurons(network: Network, weights: Weights, distances: Floats, time_step: float, most: int) -> int:
    """Update the next neurons, up to `most` or to the end of their group, and return how many."""
    x, y, row_sums, column_sums, _, travel, progress = network
    cities = len(y)
    start, first_stop, stops = _group_at(progress.position, cities)
    if progress.position == start or not progress.travel_is_known:
        _find_travel(network, distances, first_stop, stops)
    count = min(most, start + stops * cities - progress.position)
    diagonal, slot = divmod(progress.position - start, stops)
    gain, unrest, previous_x, city, stop = 1 / weights.temperature, progress.unrest, 0.0, 0, 0
    for _ in range(count):
        city = diagonal + slot if diagonal + slot < cities else diagonal + slot - cities
        stop = first_stop + 2 * slot
        i, j = np.uint64(city), np.uint64(stop)  # unsigned, to spare the tests for negative indices
        row_others, column_others, previous_x = row_sums[i] - y[i, j], column_sums[j] - y[i, j], x[i, j]
        row, column, distance = input_terms(weights, row_others, column_others, travel[np.uint64(slot), i])
        u = row + column + distance
        x[i, j] = moved = previous_x + time_step * (u - previous_x)
        y[i, j] = output = 1 / (1 + math.exp(-moved * gain))
        row_sums[i], column_sums[j] = row_others + output, column_others + output
        unrest = max(unrest, abs(u - previous_x))
        diagonal, slot = (diagonal, slot + 1) if slot + 1 < stops else (diagonal + 1, 0)
    progress.position += count
    progress.city, progress.stop, progress.previous_x = city, stop, previous_x
    progress.unrest, progress.travel_is_known = unrest, True
    return int(count)

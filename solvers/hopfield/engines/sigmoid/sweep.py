"""Hopfield and Tank's update, x ← x + dt·(u − x), of one neuron after another.

A sweep visits the even stops, then the odd ones. Stops of one such group are never neighbours, so the
distance terms of the whole group come from one matrix product, made as the sweep enters it.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Record
from solvers.hopfield.engines.sigmoid.neurons import SigmoidNetwork, Weights, input_terms, sigmoid
from solvers.kernel import fast_kernel, inline_kernel, kernel


class SweepProgress(Record):
    position: int  # neurons updated in this sweep
    sweeps: int  # since the last equilibrium or edit
    city: int = -1  # of the neuron updated last; −1 if anything else happened last
    stop: int
    previous_x: float  # of that neuron
    residual: float  # the largest |u − x| met in this sweep
    travel_is_known: int


class Sweep(NamedTuple):
    neighbours: Floats  # [stop of the present group, city]: y at the stops before and after
    travel: Floats  # the same, multiplied by the distances
    progress: SweepProgress


def new_sweep(cities: int) -> Sweep:
    neighbours, travel = np.zeros((2, cities // 2 + 3, cities))  # spare rows for `_multiply`
    return Sweep(neighbours, travel, SweepProgress())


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
def _find_travel(y: Floats, sweep: Sweep, distances: Floats, first_stop: int, stops: int) -> None:
    cities = len(y)
    for slot in range(stops):
        before, after = (first_stop + 2 * slot - 1) % cities, (first_stop + 2 * slot + 1) % cities
        for city in range(cities):
            sweep.neighbours[slot, city] = y[city, before] + y[city, after]
    _multiply(sweep.neighbours, distances, sweep.travel, stops)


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
def update_neurons(
    network: SigmoidNetwork, sweep: Sweep, weights: Weights, distances: Floats, time_step: float, most: int
) -> int:
    """Update the next neurons, up to `most` or to the end of their group, and return how many."""
    x, y, row_sums, column_sums = network
    cities, travel, progress = len(y), sweep.travel, sweep.progress
    start, first_stop, stops = _group_at(progress.position, cities)
    if progress.position == start or not progress.travel_is_known:
        _find_travel(y, sweep, distances, first_stop, stops)
    count = min(most, start + stops * cities - progress.position)
    diagonal, slot = divmod(progress.position - start, stops)
    gain, residual, previous_x, city, stop = 1 / weights.temperature, progress.residual, 0.0, 0, 0
    for _ in range(count):
        city = diagonal + slot if diagonal + slot < cities else diagonal + slot - cities
        stop = first_stop + 2 * slot
        i, j = np.uint64(city), np.uint64(stop)  # unsigned, to spare the tests for negative indices
        row_others, column_others, previous_x = row_sums[i] - y[i, j], column_sums[j] - y[i, j], x[i, j]
        row, column, distance = input_terms(weights, row_others, column_others, travel[np.uint64(slot), i])
        u = row + column + distance
        x[i, j] = moved = previous_x + time_step * (u - previous_x)
        y[i, j] = output = sigmoid(moved * gain)
        row_sums[i], column_sums[j] = row_others + output, column_others + output
        residual = max(residual, abs(u - previous_x))
        diagonal, slot = (diagonal, slot + 1) if slot + 1 < stops else (diagonal + 1, 0)
    progress.position += count
    progress.city, progress.stop, progress.previous_x = city, stop, previous_x
    progress.residual, progress.travel_is_known = residual, True
    return int(count)

"""The neurons y[city, stop], and the field u that each one feels:

u = −A·(rest of its row − h) − B·(rest of its column − h) − D/2·(way to the stops before and after)
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Record
from solvers.kernel import fast_kernel, inline_kernel

NEARLY_OFF = 1e-6  # a sigmoid never reaches 0 or 1

Terms = tuple[float, float, float]  # of the row, the column and the distance


class Weights(Record):
    row: float  # A
    column: float  # B
    distance: float  # D
    bias: float  # h
    temperature: float  # T


def new_weights(row: float, column: float, distance: float, bias: float, temperature: float) -> Weights:
    return Weights(row=row, column=column, distance=distance, bias=bias, temperature=temperature)


class SigmoidNetwork(NamedTuple):
    x: Floats
    y: Floats  # stored stop by stop
    row_sums: Floats
    column_sums: Floats


def new_network(x: Floats, y: Floats) -> SigmoidNetwork:
    x, y = np.array(x, order="F"), np.array(y, order="F")
    return SigmoidNetwork(x, y, y.sum(axis=1), y.sum(axis=0))


@inline_kernel
def sigmoid(value: float) -> float:
    return 1 / (1 + math.exp(-value))


@inline_kernel
def set_state(network: SigmoidNetwork, city: int, stop: int, x: float, temperature: float) -> float:
    """Set a neuron's x, and return how much its y changed."""
    y = sigmoid(x / temperature)
    change: float = y - network.y[city, stop]
    network.x[city, stop], network.y[city, stop] = x, y
    network.row_sums[city] += change
    network.column_sums[stop] += change
    return change


def set_output(network: SigmoidNetwork, city: int, stop: int, y: float, temperature: float) -> None:
    y = min(max(y, NEARLY_OFF), 1 - NEARLY_OFF)
    set_state(network, city, stop, temperature * np.log(y / (1 - y)), temperature)


@inline_kernel
def input_terms(weights: Weights, others_in_row: float, others_in_column: float, travel: float) -> Terms:
    """Their sum is u. A neuron has no connection to itself."""
    return (
        -weights.row * (others_in_row - weights.bias),
        -weights.column * (others_in_column - weights.bias),
        -weights.distance / 2 * travel,
    )


@fast_kernel
def travel_cost(distances: Floats, y: Floats, city: int, stop: int) -> float:
    """The distance from a city to whoever is at the stops before and after."""
    before, after = (stop - 1) % len(y), (stop + 1) % len(y)
    cost = 0.0
    for other in range(len(y)):
        cost += distances[city, other] * (y[other, before] + y[other, after])
    return cost


@inline_kernel
def inputs(network: SigmoidNetwork, weights: Weights, distances: Floats, city: int, stop: int) -> Terms:
    y, travel = network.y[city, stop], travel_cost(distances, network.y, city, stop)
    return input_terms(weights, network.row_sums[city] - y, network.column_sums[stop] - y, travel)

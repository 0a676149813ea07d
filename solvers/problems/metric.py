"""Distances between cities, computed when asked for. The upper-case metrics are TSPLIB's."""

import math
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import allocating_kernel, inline_kernel, kernel

Metric: TypeAlias = Literal[
    "euclidean", "EUC_2D", "EUC_3D", "CEIL_2D", "ATT",
    "matrix", "great-circle", "GEO", "MAN_2D", "MAN_3D", "MAX_2D", "MAX_3D",
]  # fmt: skip
METRICS: tuple[Metric, ...] = get_args(Metric)
EUCLIDEAN, EUC_2D, EUC_3D, CEIL_2D, ATT, MATRIX, GREAT_CIRCLE, GEO, MAN_2D, MAN_3D = range(10)

EARTH_RADIUS = 6371.0088  # the mean radius, in kilometres
_TSPLIB_EARTH_RADIUS = 6378.388
_TSPLIB_PI = 3.141592


class Space(NamedTuple):
    """What a kernel needs to measure distances."""

    metric: int
    table: Floats  # a row a city: coordinates, (latitude, longitude) in radians, or the matrix's row


def tsplib_radians(degrees_and_minutes: Floats) -> Floats:
    """GEO writes 38°24′ as 38.24. The published optima need degrees truncated toward zero."""
    degrees = np.trunc(degrees_and_minutes)
    radians: Floats = _TSPLIB_PI * (degrees + 5.0 * (degrees_and_minutes - degrees) / 3.0) / 180.0
    return radians


@inline_kernel
def distance(space: Space, a: int, b: int) -> float:
    metric, table = space
    if metric == MATRIX:
        return float(table[a, b])
    if metric > MATRIX:
        return _rare_distance(metric, table, a, b)
    squared = (table[a, 0] - table[b, 0]) ** 2 + (table[a, 1] - table[b, 1]) ** 2
    for axis in range(2, table.shape[1]):
        squared += (table[a, axis] - table[b, axis]) ** 2
    if metric == EUCLIDEAN:
        return math.sqrt(squared)
    if metric <= EUC_3D:
        return float(np.floor(math.sqrt(squared) + 0.5))
    return float(np.ceil(math.sqrt(squared if metric == CEIL_2D else squared / 10.0)))


@kernel
def _rare_distance(metric: int, table: Floats, a: int, b: int) -> float:
    if a == b:
        return 0.0
    if metric == GREAT_CIRCLE:
        along = math.sin((table[a, 0] - table[b, 0]) / 2) ** 2
        across = (
            math.cos(table[a, 0]) * math.cos(table[b, 0]) * math.sin((table[a, 1] - table[b, 1]) / 2) ** 2
        )
        return 2 * EARTH_RADIUS * math.asin(min(1.0, math.sqrt(along + across)))
    if metric == GEO:
        q1 = math.cos(table[a, 1] - table[b, 1])
        q2, q3 = math.cos(table[a, 0] - table[b, 0]), math.cos(table[a, 0] + table[b, 0])
        angle = math.acos(max(-1.0, min(1.0, 0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3))))
        return float(np.floor(_TSPLIB_EARTH_RADIUS * angle + 1.0))
    total = largest = 0.0
    for axis in range(table.shape[1]):
        gap = abs(table[a, axis] - table[b, axis])
        total, largest = total + gap, max(largest, gap)
    return float(np.floor((total if metric <= MAN_3D else largest) + 0.5))


@kernel
def tour_length(space: Space, tour: Ints) -> float:
    length = 0.0
    for stop in range(len(tour)):
        length += distance(space, tour[stop - 1], tour[stop])
    return length


@allocating_kernel
def distance_matrix(space: Space) -> Floats:
    count = len(space.table)
    matrix = np.zeros((count, count))
    for a in range(count):
        for b in range(a):
            matrix[a, b] = matrix[b, a] = distance(space, a, b)
    return matrix

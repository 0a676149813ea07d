"""Distances as the learning network feels them, so that one set of defaults suits every map."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats
from solvers.hopfield.learning_scales import ROUNDING, on_one_scale

_LEVELLING_ROUNDS = 30
_LEVELLING_RATE = 0.4
_SMALLEST_SCALE = 0.1
_SCALE_PER_TWIN = 0.2  # no distance tells the cities of a pile apart, so their rows must


class Terrain(NamedTuple):
    edges: Floats  # (d[i,k] − p[i] − p[k]) / unit, with a zero diagonal
    scales: Floats  # about 1: smaller for a city in a crowd, larger for a lonely one
    melting_point: float  # the temperature above which the distances leave no trace in the neurons


def terrain_of(distances: Floats) -> Terrain:
    distances = on_one_scale(distances)
    edges = _levelled(distances)
    if len(edges) > 3 and np.abs(edges[np.isfinite(edges)]).max() <= ROUNDING * distances.max():
        # Every tour is equally long, and on level ground no neuron would decide. Any slope will do.
        return terrain_of(np.abs(np.arange(len(edges), dtype=np.float64)[:, None] - np.arange(len(edges))))
    # What it costs a city to take a neighbour other than its best two: the size of the choices to be made.
    detours = np.maximum(np.sort(edges, axis=1)[:, 2 : min(6, len(edges) - 1)].mean(axis=1), 0.0)
    unit = detours.mean()
    if unit <= ROUNDING * distances.max():  # most neighbours are equally good
        unit = distances.max()
    np.fill_diagonal(edges, 0.0)
    edges /= unit
    twins = (distances <= ROUNDING * distances.max()).sum(axis=1) - 1
    least = np.maximum(_SCALE_PER_TWIN * twins, _SMALLEST_SCALE)
    return Terrain(edges, np.maximum(np.sqrt(detours / unit), least), _melting_point(edges))


def _levelled(distances: Floats) -> Floats:
    """Take from each city a toll p[i] such that its two best edges cost about nothing.

    Every tour pays each toll twice, so tours keep their ranking, and a far outlier is a city like any other.
    """
    edges = distances + np.diag(np.full(len(distances), np.inf))
    for _ in range(_LEVELLING_ROUNDS):
        tolls = _LEVELLING_RATE * np.partition(edges, 1, axis=1)[:, :2].mean(axis=1)
        edges -= tolls[:, None] + tolls
    return edges


def _melting_point(edges: Floats) -> float:
    """Where the even state y = 1/n turns unstable: 2/n times the top eigenvalue of the centred −w."""
    centred = edges - edges.mean(axis=0) - edges.mean(axis=1)[:, None] + edges.mean()
    return max(1.0, 2 * float(np.linalg.eigvalsh(-centred)[-1]) / len(edges))

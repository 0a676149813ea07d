"""Where the page draws a graph's vertices, in the unit square."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.problems.binary.graphs import Graph

_MOST_SPRUNG = 250  # vertices. Each round of springs looks at every pair
_ROUNDS = 120
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def layout(graph: Graph) -> Floats:
    """Points that already lie in the square stay, so that a vertex stays where it was clicked."""
    points = graph.points
    if points is None:
        order = np.arange(graph.vertices)
        places = np.sqrt(order + 0.5) * np.exp(1j * _GOLDEN_ANGLE * order)  # evenly over a disc
        points = np.column_stack([places.real, places.imag])
        if 1 < graph.vertices <= _MOST_SPRUNG:
            points = _sprung(points, graph.ends)
    elif ((points >= 0) & (points <= 1)).all():
        return points
    if not len(points):
        return points
    halves = points / 2  # whose differences cannot overflow
    spans = np.ptp(halves, axis=0)
    scaled: Floats = np.divide(
        halves - halves.min(axis=0), spans, out=np.full(points.shape, 0.5), where=spans > 0
    )
    return scaled


def _sprung(points: Floats, ends: Ints) -> Floats:
    """Vertices repel and edges pull. A pull to the middle keeps loose parts near."""
    places = points[:, 0] + 1j * points[:, 1]
    joined = np.zeros((len(places), len(places)))
    joined[ends[:, 0], ends[:, 1]] = joined[ends[:, 1], ends[:, 0]] = 1
    for reach in np.geomspace(np.sqrt(len(places)) / 2, 0.02, _ROUNDS):
        apart = places[:, None] - places
        squares = apart.real**2 + apart.imag**2 + 1e-9
        forces = (apart * (1 / squares - 0.5 * joined)).sum(axis=1) - 0.5 * places
        places = places + forces * np.minimum(0.2, reach / (np.abs(forces) + 1e-9))
    return np.column_stack([places.real, places.imag])

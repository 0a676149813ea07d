"""Positions for cities that only have distances: classical multidimensional scaling."""

import numpy as np

from solvers.arrays import Floats

_LANDMARKS = 400  # finding the axes costs the cube of this
_FLAT = 1e-12  # an axis with less spread is rounding error


def scaled_positions(distances: Floats) -> Floats:
    """Points in the plane whose distances come close to these.

    The axes come from an even sample of the cities, and each city is placed by its distances to that sample.
    """
    count = len(distances)
    if count < 2:
        return np.zeros((count, 2))
    landmarks = np.linspace(0, count - 1, min(count, _LANDMARKS)).round().astype(int)
    unit = distances[landmarks].max() or 1.0
    squared = (distances[landmarks].T / unit) ** 2
    squared -= squared.mean(axis=1, keepdims=True)
    gram = -0.5 * (squared - squared[landmarks].mean(axis=0))
    spreads, directions = np.linalg.eigh(gram[landmarks])
    spreads, directions = spreads[:-3:-1], directions[:, :-3:-1]
    positions = gram @ directions / np.sqrt(np.where(spreads > _FLAT, spreads, np.inf)) * unit
    # An eigenvector's sign is arbitrary; fixing it draws the same map on every machine.
    return np.ascontiguousarray(positions * np.where(positions[0] > 0, -1.0, 1.0), dtype=np.float64)

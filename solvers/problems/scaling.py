"""Positions for cities that only have distances: classical multidimensional scaling."""

import numpy as np

from solvers.arrays import Floats


def scaled_positions(distances: Floats) -> Floats:
    """Points in the plane whose distances come close to these."""
    from scipy.linalg import eigh  # slow to import, and only matrices need it

    count = len(distances)
    if count < 2:
        return np.zeros((count, 2))
    unit = distances.max() or 1.0
    squared = (distances / unit) ** 2
    gram = -0.5 * (squared - squared.mean(axis=0) - squared.mean(axis=1, keepdims=True) + squared.mean())
    spreads, directions = eigh(gram, subset_by_index=(count - 2, count - 1))
    positions = (directions * np.sqrt(np.maximum(spreads, 0.0)))[:, ::-1] * unit
    # An eigenvector's sign is arbitrary; fixing it draws the same map on every machine.
    return np.ascontiguousarray(positions * np.where(positions[0] > 0, -1.0, 1.0), dtype=np.float64)

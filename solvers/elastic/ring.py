"""The geometry of a closed ring of points, in any number of dimensions."""

import math

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import inline_kernel, kernel

_START_RADIUS = 0.1


def small_circle(cities: Floats, count: int, rng: np.random.Generator) -> Floats:
    """A circle round the centroid, in the plane along which the centred cities spread most."""
    _, axes = np.linalg.eigh(cities.T @ cities)
    plane = axes.T[-2:] if len(axes) > 2 else np.eye(2)
    angles = 2 * np.pi * (np.arange(count) / count + rng.random())
    circle: Floats = _START_RADIUS * np.column_stack([np.cos(angles), np.sin(angles)]) @ plane
    return circle


def nearest_on_circle(cities: Floats, circle: Floats) -> Ints:
    """Each city's nearest point of a `small_circle`, from its angle. In many dimensions a search is slow."""
    spacing = 2 * np.pi / len(circle)
    across = (circle[1] - circle[-1]) / (2 * np.sin(spacing))  # circle[0], turned by a right angle
    angles = np.arctan2(cities @ across, cities @ circle[0])
    nearest: Ints = np.rint(angles / spacing).astype(np.int64) % len(circle)
    return nearest


@inline_kernel
def after(point: int, size: int) -> int:
    return point + 1 if point + 1 < size else 0


@inline_kernel
def before(point: int, size: int) -> int:
    return point - 1 if point > 0 else size - 1


@inline_kernel
def squared_gap(these: Floats, this: int, those: Floats, that: int) -> float:
    """The first two axes are written out: a loop of two costs more than its arithmetic."""
    total: float = (these[this, 0] - those[that, 0]) ** 2 + (these[this, 1] - those[that, 1]) ** 2
    for axis in range(2, these.shape[1]):
        total += (these[this, axis] - those[that, axis]) ** 2
    return total


@inline_kernel
def link_length(ring: Floats, point: int) -> float:
    """From this point to the next."""
    return math.sqrt(squared_gap(ring, point, ring, after(point, len(ring))))


@kernel
def ring_length(ring: Floats) -> float:
    length = 0.0
    for point in range(len(ring)):
        length += link_length(ring, point)
    return length

"""Two ways down the same energy: the textbook's gradient step, and a jump to the best ring for the shares."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats
from solvers.elastic.energy import Pull, forces
from solvers.elastic.ring import before
from solvers.kernel import fast_kernel, kernel

_ESCAPED = 3.0  # every city is within 1 of the origin on each axis
_TINY = 1e-100  # keeps a decaying term out of the subnormal numbers, which are slow


class Spare(NamedTuple):
    """Working space, a row for each ring point."""

    vectors: Floats
    more_vectors: Floats
    numbers: Floats
    more_numbers: Floats


def new_spare(capacity: int, dimensions: int) -> Spare:
    return Spare(*np.empty((2, capacity, dimensions)), *np.empty((2, capacity)))


@kernel
def gradient_step(
    ring: Floats, stiffness: Floats, temperature: float, pull: Pull, rate: float, spare: Spare
) -> bool:
    """ΔY = −η·∂E/∂Y with η = rate·T. A step that would throw the ring off the map is refused."""
    pulls, tensions, eta = spare.vectors, spare.more_vectors, rate * temperature
    forces(ring, stiffness, temperature, pull, pulls, tensions)
    moved = pulls
    for point in range(len(ring)):
        for axis in range(ring.shape[1]):
            moved[point, axis] = ring[point, axis] + eta * (pulls[point, axis] + tensions[point, axis])
            if abs(moved[point, axis]) > _ESCAPED:
                return False
    for point in range(len(ring)):
        for axis in range(ring.shape[1]):
            ring[point, axis] = moved[point, axis]
    return True


@fast_kernel
def balance_step(ring: Floats, stiffness: Floats, temperature: float, pull: Pull, spare: Spare) -> None:
    """Move every point to where the forces cancel if the shares v stay as they are. With k = γ·T:

        (load[a] + k[a−1] + k[a])·Y[a] − k[a−1]·Y[a−1] − k[a]·Y[a+1] = moment[a]

    That minimises a bowl which lies above E and touches it at the present ring, so E cannot rise.
    The system is cyclic and tridiagonal: eliminate along the ring with the last point left unknown.
    """
    last, dimensions = len(ring) - 1, ring.shape[1]
    by_next, by_last = spare.numbers, spare.more_numbers
    # Forward, until Y[a] = ring[a] + by_next[a]·Y[a+1] + by_last[a]·Y[last].
    by_next[last], by_last[last] = 0.0, 1.0
    for axis in range(dimensions):
        ring[last, axis] = 0.0
    for point in range(last):
        previous = before(point, len(ring))
        behind, ahead = temperature * stiffness[previous], temperature * stiffness[point]
        pivot = 1 / (pull.load[point] + ahead + behind * (1 - by_next[previous]))
        by_next[point], by_last[point] = ahead * pivot, behind * by_last[previous] * pivot + _TINY
        for axis in range(dimensions):
            ring[point, axis] = (pull.moment[point, axis] + behind * ring[previous, axis]) * pivot
    # Backward, until Y[a] = ring[a] + by_last[a]·Y[last].
    for point in range(last - 1, -1, -1):
        by_last[point] += by_next[point] * by_last[point + 1]
        for axis in range(dimensions):
            ring[point, axis] += by_next[point] * ring[point + 1, axis]
    # The last point's own equation gives it, and with it all the others.
    behind, ahead = temperature * stiffness[last - 1], temperature * stiffness[last]
    pivot = 1 / (pull.load[last] + behind * (1 - by_last[last - 1]) + ahead * (1 - by_last[0]))
    for axis in range(dimensions):
        place = (pull.moment[last, axis] + behind * ring[last - 1, axis] + ahead * ring[0, axis]) * pivot
        for point in range(len(ring)):
            ring[point, axis] += by_last[point] * place

"""The energy of a ring Y among cities X at temperature T, and the two forces that make up its slope.

    v[i,a] = exp(−|X[i]−Y[a]|²/2T²), normalised over a          (city i's share for ring point a)
    E = −T·Σ_i ln Σ_a exp(−|X[i]−Y[a]|²/2T²) + ½·Σ_a γ[a]·|Y[a]−Y[a+1]|²
    −∂E/∂Y[a] = Σ_i v[i,a]·(X[i]−Y[a])/T + γ[a]·(Y[a+1]−Y[a]) + γ[a−1]·(Y[a−1]−Y[a])

In the textbook's ring every link has the same stiffness γ. There are two ways down E:
the textbook's gradient step, and a jump to the best ring for the present shares.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.elastic.arc_tree import ArcTree, build_tree, find_near
from solvers.elastic.ring import after, before, link_length, squared_gap
from solvers.kernel import fast_kernel, inline_kernel, kernel

# A share below exp(−cut) of the city's largest is left out.
ROUGH_CUT = 7.0
FINE_CUT = 20.0
_ESCAPED = 3.0  # every city is within 1 of the origin on each axis
_TINY = 1e-100  # keeps a decaying term out of the subnormal numbers, which are slow


class Pull(NamedTuple):
    """What the cities ask of each ring point."""

    load: Floats  # Σ_i v[i,a]: how many cities the point serves
    moment: Floats  # Σ_i v[i,a]·X[i]
    nearest: Ints  # each city's nearest ring point


def new_pull(capacity: int, cities: Floats) -> Pull:
    return Pull(np.zeros(capacity), np.zeros((capacity, cities.shape[1])), np.zeros(len(cities), np.int64))


@fast_kernel
def find_shares(
    cities: Floats, ring: Floats, temperature: float, cut: float, pull: Pull, tree: ArcTree
) -> tuple[float, float, int]:
    """Fill `pull`. Returns the cities' term of E, their mean distance from the ring, and the work."""
    leaves, width = build_tree(tree, ring), 2 * temperature**2
    for point in range(len(ring)):
        pull.load[point] = 0.0
        for axis in range(ring.shape[1]):
            pull.moment[point, axis] = 0.0
    energy, distance, work = 0.0, 0.0, len(ring)
    for city in range(len(cities)):
        count, nearest, looked_at = find_near(
            tree, leaves, ring, cities, city, pull.nearest[city], cut * width
        )
        least, total = squared_gap(ring, nearest, cities, city), 0.0
        weights = tree.squared  # overwritten in place
        for each in range(count):
            # Relative to the nearest point, or a far city's weights would all round to zero.
            weights[each] = math.exp((least - weights[each]) / width)
            total += weights[each]
        for each in range(count):
            _add_share(pull, tree.found[each], weights[each] / total, cities, city)
        pull.nearest[city] = nearest
        energy += temperature * (least / width - math.log(total))
        distance += math.sqrt(least)
        work += looked_at
    return energy, distance / len(cities), work


@inline_kernel
def _add_share(pull: Pull, point: int, share: float, cities: Floats, city: int) -> None:
    pull.load[point] += share
    pull.moment[point, 0] += share * cities[city, 0]
    pull.moment[point, 1] += share * cities[city, 1]
    for axis in range(2, cities.shape[1]):
        pull.moment[point, axis] += share * cities[city, axis]


@kernel
def tension_energy(ring: Floats, stiffness: Floats) -> float:
    energy = 0.0
    for point in range(len(ring)):
        energy += stiffness[point] / 2 * link_length(ring, point) ** 2
    return energy


@kernel
def forces(
    ring: Floats, stiffness: Floats, temperature: float, pull: Pull, pulls: Floats, tensions: Floats
) -> None:
    """Fill `pulls` and `tensions`, whose sum is −∂E/∂Y."""
    for point in range(len(ring)):
        behind, ahead = before(point, len(ring)), after(point, len(ring))
        for axis in range(ring.shape[1]):
            here = ring[point, axis]
            pulls[point, axis] = (pull.moment[point, axis] - pull.load[point] * here) / temperature
            tensions[point, axis] = stiffness[point] * (ring[ahead, axis] - here)
            tensions[point, axis] += stiffness[behind] * (ring[behind, axis] - here)


class Scratch(NamedTuple):
    """Working space, a row for each ring point."""

    vectors: Floats
    more_vectors: Floats
    numbers: Floats
    more_numbers: Floats


def new_scratch(capacity: int, dimensions: int) -> Scratch:
    return Scratch(*np.empty((2, capacity, dimensions)), *np.empty((2, capacity)))


@kernel
def gradient_step(
    ring: Floats, stiffness: Floats, temperature: float, pull: Pull, rate: float, scratch: Scratch
) -> bool:
    """ΔY = −η·∂E/∂Y with η = rate·T. A step that would throw the ring off the map is refused."""
    pulls, tensions, eta = scratch.vectors, scratch.more_vectors, rate * temperature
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
def balance_step(ring: Floats, stiffness: Floats, temperature: float, pull: Pull, scratch: Scratch) -> None:
    """Move every point to where the forces cancel if the shares v stay as they are. With k = γ·T:

        (load[a] + k[a−1] + k[a])·Y[a] − k[a−1]·Y[a−1] − k[a]·Y[a+1] = moment[a]

    That minimises a bowl which lies above E and touches it at the present ring, so E cannot rise.
    The system is cyclic and tridiagonal: eliminate along the ring with the last point left unknown.
    """
    last, dimensions = len(ring) - 1, ring.shape[1]
    by_next, by_last = scratch.numbers, scratch.more_numbers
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

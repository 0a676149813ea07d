"""The energy of a ring Y among cities X at temperature T, and the two forces that make up its slope.

    v[i,a] = exp(−|X[i]−Y[a]|²/2T²), normalised over a          (city i's share for ring point a)
    E = −T·Σ_i ln Σ_a exp(−|X[i]−Y[a]|²/2T²) + ½·Σ_a γ[a]·|Y[a]−Y[a+1]|²
    −∂E/∂Y[a] = Σ_i v[i,a]·(X[i]−Y[a])/T + γ[a]·(Y[a+1]−Y[a]) + γ[a−1]·(Y[a−1]−Y[a])

In the textbook's ring every link has the same stiffness γ.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.elastic.nearby import Finder, box_arcs, find
from solvers.elastic.ring import after, before, link_length, squared_gap
from solvers.kernel import fast_kernel, inline_kernel, kernel

# A share below exp(−cut) of the city's largest is left out.
ROUGH_CUT = 7.0
FINE_CUT = 20.0


class Pull(NamedTuple):
    """What the cities ask of each ring point."""

    load: Floats  # Σ_i v[i,a]: how many cities the point serves
    moment: Floats  # Σ_i v[i,a]·X[i]
    nearest: Ints  # each city's nearest ring point


def new_pull(capacity: int, cities: Floats) -> Pull:
    return Pull(np.zeros(capacity), np.zeros((capacity, cities.shape[1])), np.zeros(len(cities), np.int64))


@fast_kernel
def share_out(
    cities: Floats, ring: Floats, temperature: float, cut: float, pull: Pull, finder: Finder
) -> tuple[float, float, int]:
    """Fill `pull`. Returns the cities' term of E, their mean distance from the ring, and the work."""
    leaves, width = box_arcs(finder, ring), 2 * temperature**2
    for point in range(len(ring)):
        pull.load[point] = 0.0
        for axis in range(ring.shape[1]):
            pull.moment[point, axis] = 0.0
    energy, distance, work = 0.0, 0.0, len(ring)
    for city in range(len(cities)):
        count, nearest, looked_at = find(finder, leaves, ring, cities, city, pull.nearest[city], cut * width)
        least, total = squared_gap(ring, nearest, cities, city), 0.0
        weights = finder.squared  # overwritten in place
        for each in range(count):
            # Relative to the nearest point, or a far city's weights would all round to zero.
            weights[each] = math.exp((least - weights[each]) / width)
            total += weights[each]
        for each in range(count):
            _add_share(pull, finder.found[each], weights[each] / total, cities, city)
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

"""The Kohonen ring's learning. Present a city X; the nearest ring point wins, and pulls its neighbours along:

    ΔY[a] = η·exp(−d²/2σ²)·(X − Y[a]),  where d counts the points along the ring from the winner to a

An epoch presents every city once, in a random order. Then the tour is read and σ shrinks.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record
from solvers.elastic.arc_tree import ArcTree, build_tree, find_near, widen_boxes
from solvers.elastic.patch import Patch, is_anchor, strand_of
from solvers.elastic.readout import Readout
from solvers.elastic.ring import after, squared_gap
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space

NO_CITY = -1
FINEST = 2.0  # ring points: a narrower σ doubles the ring, while there is room
LAST_RADIUS = 0.4  # ring points: the winner now moves almost alone
_CUT = 3.0  # points more than so many σ from the winner stay


class SomProgress(Record):
    size: int  # the ring points in use
    leaves: int  # of the tree
    radius: float  # σ, in ring points
    presented: int  # in this epoch
    city: int = NO_CITY  # the one presented last
    winner: int
    following: int  # epochs for which a moved city is still mentioned
    distance: float  # the cities' mean distance from the ring, at the last reading
    tour_length: float


class SomSetup(NamedTuple):
    """What a narrowing does not change."""

    cities: Floats  # the patch's members, scaled
    scale: float  # of the map: the length that counts as 1
    space: Space
    rate: float
    shrink: float


class Som(NamedTuple):
    points: Floats  # Y, with room to grow
    winners: Ints  # each city's, when last looked for
    order: Ints  # of presenting
    tree: ArcTree
    readout: Readout
    patch: Patch
    progress: SomProgress


@inline_kernel
def present_city(setup: SomSetup, som: Som, rng: np.random.Generator) -> int:
    """Present one of the cities that this epoch has not yet presented, and return the work."""
    progress, order = som.progress, som.order
    if progress.presented == len(order):
        _narrow(setup, som)
    turn = progress.presented
    drawn = turn + int(rng.random() * (len(order) - turn))
    order[turn], order[drawn] = order[drawn], order[turn]
    progress.city, progress.presented = order[turn], turn + 1
    work = _find_winner(setup.cities, som, progress.city)
    return 2 * work + _pull(setup, som, progress.city)  # reading the tour looks for each winner again


@kernel
def _find_winner(cities: Floats, som: Som, city: int) -> int:
    ring, winners = som.points[: som.progress.size], som.winners
    if is_anchor(som.patch, city):
        return 1  # its pin always wins
    _, winners[city], work = find_near(som.tree, som.progress.leaves, ring, cities, city, winners[city], 0.0)
    return work


@kernel
def _pull(setup: SomSetup, som: Som, city: int) -> int:
    """Move the winner and its neighbours toward the city. Returns how many moved."""
    progress = som.progress
    ring, winner = som.points[: progress.size], som.winners[city]
    progress.winner = winner
    first, last = moving(som)
    point = (winner + first) % len(ring)
    for offset in range(first, last + 1):
        share = strength(setup.rate, progress.radius, offset)
        for axis in range(ring.shape[1]):
            ring[point, axis] += share * (setup.cities[city, axis] - ring[point, axis])
        widen_boxes(som.tree, progress.leaves, ring, point)
        point = after(point, len(ring))
    return max(last - first + 1, 0)


@inline_kernel
def strength(rate: float, radius: float, offset: int) -> float:
    """The share of its way to the city that a point moves, so many points from the winner."""
    return rate * math.exp(-0.5 * (offset / radius) ** 2)


@inline_kernel
def moving(som: Som) -> tuple[int, int]:
    """The first and the last point that move, counted from the winner. A pull ends at its strand's pins."""
    winner, span = som.progress.winner, int(_CUT * som.progress.radius)
    if len(som.patch.pins):
        first, last = strand_of(som.patch.pins, winner)
        return max(-span, first - winner), min(span, last - winner)
    span = min(span, (som.progress.size - 1) // 2)
    return -span, span


@kernel
def _narrow(setup: SomSetup, som: Som) -> None:
    """Begin an epoch. Detail finer than σ cannot form, so the ring gains points only as σ shrinks."""
    progress, points = som.progress, som.points
    progress.radius *= 1 - setup.shrink
    progress.presented, progress.following = 0, max(progress.following - 1, 0)
    while progress.radius < FINEST and 2 * progress.size <= len(points):
        for point in range(progress.size - 1, -1, -1):
            ahead = after(2 * point + 1, 2 * progress.size)  # already in its new place
            for axis in range(points.shape[1]):
                points[2 * point + 1, axis] = (points[point, axis] + points[ahead, axis]) / 2
                points[2 * point, axis] = points[point, axis]
        for city in range(len(som.winners)):
            som.winners[city] *= 2
        progress.size, progress.radius = 2 * progress.size, 2 * progress.radius
        progress.leaves = build_tree(som.tree, points[: progress.size])


@kernel
def find_winners(cities: Floats, som: Som) -> None:
    """Find every city's winner on the ring as it stands."""
    som.progress.leaves = build_tree(som.tree, som.points[: som.progress.size])
    for city in som.readout.tour:
        _find_winner(cities, som, city)


@kernel
def mean_distance(cities: Floats, som: Som) -> float:
    """From a city to its winner."""
    distance = 0.0
    for city in som.readout.tour:
        distance += math.sqrt(squared_gap(som.points, som.winners[city], cities, city)) / len(cities)
    return distance

"""The Kohonen ring's learning. Present a city X; the nearest ring point wins, and pulls its neighbours along:

    ΔY[a] = η·exp(−d²/2σ²)·(X − Y[a]),  where d counts the points along the ring from the winner to a

An epoch presents every city once, in a random order. Then the tour is read and σ shrinks.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import AnyRecord, Floats, Ints
from solvers.clock import FINISHED, MINIMUM, ROUND, Clock, finish, running, tally, tick
from solvers.elastic.nearby import Finder, box_arcs, find, widen_boxes
from solvers.elastic.reading import Reading, keep_if_shorter, read_tour
from solvers.elastic.ring import after, ring_length, squared_gap
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.trace import Trace, record

DISTANCE, RING_LENGTH, RADIUS, TOUR_LENGTH = range(4)  # the series
NOBODY = -1
FINEST = 2.0  # ring points: a narrower σ doubles the ring, while there is room
_LAST_RADIUS = 0.4  # ring points: the winner now moves almost alone
_CUT = 3.0  # points more than so many σ from the winner stay

GAUGES = np.dtype(
    [
        ("size", np.int64),  # the ring points in use
        ("leaves", np.int64),  # of the finder's tree
        ("radius", np.float64),  # σ, in ring points
        ("presented", np.int64),  # in this epoch
        ("city", np.int64),  # the one presented last
        ("winner", np.int64),
        ("following", np.int64),  # epochs for which a moved city is still news
        ("distance", np.float64),  # the cities' mean distance from the ring, at the last reading
        ("tour_length", np.float64),
    ]
)


class Lesson(NamedTuple):
    cities: Floats  # inside the frame
    scale: float  # of the frame
    space: Space
    rate: float
    shrink: float


class Pupil(NamedTuple):
    points: Floats  # Y, with room to grow
    winners: Ints  # each city's, when last looked for
    order: Ints  # of presenting
    finder: Finder
    reading: Reading
    gauges: AnyRecord


@kernel
def learn(
    lesson: Lesson, pupil: Pupil, best: Ints, clock: Clock, trace: Trace, rng: np.random.Generator
) -> None:
    gauges, order = pupil.gauges, pupil.order
    while running(clock):
        if gauges.presented == len(order):
            _narrow(lesson, pupil)
        turn = gauges.presented
        drawn = turn + int(rng.random() * (len(order) - turn))
        order[turn], order[drawn] = order[drawn], order[turn]
        gauges.city, gauges.presented = order[turn], turn + 1
        work = _find_winner(lesson.cities, pupil, gauges.city)
        tick(clock, 2 * work + _pull(lesson, pupil, gauges.city))  # the reading looks for each winner again
        if gauges.presented == len(order):
            read(lesson, pupil, best, clock, trace)
            tally(clock, ROUND)
            if gauges.radius <= _LAST_RADIUS:
                tally(clock, MINIMUM)
                finish(clock, FINISHED)


@kernel
def _find_winner(cities: Floats, pupil: Pupil, city: int) -> int:
    ring, winners = pupil.points[: pupil.gauges.size], pupil.winners
    _, winners[city], work = find(pupil.finder, pupil.gauges.leaves, ring, cities, city, winners[city], 0.0)
    return work


@kernel
def _pull(lesson: Lesson, pupil: Pupil, city: int) -> int:
    """Move the winner and its neighbours toward the city. Returns how many moved."""
    gauges = pupil.gauges
    ring, winner = pupil.points[: gauges.size], pupil.winners[city]
    gauges.winner, span = winner, reach(gauges.radius, len(ring))
    point = (winner - span) % len(ring)
    for offset in range(-span, span + 1):
        share = strength(lesson.rate, gauges.radius, offset)
        for axis in range(ring.shape[1]):
            ring[point, axis] += share * (lesson.cities[city, axis] - ring[point, axis])
        widen_boxes(pupil.finder, gauges.leaves, ring, point)
        point = after(point, len(ring))
    return 2 * span + 1


@inline_kernel
def strength(rate: float, radius: float, offset: int) -> float:
    """The share of its way to the city that a point moves, so many points from the winner."""
    return rate * math.exp(-0.5 * (offset / radius) ** 2)


@inline_kernel
def reach(radius: float, size: int) -> int:
    """How many points on each side of the winner move."""
    return min(int(_CUT * radius), (size - 1) // 2)


@kernel
def _narrow(lesson: Lesson, pupil: Pupil) -> None:
    """Begin an epoch. Detail finer than σ cannot form, so the ring gains points only as σ shrinks."""
    gauges, points = pupil.gauges, pupil.points
    gauges.radius *= 1 - lesson.shrink
    gauges.presented, gauges.following = 0, max(gauges.following - 1, 0)
    while gauges.radius < FINEST and 2 * gauges.size <= len(points):
        for point in range(gauges.size - 1, -1, -1):
            ahead = after(2 * point + 1, 2 * gauges.size)  # already in its new place
            for axis in range(points.shape[1]):
                points[2 * point + 1, axis] = (points[point, axis] + points[ahead, axis]) / 2
                points[2 * point, axis] = points[point, axis]
        for city in range(len(pupil.winners)):
            pupil.winners[city] *= 2
        gauges.size, gauges.radius = 2 * gauges.size, 2 * gauges.radius
        gauges.leaves = box_arcs(pupil.finder, points[: gauges.size])


@kernel
def read(lesson: Lesson, pupil: Pupil, best: Ints, clock: Clock, trace: Trace) -> None:
    """Read the tour from the ring as it stands."""
    cities, gauges = lesson.cities, pupil.gauges
    ring = pupil.points[: gauges.size]
    gauges.leaves, gauges.distance = box_arcs(pupil.finder, ring), 0.0
    for city in pupil.reading.tour:
        _find_winner(cities, pupil, city)
        gauges.distance += math.sqrt(squared_gap(ring, pupil.winners[city], cities, city)) / len(cities)
    read_tour(cities, ring, pupil.winners, pupil.reading)
    gauges.tour_length = keep_if_shorter(lesson.space, pupil.reading.tour, best, clock)
    record(trace, clock, DISTANCE, gauges.distance * lesson.scale, Role.PULL.value)
    record(trace, clock, RING_LENGTH, ring_length(ring) * lesson.scale, Role.DISTANCE.value)
    record(trace, clock, RADIUS, 100 * gauges.radius / gauges.size, Role.HEAT.value)
    record(trace, clock, TOUR_LENGTH, gauges.tour_length, Role.VALID.value)

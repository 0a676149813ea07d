"""Reading a tour from a ring: the cities in the order in which the ring passes them, and nothing more."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import Clock
from solvers.elastic.patch import Patch, strand_of
from solvers.elastic.ring import after, before, squared_gap
from solvers.kernel import kernel
from solvers.problems.metric import Space, distance

_ROUNDING = 1e-9  # the same tour, summed from another city, is not a shorter one


class Readout(NamedTuple):
    tour: Ints
    places: Floats  # of each city along the ring, counted in ring points


def new_readout(count: int) -> Readout:
    return Readout(np.arange(count), np.zeros(count))


@kernel
def read_tour(cities: Floats, ring: Floats, nearest: Ints, patch: Patch, readout: Readout) -> None:
    """Cities that share their nearest ring point are ordered along the ring's direction there."""
    for city in range(len(cities)):
        point = nearest[city]
        if len(patch.pins):  # a warm city comes between the anchors of its strand
            first, last = strand_of(patch.pins, point)
            point = min(max(point, first), last)
        behind, ahead = before(point, len(ring)), after(point, len(ring))
        along = 0.0
        for axis in range(ring.shape[1]):
            along += (cities[city, axis] - ring[point, axis]) * (ring[ahead, axis] - ring[behind, axis])
        reach = abs(along) + squared_gap(ring, ahead, ring, behind)  # keeps it within half a point
        readout.places[city] = point + (along / reach / 2 if reach > 0 else 0.0)
    for each in range(len(patch.pins)):
        readout.places[patch.anchors[each]] = patch.pins[each]
    _sort_by(readout.tour, readout.places)


@kernel
def keep_if_shorter(space: Space, patch: Patch, tour: Ints, best: Ints, clock: Clock) -> float:
    """The length, by the cities' true metric, of the whole tour that this order of the members gives."""
    length = patch.progress.cold_tour
    for stop in range(len(tour)):
        length += distance(space, patch.members[tour[stop - 1]], patch.members[tour[stop]])
    if length < min(clock.best_length, (1 - _ROUNDING) * patch.progress.before):
        clock.best_length, filled = length, 0
        for member in tour:  # a strand's last anchor brings the cold cities that follow it
            for stop in range(patch.stops[member], patch.stops[member + 1]):
                best[filled] = patch.order[stop]
                filled += 1
    return length


@kernel
def _sort_by(order: Ints, keys: Floats) -> None:
    """Shell sort, which is quick on the nearly right order of the last reading, and allocates nothing."""
    stride = 1
    while stride < len(order) // 9:
        stride = 3 * stride + 1
    while stride:
        for start in range(stride, len(order)):
            moving, slot = order[start], start
            while slot >= stride and keys[order[slot - stride]] > keys[moving]:
                order[slot] = order[slot - stride]
                slot -= stride
            order[slot] = moving
        stride //= 3

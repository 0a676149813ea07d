"""The part of the ring that is warm. At first that is all of it; after a rest, one patch after another.

A patch is the cities nearest to a random one. The best tour crosses it in one or more strands. The cold city
at each end of a strand is an anchor, to which the strand's last ring point is pinned. The strands are joined
into one short ring, in which a link from pin to pin stands for all the cold ring between them.
So a step costs in proportion to the patch, whatever the size of the map.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Bools, Floats, Ints, Record
from solvers.clock import MINIMUM, MOMENT, WORK, Clock, rest, tally
from solvers.elastic.ring import ring_length
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space, tour_length

_FEWEST, _MOST = 10, 200  # cities to warm
_WARMINGS_PER_REST = 3  # of each city, on average


class PatchProgress(Record):
    number: int  # of this warming; 0 while the ring cools as a whole from the start or after a drag
    warmed: int  # cities since the last rest, with this patch's
    rests: int = 1  # whether the run rests when this patch is cold
    cold: int
    before: float = np.inf  # the best tour's length when the patch was warmed
    cold_tour: float  # what the cold cities add to the length of a tour of the members
    cold_ring: float  # and to the length of the ring, in scaled units


class Patch(NamedTuple):
    order: Ints  # the tour that was warmed
    stops: Ints  # of the members in that tour, and then the number of cities
    members: Ints  # the warm cities and the anchors. A warm ring knows a city by its place in here
    anchors: Ints  # each strand's first member and its last
    pins: Ints  # the ring point at each anchor
    progress: PatchProgress


def whole_map(count: int) -> Patch:
    stops, none = np.arange(count + 1), np.zeros(0, np.int64)
    return Patch(stops[:-1], stops, stops[:-1], none, none, PatchProgress())


def next_patch(
    last: Patch, cities: Floats, space: Space, best: Ints, clock: Clock, rng: np.random.Generator
) -> Patch:
    """Choose the cities to warm. Whatever became of the last patch, this one is cut from the best tour."""
    count = len(best)
    warm = _near_a_random_city(cities, rng)[best]
    stops = np.arange(count)
    warm |= warm[stops - 1] & warm[stops + 1 - count]  # one city cannot anchor two strands
    first = 0 if warm.all() else int(np.argmax(~warm & warm[stops + 1 - count]))
    order, warm = best[stops + first - count], warm[stops + first - count]
    stops = np.flatnonzero(warm | warm[stops - 1] | warm[stops + 1 - count])
    members, anchors = order[stops], np.flatnonzero(~warm[stops])
    warmed = len(members) - len(anchors) + (0 if last.progress.rests else last.progress.warmed)
    progress = PatchProgress(
        number=last.progress.number + 1,
        warmed=warmed,
        rests=warmed >= _WARMINGS_PER_REST * count,
        before=clock.best_length,
        cold_tour=tour_length(space, order) - tour_length(space, members),
        cold_ring=ring_length(cities[order]) - ring_length(cities[members]),
    )
    clock.counts[WORK] += 3 * count
    return Patch(order, np.append(stops, count), members, anchors, np.zeros_like(anchors), progress)


def _near_a_random_city(cities: Floats, rng: np.random.Generator) -> Bools:
    count = len(cities)
    fewest, most = min(_FEWEST, count // 2), min(_MOST, 1.3 * count)  # a small map is often warmed whole
    size = min(round(log_uniform(fewest, most, rng)), count)
    gaps = cities - cities[int(rng.random() * count)]
    near = np.zeros(count, np.bool_)
    near[np.argsort(np.einsum("ij,ij->i", gaps, gaps), kind="stable")[:size]] = True
    return near


def log_uniform(low: float, high: float, rng: np.random.Generator) -> float:
    return float(low * (high / low) ** rng.random())


def members_of(patch: Patch, cities: Floats) -> Floats:
    return cities[patch.members] if patch.progress.number else cities


def mean_edge(patch: Patch, members: Floats) -> float:
    """Along the strands, as they were before the warming."""
    edges = np.linalg.norm(np.diff(members, axis=0, append=members[:1]), axis=1)
    return float(np.delete(edges, patch.anchors[1::2]).mean())


def lay_ring(patch: Patch, cities: Floats, per_city: int) -> tuple[Floats, Ints]:
    """A cold ring through the members in the patch's order, and each member's point on it. Sets the pins."""
    pieces = np.full(len(cities), per_city)
    pieces[patch.anchors[1::2]] = 1
    points = np.cumsum(pieces) - pieces
    link = np.repeat(np.arange(len(cities)), pieces)
    along = (np.arange(len(link)) - points[link]) / per_city
    patch.pins[:] = points[patch.anchors]
    return cities[link] + along[:, None] * (cities[link + 1 - len(cities)] - cities[link]), points


def whole_ring(patch: Patch, ring: Floats, cities: Floats) -> Floats:
    """The warm strands, and between them the cold ring, which lies on its cities."""
    parts = []
    for (first, last), anchor in zip(patch.pins.reshape(-1, 2), patch.anchors[1::2], strict=True):
        cold = patch.order[patch.stops[anchor] + 1 : patch.stops[anchor + 1]]
        parts += [ring[first : last + 1], cities[cold]]
    return np.concatenate(parts) if parts else ring


def warm_cities(patch: Patch) -> Ints:
    return np.delete(patch.members, patch.anchors)


@inline_kernel
def strand_of(pins: Ints, point: int) -> tuple[int, int]:
    """The first and the last point between the pins of this point's strand. There must be pins."""
    end = 1
    while pins[end] < point:
        end += 2
    return pins[end - 1] + 1, pins[end] - 1


@inline_kernel
def is_anchor(patch: Patch, member: int) -> bool:
    found = False
    for anchor in patch.anchors:
        found |= anchor == member
    return found


@kernel
def pin(patch: Patch, ring: Floats, cities: Floats) -> None:
    for each in range(len(patch.pins)):
        for axis in range(ring.shape[1]):
            ring[patch.pins[each], axis] = cities[patch.anchors[each], axis]


@kernel
def for_whole_map(patch: Patch, distance: float, ring: Floats) -> tuple[float, float]:
    """All cities' mean distance from the ring, given the members', and the whole ring's length."""
    return distance * (len(patch.members) / len(patch.order)), ring_length(ring) + patch.progress.cold_ring


@kernel
def freeze(patch: Patch, clock: Clock) -> None:
    """The patch has cooled. The next step warms another."""
    patch.progress.cold = 1
    tally(clock, MINIMUM)
    if patch.progress.rests:
        rest(clock)
    else:
        tally(clock, MOMENT)

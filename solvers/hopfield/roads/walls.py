"""Walls: sets of cities that the state has closed into a loop of their own. A tour crosses each twice.

There are too many sets to list, so a wall is added when its loop appears, and dropped when its moat is 0.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Indices, Ints
from solvers.hopfield.engines.subset import Subset, include, subset_where, take
from solvers.hopfield.roads.network import Neurons, Roads
from solvers.kernel import inner_kernel, inner_part, kernel

NONE = 0  # ends a road's list of crossings, so crossings are numbered from 1


class Walls(NamedTuple):
    """Wall w has the members and the crossings from its own first to the first of wall w + 1."""

    size: Ints  # how many there are
    moats: Floats  # μ
    cuts: Ints  # how many roads that are on cross it
    faulty: Subset  # those crossed less than twice, or more often though they have a moat
    lowest_members: Ints
    first_members: Ints
    members: Indices
    first_crossings: Ints
    crossing_roads: Indices
    crossed_walls: Indices
    next_crossings: Indices  # of the same road
    last_crossings: Indices  # of each road, where its list begins
    marks: Ints  # each city's latest walk, and at the end the number of walks

    def members_of(self, wall: int) -> Ints:
        return self.members[self.first_members[wall] : self.first_members[wall + 1]].astype(np.int64)


def no_walls(roads: Roads, walls: int = 0, members: int = 0, crossings: int = 0) -> Walls:
    """With room for so many, for more to come, and for all that one minimum can add."""
    cities, count = len(roads.firsts) - 1, len(roads.ends)
    walls, members = 2 * walls + cities + 64, 2 * members + 4 * cities + 512
    crossings = 3 * crossings // 2 + 4 * count + 1024
    return Walls(
        size=np.zeros(1, np.int64),
        moats=np.zeros(walls),
        cuts=np.zeros(walls, np.int64),
        faulty=subset_where(np.full(walls, False)),
        lowest_members=np.zeros(walls, np.int64),
        first_members=np.zeros(walls + 1, np.int64),
        members=np.zeros(members, np.uint32),
        first_crossings=np.ones(walls + 1, np.int64),
        crossing_roads=np.zeros(crossings, np.uint32),
        crossed_walls=np.zeros(crossings, np.uint32),
        next_crossings=np.zeros(crossings, np.uint32),
        last_crossings=np.zeros(count, np.uint32),
        marks=np.zeros(cities + 1, np.int64),
    )


def rebuilt(old: Walls, roads: Roads, neurons: Neurons) -> Walls:
    """The walls that matter, on these roads and with new room. This sets the neurons' costs."""
    count = old.size[0]
    kept = np.flatnonzero((old.moats[:count] > 0) | (old.cuts[:count] < 2))
    members, crossings = (int(np.diff(each)[kept].sum()) for each in (old.first_members, old.first_crossings))
    while True:
        neurons.costs[:] = roads.lengths
        if _copy(old, kept, new := no_walls(roads, len(kept), members, crossings), roads, neurons):
            return new
        crossings = 2 * crossings + 1  # new roads cross more often than the old


@kernel
def _copy(old: Walls, kept: Ints, walls: Walls, roads: Roads, neurons: Neurons) -> bool:
    for wall in kept:
        first, size = old.first_members[wall], old.first_members[wall + 1] - old.first_members[wall]
        walls.marks[-1] += 1
        for place in range(size):
            city = old.members[first + place]
            walls.members[walls.first_members[walls.size[0]] + place] = city
            walls.marks[city] = walls.marks[-1]
        _add(walls, roads, neurons, size, old.lowest_members[wall], old.moats[wall])
        if not has_room(walls):
            return False
    return True


@inner_kernel
def has_room(walls: Walls) -> bool:
    """For one minimum's loops. They share no city, so a road crosses two of them at most."""
    count, cities = walls.size[0], len(walls.marks)
    return bool(
        count + cities // 3 < len(walls.moats)
        and walls.first_members[count] + cities < len(walls.members)
        and walls.first_crossings[count] + 2 * len(walls.last_crossings) < len(walls.crossing_roads)
    )


@inner_kernel
def is_faulty(walls: Walls, wall: int) -> bool:
    return bool(walls.cuts[wall] < 2 or (walls.cuts[wall] > 2 and walls.moats[wall] > 0))


@kernel
def wall_in_loops(walls: Walls, roads: Roads, neurons: Neurons, longest: int) -> tuple[bool, int]:
    """Follow the roads from each changed city, and put a wall round each loop of up to so many cities.

    Returns whether one loop holds every city, and the work done. `latest_walk` then gives that loop.
    """
    marks, members, cities = walls.marks, walls.members, len(neurons.degrees)
    earlier_walks, work, is_tour = marks[-1], 0, False
    while neurons.changed.size[0]:
        start = take(neurons.changed, neurons.changed.size[0] - 1)
        if neurons.degrees[start] != 2 or marks[start] > earlier_walks:
            continue
        place = roads.firsts[start]
        while not neurons.on[roads.incident[place]]:
            place += 1
        marks[-1] += 1
        first, size, lowest = walls.first_members[walls.size[0]], 0, cities
        previous, city = np.int64(roads.others[place]), np.int64(start)
        while neurons.degrees[city] == 2 and marks[city] <= earlier_walks and size < longest:
            members[first + size], marks[city] = city, marks[-1]
            size, lowest = size + 1, min(lowest, int(city))
            previous, city = city, neurons.links[city] ^ previous
        work += size
        is_tour |= size == cities
        # A loop of more than half the cities has the same wall as the rest of them.
        if city == start and 2 * size <= cities and not _is_known(walls, roads, size, lowest):
            work += _add(walls, roads, neurons, size, lowest, 0.0)
    return is_tour, work


@inner_part
def latest_walk(walls: Walls, size: int) -> Indices:
    """It lies where the next wall's members would."""
    first = walls.first_members[walls.size[0]]
    return walls.members[first : first + size]


@inner_kernel
def _is_known(walls: Walls, roads: Roads, size: int, lowest: int) -> bool:
    """A wall that nothing crosses holds the whole loop of its lowest city, so its size tells."""
    for city in latest_walk(walls, size):
        for place in range(roads.firsts[city], roads.firsts[city + 1]):
            if walls.marks[roads.others[place]] != walls.marks[-1]:
                crossing = walls.last_crossings[roads.incident[place]]
                while crossing != NONE:
                    wall = walls.crossed_walls[crossing]
                    same_size = walls.first_members[wall + 1] - walls.first_members[wall] == size
                    if same_size and walls.lowest_members[wall] == lowest and not walls.cuts[wall]:
                        return True
                    crossing = walls.next_crossings[crossing]
                return False
    return False


@kernel
def _add(walls: Walls, roads: Roads, neurons: Neurons, size: int, lowest: int, moat: float) -> int:
    """Make a wall of the cities of the latest walk, and return the work done."""
    wall = walls.size[0]
    first, crossing, cut, work = walls.first_members[wall], walls.first_crossings[wall], 0, 0
    for city in latest_walk(walls, size):
        for place in range(roads.firsts[city], roads.firsts[city + 1]):
            work += 1
            if walls.marks[roads.others[place]] != walls.marks[-1]:
                road = roads.incident[place]
                walls.crossing_roads[crossing], walls.crossed_walls[crossing] = road, wall
                walls.next_crossings[crossing], walls.last_crossings[road] = (
                    walls.last_crossings[road],
                    crossing,
                )
                neurons.costs[road] -= moat
                cut += neurons.on[road]
                crossing += 1
    walls.first_members[wall + 1], walls.first_crossings[wall + 1] = first + size, crossing
    walls.moats[wall], walls.cuts[wall], walls.lowest_members[wall] = moat, cut, lowest
    walls.size[0] += 1
    if is_faulty(walls, wall):
        include(walls.faulty, wall)
    return work

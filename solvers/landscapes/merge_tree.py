"""Laying out a graph's vertices on a line, so that its valleys and passes are those of the line.

The vertices are taken from the lowest up. One with no lower neighbour starts a basin. One whose lower
neighbours lie in a single basin goes at an end of it. One that touches several is their pass, and goes
between them. So the highest point between two minima is the least height over which a path joins them.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from solvers.arrays import Floats, Ints

_PASS_GAP = 1.0  # on each side of a pass, where a basin widens by 1 on each side as it grows e-fold


@dataclass(frozen=True)
class Profile:
    """Points from left to right. A pass between three basins is two points; any other vertex is one."""

    places: Floats  # from 0 to 1
    vertices: Ints
    minima: Ints  # a vertex at the bottom of each valley, the deepest first. A level floor counts once


@dataclass(eq=False)
class _Basin:
    bottom: int
    points: list[int]
    reach: float = 0.0  # from its centre to either end


@dataclass
class _Layout:
    vertices: list[int] = field(default_factory=list)
    places: list[float] = field(default_factory=list)  # each from the centre of its basin
    point_of: dict[int, int] = field(default_factory=dict)

    def add(self, vertex: int, place: float) -> int:
        self.point_of[vertex] = len(self.places)
        self.vertices.append(vertex)
        self.places.append(place)
        return self.point_of[vertex]

    def widen(self, basin: _Basin, vertex: int, below: int) -> None:
        """On the side of its lowest neighbour, so that a descent keeps to one wall."""
        basin.reach += 1 / len(basin.points)
        side = self.places[self.point_of[below]] or (-1) ** len(basin.points)
        basin.points.append(self.add(vertex, math.copysign(basin.reach, side)))

    def join(self, deeper: _Basin, other: _Basin, vertex: int) -> None:
        """The other goes on the side that is nearer the deeper one's bottom, which so stays central."""
        side = math.copysign(1, self.places[self.point_of[deeper.bottom]])
        shifts = -side * (other.reach + _PASS_GAP), side * (deeper.reach + _PASS_GAP)
        for basin, shift in zip((deeper, other), shifts, strict=True):
            for point in basin.points:
                self.places[point] += shift
        deeper.points += [*other.points, self.add(vertex, side * (deeper.reach - other.reach))]
        deeper.reach += other.reach + _PASS_GAP


def profile(heights: Floats, neighbours: Ints) -> Profile:
    """Of a connected graph, given a row of neighbours for each vertex."""
    order = np.argsort(heights, kind="stable")
    ranks = np.argsort(order)
    lowest = ranks[neighbours].min(axis=1)
    apart = int((lowest >= ranks).sum())  # basins, with those still to come
    layout, basins, minima = _Layout(), dict[int, _Basin](), [int(order[0])]
    for vertex, below in zip(order.tolist(), order[lowest[order]].tolist(), strict=True):
        if below not in basins:
            basins[vertex] = _Basin(vertex, [layout.add(vertex, 0.0)])
            continue
        touched = {basins.get(each) for each in neighbours[vertex].tolist()} if apart > 1 else {basins[below]}
        deepest, *others = sorted(filter(None, touched), key=lambda basin: ranks[basin.bottom])
        if not others:
            layout.widen(deepest, vertex, below)
        for other in others:
            layout.join(deepest, other, vertex)
            basins.update((layout.vertices[point], deepest) for point in other.points)
            if heights[other.bottom] < heights[vertex]:
                minima.append(other.bottom)
        basins[vertex], apart = deepest, apart - len(others)
    places = np.array(layout.places)
    across = np.argsort(places)
    places = (places[across] - places.min()) / np.ptp(places)
    return Profile(places, np.array(layout.vertices)[across], np.array(sorted(minima, key=ranks.__getitem__)))

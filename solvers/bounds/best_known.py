"""What is known of the optimum: a tour above it, a bound below it, and whether the two have met."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from solvers.arrays import Ints
from solvers.problems.cities import Cities

Slices: TypeAlias = Iterator[None]  # work that pauses often, and reports what it finds to `BestKnown`

TIE = 1e-12  # lengths closer than this share differ only by rounding
MARGIN = 1e-9  # the share of the length that comes off a bound, to be safe from rounding


@dataclass(frozen=True)
class Yardstick:
    length: float  # of the best known tour
    tour: Ints
    bound: float  # no tour is shorter
    proved: bool


class BestKnown:
    def __init__(self, cities: Cities, seconds: float) -> None:
        self.cities = cities
        self.seconds_left = seconds
        self.tour: Ints = np.arange(len(cities))
        self.length = cities.length(self.tour)
        self._bound = 0.0
        self._whole = _has_whole_distances(cities)

    def offer_tour(self, tour: Ints) -> None:
        length = self.cities.length(tour)
        if length < self.length:
            self.tour, self.length = tour.copy(), length

    def offer_bound(self, bound: float) -> None:
        """A bound's rounding errors are in proportion to the tour that was known when it was worked out."""
        bound = self.length if bound >= self.length * (1 - TIE) else bound - MARGIN * self.length
        # Where every distance is a whole number, so is the optimum.
        self._bound = max(self._bound, float(math.ceil(bound) if self._whole else bound))

    @property
    def yardstick(self) -> Yardstick:
        return Yardstick(self.length, self.tour, min(self._bound, self.length), self._bound >= self.length)


def _has_whole_distances(cities: Cities) -> bool:
    if cities.matrix is not None:
        return np.array_equal(cities.matrix, np.floor(cities.matrix))
    return cities.metric not in ("euclidean", "great-circle")

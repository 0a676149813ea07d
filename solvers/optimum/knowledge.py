"""What is known of the optimum: a tour above it, a bound below it, and whether the two have met."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from solvers.arrays import Ints
from solvers.problems.cities import Cities

Turns: TypeAlias = Iterator[None]  # work that pauses often, and reports what it finds to `Knowledge`

TIE = 1e-12  # lengths closer than this share differ only by rounding
MARGIN = 1e-9  # the share that comes off a bound before it is shown or rounded up


@dataclass(frozen=True)
class Yardstick:
    length: float  # of the best known tour
    tour: Ints
    bound: float  # no tour is shorter
    proved: bool


class Knowledge:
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
        self._bound = max(self._bound, bound)

    @property
    def _safe_bound(self) -> float:
        """Where every distance is a whole number, so is the optimum."""
        bound = self._bound * (1 - MARGIN)
        return float(math.ceil(bound) if self._whole else bound)

    @property
    def proved(self) -> bool:
        return max(self._bound, self._safe_bound) >= self.length * (1 - TIE)

    @property
    def yardstick(self) -> Yardstick:
        return Yardstick(
            self.length, self.tour, self.length if self.proved else self._safe_bound, self.proved
        )


def _has_whole_distances(cities: Cities) -> bool:
    if cities.matrix is not None:
        return np.array_equal(cities.matrix, np.floor(cities.matrix))
    return cities.metric not in ("euclidean", "great-circle")

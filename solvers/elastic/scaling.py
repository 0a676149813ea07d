"""Cities scaled to a box of side 1 round their centroid, so that one setting suits every map."""

from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats
from solvers.problems.cities import Cities


@dataclass(frozen=True)
class Scaling:
    centre: Floats
    scale: float  # the same for every axis, or the tour would be short on a distorted map

    @classmethod
    def around(cls, cities: Cities) -> "Scaling":
        axes = np.ascontiguousarray(cities.positions.T)
        return cls(axes.mean(axis=1), float(np.ptp(axes, axis=1).max()) or 1.0)

    def inward(self, positions: Floats) -> Floats:
        return np.ascontiguousarray((positions - self.centre) / self.scale)

    def outward(self, points: Floats) -> Floats:
        return points * self.scale + self.centre

    def taken_from(self, old: "Scaling", points: Floats) -> Floats:
        """The same places on the map, clipped: bringing in a far city can change the scale by any factor."""
        return self.inward(old.outward(points)).clip(-1, 1)

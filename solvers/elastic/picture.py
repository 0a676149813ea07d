"""A ring, and arrows on it, as layers on the map. Any solver with a ring can draw it with these."""

from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats
from solvers.elastic.scaling import Scaling
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.view import Forces, Ring

_MOST_ARROWS = 300


@dataclass(frozen=True)
class RingPicture:
    """Takes scaled points and lengths."""

    cities: Cities
    scaling: Scaling

    def ring(self, ring: Floats, radius: float) -> Ring:
        return Ring(self._on_map(ring), radius * self.scaling.scale)

    def arrows(self, ring: Floats, vectors: Floats, role: Role) -> Forces:
        shown = slice(None, None, -(-len(ring) // _MOST_ARROWS))
        origins = self._on_map(ring[shown])
        return Forces(origins, self._on_map(ring[shown] + vectors[shown]) - origins, role)

    def _on_map(self, points: Floats) -> Floats:
        return np.ascontiguousarray(self.cities.on_map(self.scaling.outward(points)))

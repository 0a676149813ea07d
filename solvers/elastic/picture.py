"""A ring, and arrows on it, as layers on the map. Any solver with a ring can draw it with these."""

from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats
from solvers.elastic.patch import Patch, warm_cities, whole_ring
from solvers.elastic.scaling import Scaling
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.view import Forces, Layer, Marks, Ring

_MOST_ARROWS = 300


@dataclass(frozen=True)
class RingPicture:
    """Takes scaled points and lengths."""

    cities: Cities
    scaling: Scaling

    def ring(self, ring: Floats, radius: float) -> Ring:
        return Ring(self._on_map(ring), radius * self.scaling.scale)

    def patched_ring(self, patch: Patch, ring: Floats, radius: float) -> list[Layer]:
        """The whole ring. A warm patch's cities are circled, in place of every city's reach."""
        if not len(patch.pins):
            return [self.ring(ring, radius)]
        whole = whole_ring(patch, ring, self.scaling.inward(self.cities.positions))
        return [self.ring(whole, 0.0), Marks(warm_cities(patch), Role.HEAT)]

    def arrows(self, ring: Floats, vectors: Floats, role: Role) -> Forces:
        shown = slice(None, None, max(1, -(-len(ring) // _MOST_ARROWS)))
        origins = self._on_map(ring[shown])
        return Forces(origins, self._on_map(ring[shown] + vectors[shown]) - origins, role)

    def _on_map(self, points: Floats) -> Floats:
        return np.ascontiguousarray(self.cities.on_map(self.scaling.outward(points)))

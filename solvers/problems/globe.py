"""Drawing the Earth: an azimuthal equidistant map centred on the cities, which has no date line."""

from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats
from solvers.problems.metric import EARTH_RADIUS


def on_sphere(radians: Floats) -> Floats:
    """(latitude, longitude) rows as points in space, in kilometres."""
    latitude, longitude = radians.T
    around = np.cos(latitude)
    x, y, z = around * np.cos(longitude), around * np.sin(longitude), np.sin(latitude)
    positions: Floats = EARTH_RADIUS * np.column_stack([x, y, z])
    return positions


def to_degrees(positions: Floats) -> Floats:
    x, y, z = positions.T
    return np.column_stack([np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(y, x))])


@dataclass(frozen=True)
class Projection:
    axes: Floats  # rows: east, north and up at the map's centre

    @classmethod
    def around(cls, positions: Floats) -> "Projection":
        latitude, longitude = np.radians(to_degrees(positions.sum(axis=0, keepdims=True))[0])
        up = on_sphere(np.array([[latitude, longitude]]))[0] / EARTH_RADIUS
        east = np.array([-np.sin(longitude), np.cos(longitude), 0.0])
        return cls(np.array([east, np.cross(up, east), up]))

    def flatten(self, positions: Floats) -> Floats:
        """Points in space as kilometres east and north on the map."""
        east, north, up = self.axes @ positions.T
        reach, bearing = EARTH_RADIUS * np.arctan2(np.hypot(east, north), up), np.arctan2(north, east)
        return np.column_stack([reach * np.cos(bearing), reach * np.sin(bearing)])

    def lift(self, flat: Floats) -> Floats:
        """The inverse of `flatten`."""
        angle, bearing = np.hypot(*flat.T) / EARTH_RADIUS, np.arctan2(flat[:, 1], flat[:, 0])
        local = np.column_stack(
            [np.sin(angle) * np.cos(bearing), np.sin(angle) * np.sin(bearing), np.cos(angle)]
        )
        positions: Floats = EARTH_RADIUS * local @ self.axes
        return positions

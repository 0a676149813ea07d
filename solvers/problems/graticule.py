"""Lines of latitude and longitude on the map of geographic cities."""

import numpy as np

from solvers.arrays import Floats
from solvers.problems.cities import Cities
from solvers.problems.globe import on_sphere, to_degrees
from solvers.problems.metric import EARTH_RADIUS

_SPACINGS = [*(factor * 10.0**power for power in range(-5, 1) for factor in (1, 2, 5)), 10, 15, 30]  # degrees
_FURTHEST = 0.97 * np.pi * EARTH_RADIUS  # the point opposite the centre is the map's whole rim
_SAMPLES = 97


def graticule(cities: Cities) -> list[tuple[str, Floats]]:
    """Labelled lines of map points, over somewhat more than the cities cover."""
    if not cities.geographic or not len(cities):
        return []
    reach = min(max(1.0, 2.5 * np.hypot(*cities.layout.T).max()), _FURTHEST)
    spacing = next((each for each in _SPACINGS if np.radians(each) * EARTH_RADIUS > reach / 8), 30)
    latitude, longitude = to_degrees(cities.projection.axes[2:])[0]
    up = np.degrees(reach / EARTH_RADIUS)
    south, north = max(-90, latitude - up), min(90, latitude + up)
    across = min(180, up / max(np.cos(np.radians(max(-south, north))), 1e-9))
    meridian_spacing = next((each for each in _SPACINGS if each >= max(spacing, across / 12)), 30)
    along = np.linspace(south, north, _SAMPLES), np.linspace(longitude - across, longitude + across, _SAMPLES)
    lines = [(_label(at, "NS"), (at, along[1])) for at in _multiples(spacing, south, north)]
    for at in _multiples(meridian_spacing, longitude - across, longitude + across):
        lines.append((_label((at + 180) % 360 - 180, "EW"), (along[0], at)))
    return [(label, part) for label, degrees in lines for part in _within(cities, degrees, reach)]


def _multiples(spacing: float, low: float, high: float) -> Floats:
    return spacing * np.arange(np.ceil(low / spacing), np.ceil(high / spacing), dtype=np.float64)


def _label(degrees: float, sides: str) -> str:
    size = round(abs(degrees), 6)
    return f"{size:.8g}°{'' if size in (0, 180) else sides[int(degrees < 0)]}"


def _within(cities: Cities, degrees: tuple[Floats | float, Floats | float], reach: float) -> list[Floats]:
    """The unbroken stretches of a line that lie within reach of the centre."""
    points = cities.on_map(on_sphere(np.radians(np.column_stack(np.broadcast_arrays(*degrees)))))
    inside = np.hypot(*points.T) <= reach
    leaps = np.hypot(*np.diff(points, axis=0).T) > reach / 2
    stretches = np.split(np.arange(len(points)), np.flatnonzero(np.diff(inside) | leaps) + 1)
    return [points[stretch] for stretch in stretches if inside[stretch[0]] and len(stretch) > 1]

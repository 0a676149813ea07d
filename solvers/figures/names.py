"""Cities' names, each beside its city and clear of the others."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from solvers.arrays import Floats
from solvers.figures.palette import COLOURS
from solvers.text import quoted

_GAPS = (7, 22, 40, 60)  # points from a city; a name beyond the first gets a line to it
_TURNS = np.pi / 8 * np.array(sorted(range(-7, 9), key=abs))  # away from the preferred bearing
_DOT, _PADDING = 4, 1.5  # points


def draw_names(axes: Axes, places: Floats, names: tuple[str, ...], tour: list[int] | None) -> int:
    """Returns how many had to be left out for lack of room."""
    size = 14 if len(names) <= 26 else 11
    axes.apply_aspect()
    in_points = 72 / axes.figure.dpi
    dots, frame = axes.transData.transform(places) * in_points, axes.bbox.get_points() * in_points
    centres, halves = dots, np.full_like(dots, _DOT)  # of the boxes that are taken
    for name, place, dot, bearing in zip(names, places, dots, _clear_sides(places, tour), strict=True):
        width = text_to_path.get_text_width_height_descent(quoted(name), FontProperties(size=size), False)[0]
        half = np.array([width, size]) / 2 + _PADDING
        spots = dot + _offsets(bearing, half)
        free = (np.abs(spots[:, None] - centres) >= half + halves).any(axis=2).all(axis=1)
        free &= ((spots - half >= frame[0]) & (spots + half <= frame[1])).all(axis=1)
        if not free.any():
            continue
        best = int(free.argmax())
        line = {"arrowstyle": "-", "color": COLOURS["muted"], "linewidth": 0.6, "shrinkA": 0}
        axes.annotate(
            quoted(name),
            tuple(place),
            tuple(spots[best] - dot),
            textcoords="offset points",
            arrowprops=line if best >= len(_TURNS) else None,
            color=COLOURS["ink"],
            bbox={"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0},  # over a leg of the tour
            size=size,
            ha="center",
            va="center",
        )
        centres, halves = np.vstack([centres, spots[best]]), np.vstack([halves, half])
    return 2 * len(names) - len(centres)


def _offsets(bearing: float, half: Floats) -> Floats:
    """From a city to where its name's centre might go, the best first."""
    directions = np.column_stack([np.cos(bearing + _TURNS), np.sin(bearing + _TURNS)])
    to_the_edge = half * directions / np.abs(directions).max(axis=1, keepdims=True)
    return np.vstack([gap * directions + to_the_edge for gap in _GAPS])


def _clear_sides(places: Floats, tour: list[int] | None) -> Floats:
    """For each city, the bearing that lies furthest from both of its legs."""
    bearings = np.full(len(places), np.pi / 4)
    if tour:
        stops = places[tour] @ np.array([1, 1j])
        back, on = (np.angle(np.roll(stops, shift) - stops) for shift in (1, -1))
        bearings[tour] = (back + on) / 2 + np.pi * (np.abs(back - on) < np.pi)
    return bearings

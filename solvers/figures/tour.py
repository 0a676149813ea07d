"""A tour on its map."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from solvers.arrays import Floats
from solvers.figures.names import draw_names
from solvers.figures.palette import COLOURS
from solvers.problems.cities import Cities
from solvers.problems.graticule import graticule
from solvers.text import Language, Text, quoted
from solvers.vocabulary import CITIES, TOUR

LENGTH = Text("Length {length}", "长度 {length}")
NO_TOUR = Text("No valid tour", "没有有效回路")
FACTS = Text(
    "{count} cities · {solver} · seed {seed} · step {step}",
    "{count} 个城市 · {solver} · 种子 {seed} · 第 {step} 步",
)
SCALED = Text(
    "Laid out by multidimensional scaling; lengths come from the distance matrix.",
    "位置由多维缩放得出；长度来自距离矩阵。",
)
FLATTENED = Text(
    "The first two of {count} coordinates; lengths use them all.",
    "图中只画出 {count} 个坐标中的前两个；长度用到全部坐标。",
)
UNNAMED = Text("Names left out for lack of room: {count}.", "因空间不足而省略的名称：{count} 个。")

_INCHES = (9.6, 7.2)
_MOST_NAMED, _MOST_DOTTED = 60, 3000
_POINTS_A_LEG = 24


@dataclass(frozen=True)
class Solution:
    """A tour, and what the captions say of where it came from."""

    cities: Cities
    tour: list[int] | None
    length: float | None
    solver: str
    seed: int
    step: int


def tour_figure(solution: Solution, language: Language = "en") -> Figure:
    cities = solution.cities
    figure = Figure(figsize=_INCHES)
    axes = figure.add_axes((0, 0, 1, 0.88))
    places, route = cities.layout[:, :2], _route(cities, solution.tour or [])
    _frame(axes, np.vstack([places, route]))
    _draw_axes(axes, cities)
    _draw_tour(axes, places, route, language)
    unnamed = draw_names(axes, places, cities.labels, solution.tour) if len(cities) <= _MOST_NAMED else 0
    _draw_captions(axes, solution, unnamed, language)
    return figure


def _route(cities: Cities, tour: list[int]) -> Floats:
    """The closed tour as map points. On the globe each leg follows its great circle."""
    if not cities.geographic or len(tour) > _MOST_DOTTED:
        return cities.layout[tour + tour[:1], :2]
    starts, ends = cities.positions[tour, None], cities.positions[tour[1:] + tour[:1], None]
    chords = starts + np.linspace(0, 1, _POINTS_A_LEG)[:, None] * (ends - starts)
    return cities.on_map(chords.reshape(-1, 3))


def _frame(axes: Axes, places: Floats) -> None:
    """Equal scales, in a frame that is never a sliver, even for cities on a line."""
    low, high = (places.min(axis=0), places.max(axis=0)) if len(places) else np.zeros((2, 2))
    reach = float((high - low).max()) or float(np.abs(high).max()) or 1.0
    half = np.maximum(high - low, (0.8 * reach, 0.3 * reach)) / 2 + 0.09 * reach
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")


def _draw_axes(axes: Axes, cities: Cities) -> None:
    """Cities that were laid out from their distances have no coordinates to read."""
    axes.set(xlabel="x", ylabel="y")
    axes.spines[:].set_color(COLOURS["rule"])
    axes.tick_params(colors=COLOURS["muted"], labelsize=11)
    if cities.geographic or cities.points is None:
        axes.set_axis_off()
    if cities.geographic:
        _draw_graticule(axes, cities)


def _draw_graticule(axes: Axes, cities: Cities) -> None:
    """A line is labelled at its left or lower end, unless another label is there, as at a pole."""
    low, high = np.transpose([axes.get_xlim(), axes.get_ylim()])
    room, taken = (high - low).max() * np.array([0.09, 0.035]), np.empty((0, 2))
    for label, line in graticule(cities):
        axes.plot(*line.T, color=COLOURS["rule"], linewidth=0.8, zorder=0)
        shown = line[((low <= line) & (line <= high)).all(axis=1)]
        if len(shown) < 2:
            continue
        along = int(np.ptp(shown, axis=0).argmax())
        end = shown[shown[:, along].argmin()]
        if (np.abs(taken - end) > room).any(axis=1).all():
            across, up = (("right", "center"), ("center", "top"))[along]
            axes.text(end[0], end[1], label, color=COLOURS["muted"], size=11, ha=across, va=up, zorder=1)
            taken = np.vstack([taken, end])


def _draw_tour(axes: Axes, places: Floats, route: Floats, language: Language) -> None:
    width = float(np.clip(30 / np.sqrt(max(len(places), 1)), 0.25, 2.8))
    if len(route):
        axes.plot(*route.T, color=COLOURS["valid"], linewidth=width, gid="tour", label=TOUR[language])
    crowded = len(places) > _MOST_DOTTED
    if not (crowded and len(route)):  # that many dots would hide the tour
        axes.plot(
            *places.T,
            "o",
            color=COLOURS["ink"],
            markersize=2.8 * width,
            markeredgewidth=0,
            rasterized=crowded,
            label=CITIES[language],
        )
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=13)


def _draw_captions(axes: Axes, solution: Solution, unnamed: int, language: Language) -> None:
    def write(text: str, edge: int, points_above: float, size: float, colour: str) -> None:
        offset = (0, points_above)
        axes.annotate(text, (0, edge), offset, "axes fraction", "offset points", size=size, color=colour)

    cities = solution.cities
    unit = " km" if cities.geographic else ""
    outcome = NO_TOUR() if solution.length is None else LENGTH(length=_rounded(solution.length) + unit)
    facts = FACTS(
        count=f"{len(cities):,}",
        solver=quoted(solution.solver),
        seed=solution.seed,
        step=f"{solution.step:,}",
    )
    write(
        " · ".join(filter(None, [quoted(cities.title), outcome.render(language)])), 1, 34, 22, COLOURS["ink"]
    )
    write(facts.render(language), 1, 10, 14, COLOURS["muted"])
    notes = [UNNAMED(count=unnamed)] if unnamed else []
    if cities.points is None:
        notes.append(SCALED())
    elif cities.points.shape[1] > 2:
        notes.append(FLATTENED(count=cities.points.shape[1]))
    for line, note in enumerate(notes):
        write(note.render(language), 0, -52 - 18 * line, 13, COLOURS["muted"])


def _rounded(length: float) -> str:
    return f"{length:,.0f}" if 1e4 <= length < 1e15 else f"{length:,.5g}"

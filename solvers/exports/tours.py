"""A result's tour as a table and as TSPLIB. Both count cities from 1, and start at the first."""

from itertools import accumulate

import numpy as np

from solvers.exports.table import csv_text
from solvers.problems.cities import Cities
from solvers.problems.metric import tour_length
from solvers.runs.result import Result
from solvers.text import InputError, Text, tidy

NO_TOUR = Text("This run has no valid tour to export.", "这次运行没有可导出的有效回路。")


def tour_csv(result: Result) -> str:
    """A stop's leg leads to the next stop, so the last running total is the tour's length."""
    tour, cities = _from_first_city(result), result.cities
    axes, places = _coordinates(cities)
    legs = _legs(cities, tour)
    rows = (
        [stop, city + 1, cities.labels[city], *places[city], leg, total]
        for stop, (city, leg, total) in enumerate(zip(tour, legs, accumulate(legs), strict=True), 1)
    )
    return csv_text(["stop", "number", "name", *axes, "leg_length", "running_total"], rows)


def tour_tsplib(result: Result) -> str:
    tour = _from_first_city(result)
    lines = [
        f"NAME : {tidy(result.cities.title) or 'tourscape'}.tour",
        f"COMMENT : Length {result.length:.10g}",
        "TYPE : TOUR",
        f"DIMENSION : {len(tour)}",
        "TOUR_SECTION",
        *(str(city + 1) for city in tour),
        "-1",
        "EOF",
    ]
    return "\n".join(lines) + "\n"


def _from_first_city(result: Result) -> list[int]:
    if not result.tour or result.length is None:
        raise InputError(NO_TOUR())
    start = result.tour.index(0)
    return result.tour[start:] + result.tour[:start]


def _legs(cities: Cities, tour: list[int]) -> list[float]:
    """Each is half of the trip there and back, so that exporting has no kernel of its own to compile."""
    return [tour_length(cities.space, ends) / 2 for ends in np.column_stack([tour, np.roll(tour, -1)])]


def _coordinates(cities: Cities) -> tuple[list[str], list[list[float]]]:
    """Headings, and a row a city. A layout made up for a matrix is not data, and is left out."""
    if cities.points is None:
        return [], [[]] * len(cities)
    if cities.geographic:
        in_minutes = cities.metric == "GEO"  # TSPLIB's 12.30 is twelve and a half degrees
        degrees = np.degrees(cities.space.table).round(4) if in_minutes else cities.points
        return ["latitude", "longitude"], degrees.tolist()
    count = cities.points.shape[1]
    axes = list("xyz"[:count]) if count <= 3 else [f"x{axis + 1}" for axis in range(count)]
    return axes, cities.points.tolist()

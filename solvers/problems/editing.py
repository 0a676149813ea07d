"""Adding, moving and deleting cities by their place on the map."""

from collections.abc import Sequence
from itertools import chain, count
from string import ascii_uppercase

import numpy as np

from solvers.arrays import Floats
from solvers.problems.cities import Cities
from solvers.problems.globe import to_degrees
from solvers.text import InputError, Text

NO_COORDINATES = Text(
    "These distances come from a matrix, so a city cannot be added or moved. Clear them to place your own.",
    "这些距离来自矩阵，因此不能添加或移动城市。清空城市后即可自行放置。",
)
NO_SUCH_CITY = Text("There is no city number {city}.", "没有第 {city} 号城市。")


def with_city(cities: Cities, place: Sequence[float]) -> Cities:
    taken = set(cities.labels)
    letters = "" if any(name.isdigit() for name in cities.names) else ascii_uppercase
    fresh = chain(letters, map(str, count(1)))
    names = (*cities.names, next(name for name in fresh if name not in taken)) if cities.names else ()
    points = _points(cities)
    template = points.mean(axis=0) if len(points) else np.zeros(points.shape[1])
    return _changed(cities, points=np.vstack([points, _point_at(cities, place, template)]), names=names)


def with_city_moved(cities: Cities, city: int, place: Sequence[float]) -> Cities:
    _check_index(cities, city)
    points = _points(cities).copy()
    points[city] = _point_at(cities, place, points[city])
    return _changed(cities, points=points)


def without_city(cities: Cities, city: int) -> Cities:
    _check_index(cities, city)
    if len(cities) == 1:
        return no_cities()
    kept = np.arange(len(cities)) != city
    return _changed(
        cities,
        points=None if cities.points is None else cities.points[kept],
        matrix=None if cities.matrix is None else cities.matrix[kept][:, kept],
        names=cities.labels[:city] + cities.labels[city + 1 :],
    )


def no_cities() -> Cities:
    return Cities(points=np.zeros((0, 2)))


def _changed(cities: Cities, **fields: object) -> Cities:
    """The title goes, since these are no longer the cities that it named."""
    return Cities.checked({"metric": cities.metric, "names": cities.names, **fields})


def _check_index(cities: Cities, city: int) -> None:
    if not 0 <= city < len(cities):
        raise InputError(NO_SUCH_CITY(city=city + 1))


def _points(cities: Cities) -> Floats:
    if cities.points is None or cities.metric == "matrix":
        raise InputError(NO_COORDINATES())
    return cities.points


def _point_at(cities: Cities, place: Sequence[float], template: Floats) -> Floats:
    """The stored form of a place on the map; `template` supplies the coordinates that the map lacks."""
    if not cities.geographic:
        shown = min(len(place), len(template))
        return np.concatenate([place[:shown], template[shown:]])
    degrees: Floats = to_degrees(cities.projection.lift(np.array([place[:2]])))[0]
    return np.trunc(degrees) + 0.6 * (degrees - np.trunc(degrees)) if cities.metric == "GEO" else degrees

"""The points of a GeoJSON document."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from solvers import limits
from solvers.formats.json_table import keys_of
from solvers.formats.numbers import as_cell, number
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities, check_count, tidy_names
from solvers.formats.source import Source
from solvers.formats.tables import headings
from solvers.problems.cities import Cities
from solvers.problems.city_checks import LARGEST_DEGREES
from solvers.text import InputError, Text, quoted

BAD_FEATURE = Text(
    "Feature {feature} has “{value}” where a point is needed. Correct it or remove the feature.",
    "第 {feature} 个要素的“{value}”应为一个点。请更正或删除该要素。",
)
NOT_DEGREES = Text(
    "Feature {feature} lies at {value}, but GeoJSON gives a longitude, then a latitude within ±90. "
    "Are they swapped? If they are not degrees, set “kind” to planar.",
    "第 {feature} 个要素位于 {value}，但 GeoJSON 应先给经度，再给 ±90 之内的纬度。两者是否颠倒了？"
    "若不是经纬度，请将“kind”设为 planar。",
)
ONLY_SHAPES = Text(
    "This GeoJSON has lines or areas but no points. Cities must be points.",
    "此 GeoJSON 只有线或面，没有点。城市必须是点。",
)
SHAPES_SKIPPED = Text("Lines and areas were left out: {count}.", "已略过线和面：{count} 个。")
OWN_LAYOUT = Text(
    "GeoJSON gives a longitude and then a latitude, so the options for tables were not used.",
    "GeoJSON 总是先给经度、再给纬度，因此未使用针对表格的选项。",
)
NO_SUCH_PROPERTY = Text(
    "No feature has the property “{choice}”. The properties are {keys}.",
    "没有要素具有属性“{choice}”。现有的属性：{keys}。",
)

_SHAPES = ("linestring", "multilinestring", "polygon", "multipolygon")


def recognises(source: Source) -> bool:
    return _features(source.json) is not None


def read(source: Source, options: ReadOptions) -> ParsedCities:
    points, owners, shapes = [], [], 0
    features = _features(source.json) or []
    for place, feature in enumerate(features):
        for position in _positions(feature, place + 1):
            if position is None:
                shapes += 1
            else:
                points.append(position)
                owners.append(place)
                check_count(len(points), limits.CITIES)
    if shapes and not points:
        raise InputError(ONLY_SHAPES())
    check_count(len(points), limits.CITIES)
    table, geographic = np.array(points), options.kind != "planar"
    for city in np.flatnonzero((np.abs(table) > LARGEST_DEGREES[::-1]).any(axis=1) & geographic)[:1]:
        raise InputError(NOT_DEGREES(feature=owners[city] + 1, value=list(points[city])))
    cities = Cities.checked(
        {
            "metric": "great-circle" if geographic else "euclidean",
            "points": table[:, ::-1] if geographic else table,
            "names": _names([features[owner] for owner in owners], options),
        }
    )
    notes = [SHAPES_SKIPPED(count=shapes)] if shapes else []
    if options.columns or options.kind == "matrix":
        notes.append(OWN_LAYOUT())
    return ParsedCities(cities, "geojson", tuple(notes))


def _type(item: Any) -> str:
    return as_cell(item.get("type")).lower() if isinstance(item, dict) else ""


def _features(document: Any) -> list[Any] | None:
    """None for other JSON, such as a table's records with a column “type”."""
    if isinstance(document, list):
        return document if any(map(_is_feature, document[:1])) else None
    if _is_feature(document):
        return [document]
    features = document.get("features") if isinstance(document, dict) else None
    return features if isinstance(features, list) else None


def _is_feature(item: Any) -> bool:
    """Or a bare geometry, which is read as one."""
    known = _type(item) in ("feature", "point", "multipoint", "geometrycollection", *_SHAPES)
    return known and any(key in item for key in ("geometry", "geometries", "coordinates"))


def _positions(item: Any, feature: int) -> Iterator[tuple[float, float] | None]:
    """The item's points, and None for each line or area."""
    geometry = item.get("geometry", item) if isinstance(item, dict) else item
    parts = geometry.get("geometries") if _type(geometry) == "geometrycollection" else [geometry]
    for part in parts if isinstance(parts, list) else [geometry]:
        kind = _type(part)
        if kind in _SHAPES:
            yield None
        elif kind == "point":
            yield _position(part.get("coordinates"), feature)
        elif kind == "multipoint" and isinstance(part.get("coordinates"), list):
            yield from (_position(each, feature) for each in part["coordinates"])
        else:
            raise _bad_feature(feature, kind or part)


def _position(value: Any, feature: int) -> tuple[float, float]:
    """Longitude and latitude; a height may follow them."""
    if isinstance(value, list) and len(value) >= 2:
        x, y = (each if isinstance(each, float) else number(as_cell(each), "point") for each in value[:2])
        if abs(x) <= limits.MAGNITUDE and abs(y) <= limits.MAGNITUDE:
            return x, y
    raise _bad_feature(feature, value)


def _bad_feature(feature: int, value: Any) -> InputError:
    return InputError(BAD_FEATURE(feature=feature, value=quoted(json.dumps(value, ensure_ascii=False))))


def _names(features: list[Any], options: ReadOptions) -> tuple[str, ...]:
    """From the property that names cities; where that is empty, from the feature's first text."""
    records = [each if isinstance(each := feature.get("properties"), dict) else {} for feature in features]
    keys = keys_of(records)
    if options.name_column:
        key = next((key for key in keys if key.casefold() == options.name_column.casefold()), None)
        if key is None:
            raise InputError(
                NO_SUCH_PROPERTY(choice=quoted(options.name_column), keys=quoted(", ".join(keys)))
            )
    else:
        place = headings.name_place(keys)
        key = None if place is None else keys[place]
    names = [
        as_cell(record.get(key)) or next((text for text in record.values() if isinstance(text, str)), "")
        for record in records
    ]
    return tidy_names(names) if any(names) else ()

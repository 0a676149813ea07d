"""GeoJSON points, and JSON lists that are tables."""

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from solvers import limits
from solvers.formats.delimited import MOST_CELLS, TOO_LARGE, Grid, Row, collect
from solvers.formats.numbers import as_cell, number
from solvers.formats.parsed import Reading, ReadOptions, check_count, checked_cities, tidy_names
from solvers.formats.tables import headings
from solvers.text import InputError, Text, quoted

BAD_JSON = Text(
    "This is not valid JSON: line {line}, at “{value}”.", "这不是有效的 JSON：第 {line} 行，“{value}”处。"
)
TOO_DEEP = Text("This JSON is nested too deeply.", "此 JSON 嵌套过深。")
OTHER_JSON = Text(
    "This JSON is neither GeoJSON nor a list of cities.", "此 JSON 既不是 GeoJSON，也不是城市列表。"
)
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
NO_SUCH_PROPERTY = Text(
    "No feature has the property “{choice}”. The properties are {keys}.",
    "没有要素具有属性“{choice}”。现有的属性：{keys}。",
)

_START = re.compile(r'\s*(?://.*\s*){0,20}+(?=\{\s*["}]|\[\s*[\[{])')
_SHAPES = ("linestring", "multilinestring", "polygon", "multipolygon")
_MOST_CONTAINERS = 10 * limits.CITIES
_MOST_KEYS = 256


def parse_json(text: str) -> Any:
    """None unless the text is meant as JSON."""
    start = _START.match(text)
    if not start:
        return None
    if text.count("{") + text.count("[") > _MOST_CONTAINERS or text.count(",") > MOST_CELLS:
        raise InputError(TOO_LARGE)
    try:
        return json.loads("\n" * start[0].count("\n") + text[start.end() :], parse_int=float)
    except RecursionError:
        raise InputError(TOO_DEEP()) from None
    except json.JSONDecodeError as error:
        near = error.doc[max(0, error.pos - 20) : error.pos + 20]
        raise InputError(BAD_JSON(line=error.lineno, value=quoted(near))) from None


def json_grid(document: Any) -> Grid | None:
    """A list of rows or of records as a table, whose lines are the list's items. None for GeoJSON."""
    if not isinstance(document, list) or any(_type(item) in ("feature", "point") for item in document[:1]):
        return None
    check_count(len(document), limits.CITIES + 1)
    if all(isinstance(item, list) for item in document):
        return Grid(collect(Row(line, list(map(as_cell, item))) for line, item in enumerate(document, 1)))
    if not all(isinstance(item, dict) for item in document):
        raise InputError(OTHER_JSON())
    keys = _keys(document)
    rows = (Row(line, [as_cell(item.get(key)) for key in keys]) for line, item in enumerate(document, 1))
    return Grid([Row(0, keys), *collect(rows)] if any(keys) else [])


def read_geojson(document: Any, options: ReadOptions) -> Reading:
    points, owners, shapes = [], [], 0
    features = _features(document)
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
    for city in np.flatnonzero((np.abs(table) > [360, 90]).any(axis=1) & geographic)[:1]:
        raise InputError(NOT_DEGREES(feature=owners[city] + 1, value=list(points[city])))
    cities = checked_cities(
        metric="great-circle" if geographic else "euclidean",
        points=table[:, ::-1] if geographic else table,
        names=_names([features[owner] for owner in owners], options),
    )
    return Reading(cities, "geojson", (SHAPES_SKIPPED(count=shapes),) if shapes else ())


def _type(item: Any) -> str:
    return as_cell(item.get("type")).lower() if isinstance(item, dict) else ""


def _features(document: Any) -> list[Any]:
    if _type(document) in ("feature", "point", "multipoint", "geometrycollection", *_SHAPES):
        return [document]
    features = document if isinstance(document, list) else document.get("features")
    if not isinstance(features, list):
        raise InputError(OTHER_JSON())
    return features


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


def _keys(records: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(key for record in records for key in record))[:_MOST_KEYS]


def _names(features: list[Any], options: ReadOptions) -> tuple[str, ...]:
    """From the property that names cities; where that is empty, from the feature's first text."""
    records = [each if isinstance(each := feature.get("properties"), dict) else {} for feature in features]
    keys = _keys(records)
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

"""The points of a GeoJSON document."""

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from solvers import limits
from solvers.formats.nested import keys_of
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
    "Feature {feature} lies at {value}, but this format gives a longitude, then a latitude within ±90. "
    "Are they swapped? If they are not degrees, set “kind” to planar.",
    "第 {feature} 个要素位于 {value}，但此格式应先给经度，再给 ±90 之内的纬度。两者是否颠倒了？"
    "若不是经纬度，请将“kind”设为 planar。",
)
ONLY_SHAPES = Text(
    "This file has lines or areas but no points. Cities must be points.",
    "此文件只有线或面，没有点。城市必须是点。",
)
SHAPES_SKIPPED = Text("Lines and areas were left out: {count}.", "已略过线和面：{count} 个。")
OWN_LAYOUT = Text(
    "This format says where its longitudes and latitudes are, so the options for tables were not used.",
    "此格式自带经纬度的位置，因此未使用针对表格的选项。",
)
NO_SUCH_PROPERTY = Text(
    "No feature has the property “{choice}”. The properties are {keys}.",
    "没有要素具有属性“{choice}”。现有的属性：{keys}。",
)
UNPLACED = Text("Features without a position were left out: {count}.", "已略过没有位置的要素：{count} 个。")
OTHER_CRS = Text(
    "This GeoJSON is in the coordinate system “{name}”, which may not be longitude and latitude. "
    "Set “kind” to planar for straight lines in its own units, or to geographic if these are degrees.",
    "此 GeoJSON 使用坐标系“{name}”，可能不是经纬度。"
    "将“kind”设为 planar 可按其自身单位计算直线距离；若确是经纬度，请设为 geographic。",
)

# WGS 84, and the datums of Europe, North America, Australia and China, which are within metres of it.
_DEGREES = re.compile(r"CRS:?8[34]|\b(?:4326|4979|4258|4269|4283|7844|4490)\b", re.IGNORECASE)
_SHAPES = ("linestring", "multilinestring", "polygon", "multipolygon")


def recognises(source: Source) -> bool:
    return is_geojson(source.json)


def is_geojson(document: Any) -> bool:
    return _features(document) is not None


def read(source: Source, options: ReadOptions) -> ParsedCities:
    crs = source.json.get("crs") if isinstance(source.json, dict) else None
    name = as_cell(crs.get("properties", crs) if isinstance(crs, dict) else crs)
    if name and not _DEGREES.search(name) and options.kind not in ("planar", "geographic"):
        raise InputError(OTHER_CRS(name=quoted(name.removeprefix("{'name': ").strip("{}'"))))
    return read_features(_features(source.json) or [], options, "geojson")


def read_features(features: list[Any], options: ReadOptions, format_name: str) -> ParsedCities:
    points, owners, shapes, unplaced = [], [], 0, 0
    for place, feature in enumerate(features):
        positions = list(_positions(feature, place + 1))
        unplaced += not positions
        for position in positions:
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
    notes += [UNPLACED(count=unplaced)] if unplaced else []
    if options.columns or options.kind == "matrix":
        notes.append(OWN_LAYOUT())
    return ParsedCities(cities, format_name, tuple(notes))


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
    waiting = [item.get("geometry", item) if isinstance(item, dict) else item]
    while waiting:
        part = waiting.pop()
        kind = _type(part)
        if part is None or (kind and part.get("coordinates") == []):  # how GeoJSON says “nowhere”
            continue
        if kind in _SHAPES:
            yield None
        elif kind == "geometrycollection" and isinstance(part.get("geometries"), list):
            waiting += reversed(part["geometries"])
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
    """From the property that names cities; where that is empty, from the text that varies most."""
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
    variety = {
        key: len({text for record in records if isinstance(text := record.get(key), str)}) for key in keys
    }
    varied = sorted(filter(variety.get, keys), key=lambda key: -variety[key])
    names = [next(filter(None, (as_cell(each.get(at)) for at in (key, *varied))), "") for each in records]
    return tidy_names(names) if any(names) else ()

"""The places of a map saved as KML or GPX, read as GeoJSON's features."""

import re
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from solvers import limits
from solvers.formats.geojson import read_features
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities
from solvers.formats.source import Source
from solvers.formats.tables.grid import TOO_LARGE
from solvers.text import InputError, Text

BAD_XML = Text("This is not valid XML: see line {line}.", "这不是有效的 XML：请检查第 {line} 行。")
ENTITIES = Text(
    "This XML defines entities, which are not expanded. Remove its DOCTYPE.",
    "此 XML 定义了实体，而实体不会被展开。请删除其 DOCTYPE。",
)
ALONG_LINES = Text(
    "The file has no waypoints, so the points along its routes or tracks were read as cities.",
    "文件中没有航点，因此将路线或轨迹上的点作为城市读入。",
)

_ROOT = re.compile(r"<(?:\w+:)?(?:kml|gpx)[\s>]")
_MOST_TAGS = 16 * limits.CITIES
_KML_SHAPES = ("LineString", "Polygon", "Track", "Model")
_LINE = {"type": "LineString"}


def recognises(source: Source) -> bool:
    top = source.text[:5000].lstrip()
    return top.startswith("<") and _ROOT.search(top) is not None


def read(source: Source, options: ReadOptions) -> ParsedCities:
    root = _parse(source.text)
    if root.tag != "gpx":
        return read_features(list(map(_placemark, root.iter("Placemark"))), options, "kml")
    if waypoints := list(map(_waypoint, root.iter("wpt"))):
        lines = [_LINE for each in root if each.tag in ("rte", "trk")]
        return read_features(waypoints + lines, options, "gpx")
    points = list(root.iter("rtept")) or root.iter("trkpt")
    reading = read_features(list(map(_waypoint, points)), options, "gpx")
    return replace(reading, notes=(ALONG_LINES(), *reading.notes))


def _parse(text: str) -> Element:
    """With the namespaces taken off the tags."""
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise InputError(ENTITIES())
    if text.count("<") > _MOST_TAGS:
        raise InputError(TOO_LARGE)
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise InputError(BAD_XML(line=error.position[0])) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _placemark(mark: Element) -> dict[str, Any]:
    parts = [*mark, *mark.iterfind("MultiGeometry//*")]
    points = [_point(*each.findtext("coordinates", "").split(",")) for each in parts if each.tag == "Point"]
    shapes = [_LINE for each in parts if each.tag in _KML_SHAPES]
    return _feature(mark, {"type": "GeometryCollection", "geometries": points + shapes})


def _waypoint(point: Element) -> dict[str, Any]:
    return _feature(point, _point(point.get("lon", ""), point.get("lat", "")))


def _point(*coordinates: str) -> dict[str, Any]:
    return {"type": "Point", "coordinates": [each.strip() for each in coordinates]}


def _feature(element: Element, geometry: dict[str, Any]) -> dict[str, Any]:
    return {"geometry": geometry, "properties": {"name": element.findtext("name", "")}}

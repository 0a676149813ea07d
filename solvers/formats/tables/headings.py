"""What a column's heading says, in English or Chinese."""

import re
import unicodedata
from collections.abc import Sequence

_AXES = {
    "latitude": "lat|latitude|latitud|lattitude|breitengrad|纬度|维度|緯度|北纬",  # 维度 is a common slip
    "longitude": "lon|long|lng|longitude|longitud|longtitude|längengrad|经度|經度|东经",
    "x": "x|easting|横",
    "y": "y|northing|纵",
    "z": "z",
}
_NAMES = (
    "(?:city|town|place)? ?name|(?:城市)?(?:名称|名字)|城市名|地名",
    "city|town|place|label|title|城市|地点",
)
_INDEX = "(?:city|node|point)? ?(?:id|no|nr|num|number|index|idx)|node|(?:城市)?(?:编号|序号)"
_POSITION = "coord[a-z]*|location|position|pos|point|gps|geo[a-z]*|wkt|坐标|位置|经纬度"
_ENDS = (
    "from|source|src|origin|orig|start|起点|出发地|出发城市|起始城市",
    "to|target|dst|destination|dest|end|终点|目的地|到达城市|目的城市",
)
_DISTANCE = "distance|dist|length|weight|cost|km|miles|距离|里程|长度|权重"
_UNIT = (
    "deg|degs|degree|degrees|decimal|dd|km|m|cm|mm|mi|miles|metres|meters|px|unit|units|度|米|千米|公里|单位"
)
_FILLER = f"{_UNIT}|coord|coords|coordinate|coordinates|pos|position|axis|in|坐标|轴"
_BRACKETED = re.compile(r"[(\[].*[)\]]")
_WORD = re.compile(
    r"坐标|[经纬维經緯]度|coord[a-z]*|[a-zä]+?(?=coord|pos\b)|[a-zä]+|\d+|(?:(?!坐标|[经纬维經緯]度)[^\W\da-z_])+"
)


def words(heading: str) -> list[str]:
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z]|[XYZ]$)", " ", unicodedata.normalize("NFKC", heading[:100]))
    return _WORD.findall(spaced.lower())


def axis_of(heading: str) -> str | None:
    found = words(heading)
    axes = [axis for axis, names in _AXES.items() if any(re.fullmatch(names, word) for word in found)]
    return axes[0] if axes and axes[:2] not in (["latitude", "longitude"], ["x", "y"]) else None


def axes_in(heading: str) -> list[str]:
    """Those of a heading such as “lat, lon” or “LngLat”, in its order."""
    found = re.findall(r"lat|lon|lng|经度|纬度|\b[xy]\b", heading[:100].lower())
    return list(dict.fromkeys(filter(None, map(axis_of, found))))


def is_position(heading: str) -> bool:
    return len(axes_in(heading)) == 2 or _has_word(_POSITION, heading)


def is_distance(heading: str) -> bool:
    return _has_word(_DISTANCE, heading)


def end_places(headings: Sequence[str]) -> tuple[int, int] | None:
    """The columns of an edge's two cities."""
    starts, ends = ([at for at, each in enumerate(headings) if _has_word(names, each)] for names in _ENDS)
    return (starts[0], ends[0]) if starts and ends and starts[0] != ends[0] else None


def _has_word(pattern: str, heading: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in [heading[:100], *words(heading)])


def is_bare(heading: str) -> bool:
    """Whether it names an axis and no more: “Lat (°)”, but not “lat2” or “depot lat”."""
    found = words(_BRACKETED.sub("", heading[:100]))
    return sum(not re.fullmatch(_FILLER, word) for word in found) == 1


def names_axes(headings: Sequence[str]) -> bool:
    axes = set(map(axis_of, headings[:256]))
    return {"latitude", "longitude"} <= axes or {"x", "y"} <= axes


def is_unit(cell: str) -> bool:
    if cell.startswith(("(", "[", "°")):
        return not re.search(r"\d", cell)
    return bool(words(cell)) and all(re.fullmatch(_UNIT, word) for word in words(cell))


def continues_heading(word: str) -> bool:
    """Where spaces separate cells, they also cut “City name” and “x (km)” in two."""
    return is_unit(word) or re.fullmatch(f"{_FILLER}|name|no|id", word.lower().rstrip(".")) is not None


def is_index(heading: str) -> bool:
    return heading == "#" or re.fullmatch(_INDEX, " ".join(words(heading))) is not None


def name_place(headings: Sequence[str]) -> int | None:
    plain = [" ".join(words(heading)) for heading in headings]
    return next((at for names in _NAMES for at, each in enumerate(plain) if re.fullmatch(names, each)), None)

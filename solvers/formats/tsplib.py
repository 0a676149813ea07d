"""TSPLIB95 (G. Reinelt): `KEY: value` lines, then sections of numbers."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers import limits
from solvers.arrays import Floats
from solvers.formats.reading import NO_CITIES, Reading, check_count, checked_cities, quoted
from solvers.text import InputError, Text

UNSUPPORTED = Text(
    "{key} “{value}” is not supported; expected {expected}.", "不支持 {key}“{value}”；应为 {expected}。"
)
OTHER_SECTION = Text(
    "{section} is not supported: without it this would be another problem.",
    "不支持 {section}：忽略它会变成另一个问题。",
)
MISSING = Text("This TSPLIB file has no {key}.", "此 TSPLIB 文件缺少 {key}。")
REPEATED = Text("Line {line} gives {key} a second time.", "第 {line} 行再次给出了 {key}。")
BAD_DIMENSION = Text(
    "DIMENSION must be a whole number, not “{value}”.", "DIMENSION 必须是整数，而不是“{value}”。"
)
WRONG_COUNT = Text(
    "DIMENSION {dimension} needs {expected} entries in {section}, but it has {found}.",
    "DIMENSION 为 {dimension} 时，{section} 应有 {expected} 项，但实际有 {found} 项。",
)
NOT_A_NUMBER = Text("Line {line} holds “{value}”: expected a number.", "第 {line} 行是“{value}”：应为数字。")
BAD_NODE = Text(
    "Line {line} holds “{value}”: expected a city's number and {count} coordinates.",
    "第 {line} 行是“{value}”：应为城市编号和 {count} 个坐标。",
)

_METRICS = ("EUC_2D", "EUC_3D", "CEIL_2D", "ATT", "GEO", "MAN_2D", "MAN_3D", "MAX_2D", "MAX_3D", "EXPLICIT")
# Each triangle as NumPy lists it. By symmetry, one triangle by columns is the other by rows.
_TRIANGLES = {
    **dict.fromkeys(["UPPER_ROW", "LOWER_COL"], (np.triu_indices, 1)),
    **dict.fromkeys(["LOWER_ROW", "UPPER_COL"], (np.tril_indices, -1)),
    **dict.fromkeys(["UPPER_DIAG_ROW", "LOWER_DIAG_COL"], (np.triu_indices, 0)),
    **dict.fromkeys(["LOWER_DIAG_ROW", "UPPER_DIAG_COL"], (np.tril_indices, 0)),
}
_SECTIONS = ("NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION")
_KEYS = r"NAME|TYPE|COMMENT|DIMENSION|EOF|[A-Z_]{1,30}_(?:TYPE|FORMAT|SECTION)"
_KEYWORD = re.compile(rf"\n[^\S\n]*({_KEYS})\b[^\S\n]*[:：=]?", re.IGNORECASE)
_SIGNATURE = re.compile(r"\n[^\S\n]*(?:[A-Z_]{1,30}_SECTION|EDGE_WEIGHT_TYPE)\b", re.IGNORECASE)


class Entry(NamedTuple):
    line: int
    text: str  # all that follows the keyword, up to the next one


@dataclass(frozen=True)
class Document:
    entries: dict[str, Entry]

    @classmethod
    def parse(cls, text: str) -> "Document":
        preface, *parts = _KEYWORD.split("\n" + text)
        entries: dict[str, Entry] = {}
        line = preface.count("\n") + 1
        for key, body in zip(map(str.upper, parts[::2]), parts[1::2], strict=True):
            if key in entries and key not in ("COMMENT", "EOF"):
                raise InputError(REPEATED(line=line, key=key))
            entries[key] = Entry(line, body)
            line += body.count("\n") + 1
        return cls(entries)

    def __getitem__(self, key: str) -> Entry:
        if key not in self.entries:
            raise InputError(MISSING(key=key))
        return self.entries[key]

    def value(self, key: str) -> str:
        return self[key].text.partition("\n")[0].strip()

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        """The value's first word: a remark may follow it."""
        word = self.value(key).upper().partition(" ")[0]
        if word not in choices:
            raise InputError(UNSUPPORTED(key=key, value=quoted(word), expected=", ".join(choices)))
        return word

    def check_size(self, section: str, found: int, expected: int) -> None:
        if found != expected:
            dimension = self.value("DIMENSION")
            raise InputError(
                WRONG_COUNT(dimension=dimension, expected=expected, section=section, found=found)
            )

    def dimension(self, limit: int) -> int:
        value = self.value("DIMENSION")
        if not re.fullmatch("[0-9]{1,30}", value):
            raise InputError(BAD_DIMENSION(value=quoted(value)))
        check_count(int(value), limit)
        if int(value) == 0:
            raise InputError(NO_CITIES())
        return int(value)


def is_tsplib(text: str) -> bool:
    return _SIGNATURE.search("\n" + text[:20_000]) is not None


def read_tsplib(text: str) -> Reading:
    document = Document.parse(text)
    entries = document.entries
    if "TYPE" in entries:
        document.choice("TYPE", ("TSP",))
    for key in entries:
        if key.endswith("_SECTION") and key not in _SECTIONS:
            raise InputError(OTHER_SECTION(section=key))
    title = document.value("NAME")[: limits.NAME_CHARACTERS] if "NAME" in entries else ""
    metric = document.choice("EDGE_WEIGHT_TYPE", _METRICS)
    if metric != "EXPLICIT":
        points = _nodes(document, "NODE_COORD_SECTION", 3 if metric.endswith("3D") else 2)
        return Reading(checked_cities(title=title, metric=metric, points=points), "tsplib")
    matrix = _weights(document)
    shown = [_nodes(document, key, 2) for key in ("DISPLAY_DATA_SECTION", _SECTIONS[0]) if key in entries]
    cities = checked_cities(title=title, metric="matrix", matrix=matrix, points=shown[0] if shown else None)
    return Reading(cities, "tsplib")


def numbers_in(entry: Entry) -> Floats:
    return np.array(entry.text.split(), dtype=np.float64)


def _nodes(document: Document, section: str, axes: int) -> Floats:
    count = document.dimension(limits.CITIES)
    numbers = numbers_in(document[section])
    document.check_size(section, len(numbers), count * (axes + 1))
    return numbers.reshape(count, axes + 1)[:, 1:]


def _weights(document: Document) -> Floats:
    count = document.dimension(limits.MATRIX_CITIES)
    layout = document.choice("EDGE_WEIGHT_FORMAT", ("FULL_MATRIX", *_TRIANGLES))
    numbers = numbers_in(document["EDGE_WEIGHT_SECTION"])
    if layout == "FULL_MATRIX":
        document.check_size("EDGE_WEIGHT_SECTION", len(numbers), count * count)
        matrix = numbers.reshape(count, count)
    else:
        triangle, offset = _TRIANGLES[layout]
        document.check_size(
            "EDGE_WEIGHT_SECTION", len(numbers), count * (count + 1) // 2 - abs(offset) * count
        )
        rows, columns = triangle(count, offset)
        matrix = np.zeros((count, count))
        matrix[rows, columns] = matrix[columns, rows] = numbers
    np.fill_diagonal(matrix, 0)  # some files forbid staying put with a huge number
    return matrix

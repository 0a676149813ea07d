"""TSPLIB95 (G. Reinelt): `KEY: value` lines, then sections of numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from solvers import limits
from solvers.arrays import Floats
from solvers.formats.numbers import DecimalMark, read_numbers
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities, check_count, tidy_names
from solvers.formats.source import Source
from solvers.problems.cities import Cities
from solvers.text import InputError, Message, Text, quoted, tidy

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
BAD_NODE = Text(
    "Line {line} holds “{value}”: expected a city's number and {count} coordinates.",
    "第 {line} 行是“{value}”：应为城市编号和 {count} 个坐标。",
)
SAME_NUMBER = Text("Line {line} gives city {city} a second time.", "第 {line} 行再次给出了城市 {city}。")
REORDERED = Text("The cities were put in the order of their numbers.", "城市已按编号排序。")
NO_METRIC = Text(
    "The file has no EDGE_WEIGHT_TYPE, so distances are straight lines, not rounded.",
    "文件没有 EDGE_WEIGHT_TYPE，因此距离按直线计算，不取整。",
)
SECOND_PROBLEM = Text("Another problem follows EOF, and was not read.", "EOF 之后还有另一个问题，未予读取。")
OWN_LAYOUT = Text(
    "A TSPLIB file states its own layout and metric, so the options for tables were not used.",
    "TSPLIB 文件自带布局和度量，因此未使用针对表格的选项。",
)

_METRICS = ("EUC_2D", "EUC_3D", "CEIL_2D", "ATT", "GEO", "MAN_2D", "MAN_3D", "MAX_2D", "MAX_3D", "EXPLICIT")
# Each triangle as NumPy lists it. By symmetry, one triangle by columns is the other by rows.
_TRIANGLES = {
    **dict.fromkeys(["UPPER_ROW", "LOWER_COL"], (np.triu_indices, 1)),
    **dict.fromkeys(["LOWER_ROW", "UPPER_COL"], (np.tril_indices, -1)),
    **dict.fromkeys(["UPPER_DIAG_ROW", "LOWER_DIAG_COL"], (np.triu_indices, 0)),
    **dict.fromkeys(["LOWER_DIAG_ROW", "UPPER_DIAG_COL"], (np.tril_indices, 0)),
}
_NODES, _WEIGHTS, _DISPLAY = "NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION"
_MOST_KEYWORDS = 1000
_KEYS = r"NAME|TYPE|COMMENT|DIMENSION|EOF|[A-Z_]{1,30}_(?:TYPE|FORMAT|SECTION)"
_KEYWORD = re.compile(rf"\n[^\S\n]*({_KEYS})\b[^\S\n]*[:：=]?", re.IGNORECASE)
_SIGNATURE = re.compile(r"\n[^\S\n]*(?:(?:NODE|EDGE|TOUR)\w{0,20}_SECTION|EDGE_WEIGHT_TYPE)\b", re.IGNORECASE)
# Some files leave out NODE_COORD_SECTION, and list the cities straight after the last keyword.
_BARE_NODES = re.compile(
    r"\n(?:DIMENSION|TYPE|COMMENT|NAME) ?:.*\n\s*+[01](?:[ \t]++[-+.\deE]++){2}[ \t]*+\n"
)
_REMARK = re.compile(r"#.*")


class Entry(NamedTuple):
    line: int
    text: str  # all that follows the keyword, up to the next one

    def lines(self) -> Iterator[tuple[int, str]]:
        """Those that are not empty, with their numbers in the file."""
        line, position = self.line, 0
        for match in re.finditer(r"\S.*", self.text):
            line, position = line + self.text.count("\n", position, match.start()), match.start()
            yield line, match[0]

    def numbers(self, words: list[str], decimal: DecimalMark = "auto") -> Floats:
        def line_of(index: int) -> int:
            for line, text in self.lines():
                if (index := index - len(text.split())) < 0:
                    return line
            return self.line

        return read_numbers(words, line_of, decimal)


@dataclass(frozen=True)
class Document:
    entries: dict[str, Entry]
    unread: tuple[str, ...] = ()  # the keywords after EOF

    @classmethod
    def parse(cls, text: str) -> "Document":
        preface, *parts = _KEYWORD.split("\n" + text, _MOST_KEYWORDS)
        entries: dict[str, Entry] = {}
        line = preface.count("\n") + 1
        keys = list(map(str.upper, parts[::2]))
        end = keys.index("EOF") if "EOF" in keys else len(keys)
        for key, body in zip(keys[:end], parts[1::2], strict=False):
            if key in entries and key != "COMMENT":
                raise InputError(REPEATED(line=line, key=key))
            entries[key] = Entry(line, _REMARK.sub("", body) if key.endswith("_SECTION") else body)
            line += body.count("\n") + 1
        if end and not any(key.endswith("_SECTION") for key in entries):
            last = entries[keys[end - 1]]
            if (rest := last.text.partition("\n")[2]).strip():
                entries[_NODES] = Entry(last.line + 1, _REMARK.sub("", rest))
        return cls(entries, tuple(keys[end:]))

    def __getitem__(self, key: str) -> Entry:
        if key not in self.entries:
            raise InputError(MISSING(key=key))
        return self.entries[key]

    def value(self, key: str) -> str:
        return self[key].text.partition("\n")[0].strip()

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        """The value's first word: a remark may follow it."""
        word = tidy(self.value(key)).upper().partition(" ")[0].strip("\"',;")
        if word not in choices:
            raise InputError(UNSUPPORTED(key=key, value=quoted(word), expected=", ".join(choices)))
        return word

    def check_size(self, section: str, found: int, expected: int) -> None:
        """Counting stops one past what is expected, so that a huge section costs nothing."""
        if found != expected:
            facts = {"expected": expected, "found": found if found < expected else f"> {expected}"}
            raise InputError(WRONG_COUNT(dimension=self.value("DIMENSION"), section=section, **facts))

    def dimension(self, limit: int) -> int:
        value = self.value("DIMENSION")
        if not re.fullmatch("[0-9]{1,30}", value):
            raise InputError(BAD_DIMENSION(value=quoted(value)))
        check_count(int(value), limit)
        return int(value)


def recognises(source: Source) -> bool:
    top = "\n" + source.text[:20_000]
    return bool(_SIGNATURE.search(top) or ("\nDIMENSION" in top and _BARE_NODES.search(top)))


def read(source: Source, options: ReadOptions) -> ParsedCities:
    document = Document.parse(source.text)
    entries = document.entries
    _check_problem(document)
    notes = [OWN_LAYOUT()] if options != ReadOptions(decimal=options.decimal) else []
    if _NODES in document.unread or _WEIGHTS in document.unread:
        notes.append(SECOND_PROBLEM())
    if "EDGE_WEIGHT_TYPE" in entries or _WEIGHTS in entries:
        metric = document.choice("EDGE_WEIGHT_TYPE", _METRICS)
    else:
        metric = "euclidean"
        notes.append(NO_METRIC())
    if metric == "EXPLICIT":
        matrix = _weights(document, options.decimal)
        shown = next((section for section in (_DISPLAY, _NODES) if section in entries), None)
        solid = "NODE_COORD_TYPE" in entries and "THREED" in document.value("NODE_COORD_TYPE").upper()
        axes = 3 if solid and shown == _NODES else 2
        fields = _nodes(document, shown, axes, options.decimal, notes) if shown else {}
        fields |= {"metric": "matrix", "matrix": matrix, "names": tidy_names([""] * len(matrix))}
    else:
        axes = 3 if metric.endswith("3D") else 2
        fields = {"metric": metric, **_nodes(document, _NODES, axes, options.decimal, notes)}
    title = tidy(document.value("NAME")) if "NAME" in entries else ""
    return ParsedCities(Cities.checked({"title": title, **fields}), "tsplib", tuple(notes))


def _check_problem(document: Document) -> None:
    if "TYPE" in document.entries:
        document.choice("TYPE", ("TSP",))
    for key in document.entries:
        if key.endswith("_SECTION") and key not in (_NODES, _WEIGHTS, _DISPLAY):
            raise InputError(OTHER_SECTION(section=key))


def _nodes(
    document: Document, section: str, axes: int, decimal: DecimalMark, notes: list[Message]
) -> dict[str, object]:
    """Points and names, in the order of the cities' numbers, to which tours and matrices refer."""
    count = document.dimension(limits.CITIES)
    lines = list(islice(document[section].lines(), count + 1))
    words: list[str] = []
    for line, text in lines:
        cells = text.split(None, axes + 1)
        if len(cells) != axes + 1:
            raise InputError(BAD_NODE(line=line, value=quoted(text), count=axes))
        words += cells
    document.check_size(section, len(lines), count)
    table = document[section].numbers(words, decimal).reshape(count, axes + 1)
    order = np.argsort(table[:, 0], kind="stable")
    names = [f"{number:.15g}" for number in table[order, 0].tolist()]
    for place in np.flatnonzero(np.diff(table[order, 0]) == 0)[:1]:
        raise InputError(SAME_NUMBER(line=lines[order[place + 1]][0], city=names[place]))
    if (np.diff(order) < 0).any():
        notes.append(REORDERED())
    return {"points": table[order, 1:], "names": names}


def _weights(document: Document, decimal: DecimalMark) -> Floats:
    count = document.dimension(limits.MATRIX_CITIES)
    layout = document.choice("EDGE_WEIGHT_FORMAT", ("FULL_MATRIX", *_TRIANGLES))
    triangle, offset = _TRIANGLES.get(layout, (None, 0))
    expected = count * (count + 1) // 2 - abs(offset) * count if triangle else count * count
    words = document[_WEIGHTS].text.split(None, expected)
    document.check_size(_WEIGHTS, len(words), expected)
    numbers = document[_WEIGHTS].numbers(words, decimal)
    if triangle:
        rows, columns = triangle(count, offset)
        matrix = np.zeros((count, count))
        matrix[rows, columns] = matrix[columns, rows] = numbers
    else:
        matrix = numbers.reshape(count, count)
    np.fill_diagonal(matrix, 0)  # some files forbid staying put with a huge number
    return matrix

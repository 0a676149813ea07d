"""Text as rows of cells. The separator is the one that finds numbers in the most regular columns."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple, TypeAlias

from solvers import limits
from solvers.formats.numbers import is_number
from solvers.text import InputError, Text, quoted

TOO_LARGE = Text(
    "The table is larger than the limit of {cities} cities, or of {matrix} in a distance matrix.",
    "表格超过了上限：{cities} 个城市，距离矩阵则为 {matrix} 个。",
)(cities=limits.CITIES, matrix=limits.MATRIX_CITIES)
OPEN_QUOTE = Text(
    "A quotation mark on line {line} is not closed: “{value}”.", "第 {line} 行的引号没有闭合：“{value}”。"
)

MOST_ROWS = limits.CITIES + 1000  # with room for titles
MOST_LINES = 3 * MOST_ROWS  # with empty ones and comments
MOST_CELLS = (limits.MATRIX_CITIES + 10) ** 2
_LONGEST_LINE = 100_000
_TOP_ROWS = 5
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 400

# Not a spreadsheet's #N/A or #REF!, which stand for a lost value, nor a name like “#1 depot”.
_COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?]|\d+ [^\W\d])|%|//)+ ?")
_TRAILING_COMMENT = re.compile(r"(?<=\d)[ \t]+(?:#|//) .*")
_RULE = re.compile(r"[-=+|:\s]*[-=]{3}[-=+|:\s]*|sep=.?\s*", re.IGNORECASE)
_WORD = re.compile(r'"([^"]*)"|([^ \t°]*°(?: ?[\d.,]+[\'′"″]+)*(?: ?[NSEW]\b)?(?!\S)|[^ \t]+)')
_ODD_SPACE = re.compile(r"(?<!\d)[^\S ]|[^\S ](?!\d{3}(?![\d.]))")  # but not one between thousands
_LOOSE_WORD = re.compile(r"""()([^\s,;:=，；：、()（）\[\]{}"']+)""")

Splitter: TypeAlias = Callable[[Iterable[str]], Iterator[list[str]]]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def __str__(self) -> str:
        return quoted(" | ".join(filter(None, self.cells[:30])))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # none of them empty
    separator: str = ","
    comments: Sequence[Row] = ()


def numeric_places(cells: Sequence[str]) -> tuple[int, ...]:
    return tuple(place for place, cell in enumerate(cells[: 4 * limits.DIMENSIONS]) if is_number(cell))


def holds_pair(cells: Sequence[str]) -> bool:
    return len(numeric_places(cells)) >= 2


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty, refused as soon as they pass a limit."""
    kept: list[Row] = []
    size = 0
    for row in rows:
        size += len(row.cells)
        if any(row.cells) and (
            len(kept) > _TOP_ROWS or set(row.cells) - {"", "-"}
        ):  # dashes stand for no units
            kept.append(row)
        if size > MOST_CELLS or len(kept) > MOST_ROWS:
            raise InputError(TOO_LARGE)
    return kept


def split_text(text: str) -> Grid:
    if text.count("\n") > MOST_LINES:
        raise InputError(TOO_LARGE)
    lines = (_TRAILING_COMMENT.sub("", text) if "# " in text or "// " in text else text).split("\n")
    if max(map(len, lines)) > _LONGEST_LINE:
        raise InputError(TOO_LARGE)
    comments = _take_comments(lines)
    separator, split = _best_splitter([line for line in lines if line.strip()])
    if separator != " " and text.count(separator) > MOST_CELLS:
        raise InputError(TOO_LARGE)
    rows = (
        _delimited_rows(lines, separator)
        if split is None
        else map(Row, range(1, MOST_LINES + 2), split(lines))
    )
    split = split or partial(_delimited, separator)
    return Grid(collect(rows), separator, collect(Row(at, next(split([line]), [])) for at, line in comments))


def _take_comments(lines: list[str]) -> list[tuple[int, str]]:
    """Blanks comments and rules out, so that lines keep their numbers, and returns the first comments."""
    marked = {place: mark for place, line in enumerate(lines) if (mark := _COMMENT.match(line))}
    if not any(re.search(r"\d", line) for place, line in enumerate(lines) if place not in marked):
        marked = {
            place: mark for place, mark in marked.items() if not re.match(r"#\d", lines[place])
        }  # names
    comments = [(place + 1, lines[place][mark.end() :]) for place, mark in islice(marked.items(), 1000)]
    for place, line in enumerate(lines):
        if place in marked or (("--" in line or "=" in line) and len(line) < 1000 and _RULE.fullmatch(line)):
            lines[place] = ""
    return comments


def _delimited(separator: str, lines: Iterable[str]) -> Iterator[list[str]]:
    for line in lines:
        yield from (row.cells for row in _delimited_rows([line], separator))


def _delimited_rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            pieces = "\n".join(cells).split("\n") if reader.line_num > line else ()
            if any(holds_pair(piece.split(separator)) for piece in pieces):
                raise csv.Error  # a quoted cell has swallowed other cities
            yield Row(line, list(map(str.strip, cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(OPEN_QUOTE(line=line, value=quoted(lines[line - 1]))) from None


def _between(gap: str, lines: Iterable[str]) -> Iterator[list[str]]:
    split = re.compile(gap).split
    return ([cell.strip(' "') for cell in split(line.strip())] for line in lines)


def _words(word: re.Pattern[str], lines: Iterable[str]) -> Iterator[list[str]]:
    for line in lines:
        if word is _WORD and line.isascii() and '"' not in line:
            yield line.split()
        else:
            yield [within or bare for within, bare in word.findall(_ODD_SPACE.sub(" ", line.strip()))]


def _phrases(word: re.Pattern[str], lines: Iterable[str]) -> Iterator[list[str]]:
    """Words, but among numbers a run of other words is one name."""
    for words in _words(word, lines):
        numeric = list(map(is_number, words))
        if 0 < sum(numeric) < len(words) - 1:
            runs = groupby(zip(numeric, words, strict=True), key=lambda pair: pair[0])
            grouped = [(numbers, [each for _, each in run]) for numbers, run in runs]
            yield [cell for numbers, run in grouped for cell in (run if numbers else [" ".join(run)])]
        else:
            yield words


# In order of preference. Without a splitter, the separator follows CSV's rules for quotes.
_SPLITTERS: list[tuple[str, Splitter | None]] = [
    ("\t", None),
    (";", None),
    ("|", None),
    (" ", partial(_words, _WORD)),
    (" ", partial(_between, r"\s\s+|\t")),
    (" ", partial(_phrases, _WORD)),
    (",", None),
    (",", partial(_between, "[,，]")),
]
_LOOSE = (" ", partial(_phrases, _LOOSE_WORD))  # for the likes of “A: (3, 4)”


def _best_splitter(lines: list[str]) -> tuple[str, Splitter | None]:
    spread = lines[:: max(1, len(lines) // _SAMPLE_LINES)]
    sample = [line[:_SAMPLE_CHARACTERS] for line in spread]

    def merit(candidate: tuple[str, Splitter | None]) -> tuple[int, int]:
        separator, split = candidate
        rows = list(split(sample) if split else _delimited(separator, sample))
        if separator == " ":  # a comma beside a number is the real separator
            rows = [
                cells for cells in rows if not any(re.fullmatch(r"[-\d.]*[,;]|[,;][-\d.]+", c) for c in cells)
            ]
        shapes = Counter((len(cells), at) for cells in rows if len(at := numeric_places(cells)) >= 2)
        if not shapes:
            return 0, 0
        (width, _), regular = shapes.most_common(1)[0]
        # A row of the right width with a bad number is no reason to try spaces, which would hide the fault.
        spoiled = 0 if split else sum(len(cells) == width and not holds_pair(cells) for cells in rows)
        excused = min(spoiled, regular // 2)
        return shapes.total() + excused, regular + excused

    merits = list(map(merit, _SPLITTERS))
    if 2 * max(merits)[0] < merit(_LOOSE)[0]:
        return _LOOSE
    if max(merits)[0] == 0:
        return max(",;\t", key="".join(sample).count), None
    return _SPLITTERS[merits.index(max(merits))]

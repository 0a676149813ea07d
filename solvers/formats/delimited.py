"""Text as rows of cells. The separator is the one that finds numbers in the most regular columns."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice, starmap
from typing import TypeAlias

from solvers.formats.numbers import is_number
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables import headings
from solvers.formats.tables.grid import (
    MOST_CELLS,
    MOST_ROWS,
    TOO_LARGE,
    TOP_ROWS,
    Grid,
    Row,
    collect,
    holds_pair,
    numeric_places,
)
from solvers.formats.tables.positions import has_positions
from solvers.text import InputError, Text, quoted

LONG_LINE = Text(
    "Line {line} is longer than the limit of {limit} characters. Put each city on a line of its own.",
    "第 {line} 行超过了 {limit} 个字符的上限。请让每个城市各占一行。",
)
OPEN_QUOTE = Text(
    "A quotation mark on line {line} is not closed: “{value}”.", "第 {line} 行的引号没有闭合：“{value}”。"
)
GUESSED_ENCODING = Text(
    "The text was read as {encoding}. If the names look wrong, set “encoding”.",
    "文本已按 {encoding} 编码读入。若名称显示有误，请设置“encoding”。",
)

_MOST_SHARED = 1_000_000  # different cells
_MOST_LINES = 3 * MOST_ROWS  # with empty ones and comments
_LONGEST_LINE = 100_000
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 400

# Not a spreadsheet's #N/A or #REF!, which stand for a lost value, nor a name like “#1 depot”.
_COMMENT = re.compile(r"\s*(?:#(?!N/A|[A-Z/0]+[!?]|\d+ [^\W\d])|%|//)+ ?")
_TRAILING_COMMENT = re.compile(r"(?<=\d)[ \t]+(?:#|//) .*")
# Harmless text, or as group 1 a quoted cell with something that could pass for a comment or a row's end.
_OPENING = r'(?<![^\n,;\t| ])"'
_QUOTED = re.compile(rf'(?:[^"]|{_OPENING}(?:[^"#/\n]|"")*+")++|({_OPENING}(?:[^"]|"")*+"(?![^\n,;\t| ]))')
_RULE = re.compile(r"[-=+|:\s]*[-=]{3}[-=+|:\s]*|sep=.?\s*", re.IGNORECASE)
_WORD = re.compile(r'"([^"]*)"|([^ \t°]*°(?: ?[\d.,]+[\'′"″]+)*(?: ?[NSEW]\b)?(?!\S)|[^ \t]+)')
_ODD_SPACE = re.compile(r"(?<!\d)[^\S ]|[^\S ](?!\d{3}(?![\d.]))")  # but not one between thousands
_LOOSE_WORD = re.compile(r"""()([^\s,;:=，；：、()（）\[\]{}"']+)""")

Splitter: TypeAlias = Callable[[Iterable[str]], Iterator[list[str]]]


def read_grid(source: Source, options: ReadOptions) -> Grid:
    guessed = not options.encoding and not source.encoding.startswith("utf")
    notes = (GUESSED_ENCODING(encoding=source.encoding),) * guessed
    return replace(split_text(source.text), encoding=source.encoding, notes=notes)


def split_text(text: str) -> Grid:
    if text.count("\n") > _MOST_LINES:
        raise InputError(TOO_LARGE)
    lines = text.split("\n")
    if len(longest := max(lines, key=len)) > _LONGEST_LINE:
        raise InputError(LONG_LINE(line=lines.index(longest) + 1, limit=f"{_LONGEST_LINE:,}"))
    comments = _take_comments(lines, _within_quotes(lines, ".", "_"))
    separator, split = _choose_splitter(lines)
    if separator != " " and text.count(separator) > MOST_CELLS:
        raise InputError(TOO_LARGE)
    rows = starmap(Row, enumerate(split(lines), 1)) if split else _delimited_rows(lines, separator)
    split = split or partial(_delimited, separator)
    body = collect(_sharing_cells(rows))
    city = next((row.cells for row in body[:TOP_ROWS] if holds_pair(row.cells)), [])
    remarks = []
    for line, mark, rest in comments:
        cells = next(split([rest]), [])
        same_shape = len(cells) == len(city) > 0 and numeric_places(cells) == numeric_places(city)
        if same_shape and separator != " " and mark == "#" and rest[:1].isalpha():  # a name such as #Depot
            body.append(Row(line, [mark + cells[0], *cells[1:]]))
        else:
            remarks.append(_as_header(Row(line, cells), city))
    body.sort(key=lambda row: row.line)
    return Grid([_as_header(row, city) for row in body[:1]] + body[1:], separator, collect(remarks))


def _sharing_cells(rows: Iterable[Row]) -> Iterator[Row]:
    """Equal cells become one object. A large matrix repeats its numbers, and each takes 50 bytes."""
    seen: dict[str, str] = {}
    for line, cells in rows:
        if len(seen) > _MOST_SHARED:
            seen.clear()
        yield Row(line, list(map(seen.setdefault, cells, cells)))


def _as_header(row: Row, city: list[str]) -> Row:
    """A header that was typed by hand may have spaces where the cities have tabs or commas."""
    words = re.split(r"[\s,;]+", " ".join(row.cells).strip())
    above_numbers = [words[at] for at in numeric_places(city) if at < len(words)]
    retyped = len(row.cells) < len(words) <= len(city) and not holds_pair(row.cells)
    if retyped and headings.names_axes(above_numbers) and not headings.names_axes(row.cells):
        return Row(row.line, words)
    return row


def _within_quotes(lines: list[str], old: str, new: str) -> list[str]:
    if not any('"' in line for line in lines):
        return lines
    text = _QUOTED.sub(lambda part: re.sub(old, new, part[1]) if part[1] else part[0], "\n".join(lines))
    return text.split("\n")


def _take_comments(lines: list[str], masked: list[str]) -> list[tuple[int, str, str]]:
    """Blanks comments and rules out, so that lines keep their numbers. Returns marks and comments."""
    marked = {place: mark for place, line in enumerate(masked) if (mark := _COMMENT.match(line))}
    if not any(re.search(r"\d", line) for place, line in enumerate(lines) if place not in marked):
        # No other line has numbers, so “#1” is a city's name.
        marked = {place: mark for place, mark in marked.items() if not re.match(r"#\d", lines[place])}
    comments = [(at + 1, mark[0], lines[at][mark.end() :]) for at, mark in islice(marked.items(), 1000)]
    for place, line in enumerate(masked):
        if place in marked or (("--" in line or "=" in line) and len(line) < 1000 and _RULE.fullmatch(line)):
            lines[place] = ""
        elif ("# " in line or "// " in line) and (trailing := _TRAILING_COMMENT.search(line)):
            lines[place] = lines[place][: trailing.start()]
    return comments


def _delimited(separator: str, lines: Iterable[str]) -> Iterator[list[str]]:
    """Each line by itself, for lines that are not neighbours in the file."""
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


def _choose_splitter(lines: list[str]) -> tuple[str, Splitter | None]:
    records = [line for line in _within_quotes(lines, "\n", " ") if line.strip()]
    return _separator_of_positions(records) or _best_splitter(records)


def _separator_of_positions(lines: list[str]) -> tuple[str, None] | None:
    """Cells such as “48 51 24 N” hold several numbers, so counting numbers would cut them up."""
    sample = [line[:_SAMPLE_CHARACTERS] for line in lines[:10]]
    for separator in "\t;|, ":
        if has_positions(list(starmap(Row, enumerate(_delimited(separator, sample))))):
            return separator, None
    return None


def _best_splitter(lines: list[str]) -> tuple[str, Splitter | None]:
    spread = lines[:: max(1, len(lines) // _SAMPLE_LINES)]
    sample = [line[:_SAMPLE_CHARACTERS] for line in spread]

    def merit(candidate: tuple[str, Splitter | None]) -> tuple[int, int]:
        """How many rows get two numbers or more, and how many of those have the commonest shape."""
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
    if max(merits)[0] == 0:  # as in a list of edges, with one number to a row
        separator = max(",;\t", key="".join(sample).count)
        return (separator, None) if separator in "".join(sample) else (" ", partial(_words, _WORD))
    return _SPLITTERS[merits.index(max(merits))]

"""A graph's file as rows of two vertices and perhaps a weight, whatever separates them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from solvers.text import InputError, Text, quoted

NOT_DIMACS = Text(
    "Line {line} is “{value}”. A DIMACS file has “p edge VERTICES EDGES” once, and then lines like “e 1 2”.",
    "第 {line} 行是“{value}”。DIMACS 文件应有一行“p edge 顶点数 边数”，随后是形如“e 1 2”的行。",
)

Rows: TypeAlias = Iterator[tuple[int, list[str]]]  # each with its line

_PROBLEM_LINE = re.compile(
    r"^[ \t]*p[ \t,;]+[a-z-]{3,}[ \t,;]+\d+[ \t,;]+\d+[ \t,;]*$", re.MULTILINE | re.IGNORECASE
)
_DIMACS_LINE = re.compile(r"c\b.*|e\s+\d+\s+\d+")
_COMMENT = re.compile(r"(?:^|[ \t])(?:#(?!N/A|[A-Z/0]+[!?])|%|//).*|^sep=.$|^[-=+|: ]{3,}$", re.MULTILINE)
_ARROW = re.compile(r" *(?:<?--?>|--|[–—→↔]) *(?=\w)| - |(?<=^\w)-(?=\w+$)|(?<=\d)-(?=\d+(?: |$))|: ")
_ATTRIBUTES = re.compile(r"\{(?:'weight': ([^{}]*))?\}")  # as NetworkX writes them
_LOOSE = re.compile(r"[\s,;:]+")
_TWO_NUMBERS = re.compile(r"\S+\s+\S+\s+-?\d+$|^\d+\s+-?\d")
_SAMPLE_LINES, _LONGEST_LINE = 200, 1000


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Without comments and empty lines."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    if any(mark in text for mark in ("#", "%", "//", "=", "--")):
        text = _COMMENT.sub("", text)
    for number, line in enumerate(io.StringIO(text), 1):
        if line := line[:_LONGEST_LINE].strip():
            yield number, line


def is_dimacs(text: str) -> bool:
    top = text[:100_000]
    sample = [line for _, line in islice(lines_of(top), _SAMPLE_LINES)]
    bare = any(line[0] == "e" for line in sample) and all(map(_DIMACS_LINE.fullmatch, sample))
    return bare or bool(_PROBLEM_LINE.search(unicodedata.normalize("NFKC", top)))


def dimacs_rows(text: str, counts: list[tuple[int, list[str]]]) -> Rows:
    """The problem line goes to `counts`. Whatever stands above it and the edges is a title."""
    begun = False
    for number, line in lines_of(text):
        mark, *cells = line.replace(",", " ").replace(";", " ").lower().split() or ["c"]
        if mark in ("e", "a") and cells and cells[0].isdecimal():
            begun = True
            yield number, cells
        elif not counts and _PROBLEM_LINE.match(line):
            begun = True
            counts.append((number, cells[1:]))
        elif begun and mark != "n" and mark[0] != "c":
            raise InputError(NOT_DIMACS(line=number, value=quoted(line)))


def listed_rows(text: str) -> Rows:
    if "{" in text:
        text = _ATTRIBUTES.sub(r"\1", text)
    sample = [line for _, line in islice(lines_of(text[:100_000]), _SAMPLE_LINES)]
    separator = next((each for each in "\t;|," if _separates(each, sample)), None)
    has_arrows = not separator and 2 * sum(bool(_ARROW.search(line)) for line in sample) > len(sample)
    for number, line in lines_of(text):
        if line[0] in "([|":
            line = line.strip("()[]|, ").replace("'", '"')
        if cells := _split(_ARROW.sub(" ", line).rstrip(";") if has_arrows else line, separator):
            yield number, cells


def _separates(mark: str, sample: list[str]) -> bool:
    """A comma may instead be a weight's decimal mark."""
    firsts = [line.partition(mark)[0] for line in sample if mark in line.rstrip(mark)]
    return 2 * sum(not _TWO_NUMBERS.search(first.strip()) for first in firsts) >= max(len(sample), 1)


def _split(line: str, separator: str | None) -> list[str]:
    if '"' in line:
        cells = next(csv.reader([line], delimiter=separator or " ", skipinitialspace=True))
    else:
        cells = line.split(separator)
    if separator or len(cells) == 1 or cells[0][-1:] in ",;":
        cells = list(map(str.strip, _LOOSE.split(line) if len(cells) == 1 or not separator else cells))
        while cells and not cells[-1]:
            cells.pop()
    return cells

"""Edges as a file lists them, before it is known how the vertices are numbered."""

import re
from array import array
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from solvers import limits
from solvers.arrays import Floats, Ints
from solvers.formats.binary.edge_rows import Rows
from solvers.formats.numbers import is_number, read_numbers
from solvers.formats.options import ReadOptions
from solvers.formats.tables.grid import TOP_ROWS
from solvers.problems.binary.graphs import TOO_MANY_EDGES, TOO_MANY_VERTICES
from solvers.text import InputError, Message, Text, quoted

NOT_AN_EDGE = Text(
    "Line {line} is “{value}”, but an edge is two vertices and perhaps a weight.",
    "第 {line} 行是“{value}”，但一条边应由两个顶点和可选的权重组成。",
)
HEADING = Text("Line {line} was read as a heading: “{value}”.", "第 {line} 行已作为标题读入：“{value}”。")

_COLUMN = re.compile(
    r"(?:source|src|from|start|tail|target|dst|dest\w*|to|end|head|node|vertex"
    r"|起点|终点|顶点|节点)[ _]?[12abuv]?",
    re.IGNORECASE,
)
_WEIGHT = re.compile(r"w|weights?|cost|value|权重?", re.IGNORECASE)
_LETTERS = (["u", "v"], ["i", "j"])
_MOST_ROWS = 2 * limits.EDGES + 1  # each edge may be listed both ways


@dataclass
class EdgeList:
    labels: list[str]  # in the order in which they first appear
    ends: Ints  # places in `labels`
    weights: Floats  # NaN where none is given
    lines: Ints


def without_headings(rows: Rows, options: ReadOptions, notes: list[Message]) -> Rows:
    top = list(islice(rows, TOP_ROWS))
    numbered = [len(cells) > 1 and is_number(cells[0]) and is_number(cells[1]) for _, cells in top]
    first = numbered.index(True) if any(numbered) else 0
    if not (any(numbered) and all(numbered[first:]) and first <= max(2, len(top) // 2)):
        first = next((at for at in range(len(top)) if not _is_heading(top, at)), 0)
    if options.header == "no":
        first = 0
    elif options.header == "yes" and top and not numbered[0]:
        first = max(first, 1)
    notes.extend(HEADING(line=line, value=quoted(" ".join(cells))) for line, cells in top[:first])
    body = chain(top[first:], rows)
    header = top[first - 1][1] if first else []
    weight = next((at for at, cell in enumerate(header[:2]) if _WEIGHT.fullmatch(cell)), None)
    if weight is None or len(header) != 3:
        return body
    return (
        (line, [*cells[:weight], *cells[weight + 1 :], cells[weight]] if len(cells) == 3 else cells)
        for line, cells in body
    )


def _is_heading(top: list[tuple[int, list[str]]], at: int) -> bool:
    cells = top[at][1]
    if len(cells) not in (2, 3):
        return not any(map(is_number, cells[:2])) or len(cells) == 1
    if cells[2:] and not is_number(cells[2]):
        return not is_number(cells[0])
    recurs = any(cell in others for _, others in top[at + 1 :] for cell in cells[:2])
    return not recurs and (cells[:2] in _LETTERS or all(map(_COLUMN.fullmatch, cells[:2])))


def gathered(rows: Rows, options: ReadOptions) -> EdgeList:
    """Each label and each spelling of a weight is kept once, so a million edges take little room."""
    labels: dict[str, int] = {}
    spellings = {"": 0}
    found = array("q")
    for line, cells in rows:
        if not (2 <= len(cells) <= 3 and cells[0] and cells[1]):
            raise InputError(NOT_AN_EDGE(line=line, value=quoted(" ".join(cells))))
        a, b = labels.setdefault(cells[0], len(labels)), labels.setdefault(cells[1], len(labels))
        found.extend((a, b, spellings.setdefault(cells[2], len(spellings)) if len(cells) > 2 else 0, line))
        if len(labels) > limits.VERTICES + 2:  # the two may be counts
            raise InputError(TOO_MANY_VERTICES(limit=limits.VERTICES))
        if len(found) > 4 * _MOST_ROWS:
            raise InputError(TOO_MANY_EDGES(limit=limits.EDGES))
    table = np.array(found, np.int64).reshape(-1, 4)
    spelt, lines = table[:, 2], table[:, 3]
    values = read_numbers(list(spellings)[1:], lambda at: int(lines[spelt == at + 1][0]), options.decimal)
    return EdgeList(list(labels), table[:, :2], np.append(np.nan, values)[spelt], lines)

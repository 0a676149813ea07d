"""A graph from DIMACS, G-set or a list of edges: its counts, its vertices' order and its repeated edges."""

import re
from typing import Any, NamedTuple

import numpy as np

from solvers import limits
from solvers.arrays import Floats, Ints
from solvers.formats.binary.cells import stored_grid
from solvers.formats.binary.edge_list import HEADING, EdgeList, gathered, without_headings
from solvers.formats.binary.edge_rows import Rows, dimacs_rows, is_dimacs, listed_rows
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.problems.binary.graphs import LOOP, TOO_MANY_EDGES, TOO_MANY_VERTICES, Colouring, MaxCut
from solvers.text import InputError, Message, Text, quoted, tidy

NO_EDGES = Text("The file holds no edges.", "文件中没有边。")
AT_LINE = Text("Line {line}: {fault}", "第 {line} 行：{fault}")
UNDECLARED = Text(
    "Line {line} names the vertex “{vertex}”, but line {header} says that they are {first} to {last}.",
    "第 {line} 行用到了顶点“{vertex}”，但第 {header} 行表明顶点编号是 {first} 到 {last}。",
)
COUNTS_OR_EDGE = Text(
    "Line {line}, “{a} {b}”, could be an edge, or the numbers of vertices and edges; {count} edges follow. "
    "Set “header” to yes if it is those numbers, and to no if it is an edge.",
    "第 {line} 行的“{a} {b}”可能是一条边，也可能是顶点数和边数；其后有 {count} 条边。"
    "若是顶点数和边数，请将“header”设为 yes；若是一条边，请设为 no。",
)
READ_AS_COUNTS = Text(
    "Line {line} was read as the numbers of vertices and edges. If it is an edge, set “header” to no.",
    "第 {line} 行已作为顶点数和边数读入。若它是一条边，请将“header”设为 no。",
)
WRONG_COUNT = Text(
    "Line {line} announces {stated} edges, but the file lists {count}. Those were read.",
    "第 {line} 行声明有 {stated} 条边，但文件列出了 {count} 条。已读入列出的边。",
)
NAMED = Text(
    "The vertices were read as names, in the order in which they first appear: {names}.",
    "顶点已按名称读入，顺序为首次出现的顺序：{names}。",
)
UNUSED = Text(
    "The vertices are {first} to {last}, and {count} of them have no edge.",
    "顶点编号是 {first} 到 {last}，其中 {count} 个没有边。",
)
NO_WEIGHT = Text(
    "Line {line} gives no weight. Such an edge weighs 1.", "第 {line} 行没有给出权重。这样的边权重为 1。"
)
ADDED = Text(
    "Line {line} repeats an edge. The weights of repeated edges were added.",
    "第 {line} 行重复了一条边。重复边的权重已相加。",
)
ONCE = Text(
    "Line {line} repeats an edge. Each edge counts once.", "第 {line} 行重复了一条边。每条边只计一次。"
)
DEFAULT_COLOURS = Text(
    "Trying {count} colours. Set “colours” for another number.",
    "尝试用 {count} 种颜色。可设置“colours”更改。",
)

_WHOLE = re.compile(r"(\d{1,18})(?:\.0*)?|(\d\.\d+e\+0\d)")  # also as NumPy saves them
_NOT_WHOLE, _NAMES_LISTED = -1, 5


class Counts(NamedTuple):
    line: int
    vertices: int
    edges: int


def read_colouring(
    source: Source, options: ReadOptions, colours: int | None, notes: list[Message]
) -> Colouring:
    edges, fields = _graph(source, options, notes)
    for at in np.flatnonzero(edges.ends[:, 0] == edges.ends[:, 1])[:1]:
        vertex = fields["names"][edges.ends[at, 0]] if fields["names"] else edges.ends[at, 0] + 1
        raise InputError(AT_LINE(line=edges.lines[at], fault=LOOP(vertex=vertex)))
    if colours is None:
        colours = Colouring.model_fields["colours"].default
        notes.append(DEFAULT_COLOURS(count=colours))
    return Colouring(**fields, edges=edges.ends[_first_listings(edges.ends)].astype(float), colours=colours)


def read_max_cut(source: Source, options: ReadOptions, notes: list[Message]) -> MaxCut:
    edges, fields = _graph(source, options, notes)
    proper = edges.ends[:, 0] != edges.ends[:, 1]  # a loop is never cut
    ends, given, lines = edges.ends[proper], edges.weights[proper], edges.lines[proper]
    weights, firsts = np.nan_to_num(given, nan=1.0), _first_listings(ends)
    table = np.column_stack([ends, weights])
    if 0 < np.isnan(given).sum() < len(given):
        notes.append(NO_WEIGHT(line=lines[np.isnan(given)][0]))
    if len(firsts) < len(ends):
        once = np.isnan(given).all() or (2 * len(firsts) == len(ends) and _is_mirrored(ends, weights))
        notes.append((ONCE if once else ADDED)(line=np.delete(lines, firsts)[0]))
        table = table[firsts] if once else table
    return MaxCut(**fields, edges=table)


def _keys(ends: Ints) -> Ints:
    return ends[:, 0] * limits.VERTICES + ends[:, 1]


def _first_listings(ends: Ints) -> Ints:
    return np.sort(np.unique(_keys(np.sort(ends, axis=1)), return_index=True)[1])


def _is_mirrored(ends: Ints, weights: Floats) -> bool:
    there, back = _keys(ends), _keys(ends[:, ::-1])
    a, b = there.argsort(), back.argsort()
    return np.array_equal(there[a], back[b]) and np.array_equal(weights[a], weights[b])


def _graph(source: Source, options: ReadOptions, notes: list[Message]) -> tuple[EdgeList, dict[str, Any]]:
    """The edges between vertices from 0, and a graph's other fields."""
    edges, counts = _listed(source, options, notes)
    numbers = np.array([_whole(label) for label in edges.labels], np.int64)
    if not counts and (counts := _leading_counts(edges, numbers, options, notes)):
        edges = EdgeList(edges.labels, edges.ends[1:], edges.weights[1:], edges.lines[1:])
    if not counts and not len(edges.ends):
        raise InputError(NO_EDGES())
    ends = numbers[edges.ends]
    first = 0 if (ends == 0).any() else 1
    if counts:
        _check_counts(counts, edges, ends, first, notes)
    elif (ends == _NOT_WHOLE).any() or ends.min() > limits.VERTICES:  # such as students' numbers
        names = tuple(map(tidy, edges.labels))
        notes.append(NAMED(names=", ".join(names[:_NAMES_LISTED] + ("…",) * (len(names) > _NAMES_LISTED))))
        return edges, {"vertices": len(names), "names": names}
    vertices = counts.vertices if counts else int(ends.max()) + 1 - first
    if vertices > limits.VERTICES:
        line = counts.line if counts else edges.lines[ends.max(axis=1).argmax()]
        raise InputError(AT_LINE(line=line, fault=TOO_MANY_VERTICES(limit=limits.VERTICES)))
    if not counts and (unused := vertices - len(set(numbers.tolist()))):
        notes.append(UNUSED(first=first, last=vertices - 1 + first, count=unused))
    edges.ends = ends - first
    return edges, {"vertices": vertices, "names": () if first else tuple(map(str, range(vertices)))}


def _listed(source: Source, options: ReadOptions, notes: list[Message]) -> tuple[EdgeList, Counts | None]:
    rows: Rows
    if grid := stored_grid(source, options):
        rows = (
            (row.line, [cell for at, cell in enumerate(row.cells) if cell or at < 2]) for row in grid.rows
        )
    elif is_dimacs(source.text):
        stated: list[tuple[int, list[str]]] = []
        edges = gathered(dimacs_rows(source.text, stated), options)
        return edges, next((Counts(line, *map(int, cells)) for line, cells in stated), None)
    else:
        rows = listed_rows(source.text)
    return gathered(without_headings(rows, options, notes), options), None


def _whole(label: str) -> int:
    whole = _WHOLE.fullmatch(label)
    return int(whole[1] or float(whole[2])) if whole and float(label).is_integer() else _NOT_WHOLE


def _leading_counts(
    edges: EdgeList, numbers: Ints, options: ReadOptions, notes: list[Message]
) -> Counts | None:
    """G-set's first line looks like an edge, so it must agree with the rest. The user settles a doubt."""
    if options.header == "no" or not len(edges.ends) or not np.isnan(edges.weights[0]):
        return None
    (n, m), rest, count = numbers[edges.ends[0]].tolist(), numbers[edges.ends[1:]], len(edges.ends) - 1
    counts = Counts(int(edges.lines[0]), n, m)
    if min(n, m) == _NOT_WHOLE or (options.header == "yes" and any(note.text is HEADING for note in notes)):
        return None
    if options.header == "yes":
        return counts
    fits = n > 0 and bool(((rest >= 0) & (rest + (rest == 0).any() <= n)).all())
    if count and not np.isnan(edges.weights[1:]).any():  # it alone has no weight
        if m == count or (fits and m > n):
            return counts
        doubtful = fits
    elif fits and m == count:
        doubtful = n != m and max(n, m) in rest
        if not doubtful:
            notes.append(READ_AS_COUNTS(line=counts.line))
            return counts
    else:
        doubtful = fits and count > 1 and m > n + 1 and n - 1 <= rest.max()
    if doubtful:
        raise InputError(COUNTS_OR_EDGE(line=counts.line, a=n, b=m, count=count))
    return None


def _check_counts(counts: Counts, edges: EdgeList, ends: Ints, first: int, notes: list[Message]) -> None:
    if counts.edges > 2 * limits.EDGES:
        raise InputError(AT_LINE(line=counts.line, fault=TOO_MANY_EDGES(limit=limits.EDGES)))
    last = counts.vertices - 1 + first
    for at, end in np.argwhere((ends < first) | (ends > last))[:1]:
        vertex = quoted(edges.labels[edges.ends[at, end]])
        raise InputError(
            UNDECLARED(line=edges.lines[at], vertex=vertex, header=counts.line, first=first, last=last)
        )
    if counts.edges != len(ends) and counts.edges != len(_first_listings(ends)):
        notes.append(WRONG_COUNT(line=counts.line, stated=counts.edges, count=len(ends)))

"""A list of edges: a row for each two cities, with the distance between them."""

from itertools import dropwhile

import numpy as np

from solvers import limits
from solvers.formats.numbers import is_number, read_numbers
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities, check_count
from solvers.formats.tables import headings
from solvers.formats.tables.columns import column_place, described
from solvers.formats.tables.grid import Grid, numeric_places
from solvers.formats.tables.layout import RAGGED, Table, counts_up, left_out, skipped, without_footer
from solvers.formats.tables.symmetry import symmetric_cities
from solvers.text import InputError, Text, quoted

AS_EDGES = Text(
    "This was read as a list of edges, with the distances in column {column}.",
    "已按边的列表读入，距离取自列 {column}。",
)
WHICH_DISTANCE = Text(
    "This is a list of edges, but it is unclear which column holds the distances. "
    "Set “kind” to matrix and “columns” to from,to,distance, such as {example}.",
    "这是边的列表，但无法确定哪一列是距离。"
    "请将“kind”设为 matrix，并将“columns”设为 起点,终点,距离，例如 {example}。",
)
NO_EDGE = Text(
    "This list of edges has none between {a} and {b}. Give a distance for every two cities.",
    "此边列表中没有 {a} 与 {b} 之间的边。请给出每两个城市之间的距离。",
)
TWICE = Text(
    "Lines {first} and {second} give different distances from {a} to {b}. Remove one.",
    "第 {first} 行和第 {second} 行给出的从 {a} 到 {b} 的距离不同。请删除其中一行。",
)


def read_edges(grid: Grid, options: ReadOptions) -> ParsedCities | None:
    """None if the table is something else."""
    chosen = options.kind == "matrix" and len(options.columns) == 3
    if not chosen and (options.columns or options.kind not in ("auto", "matrix")):
        return None
    rows = list(dropwhile(lambda row: sum(map(bool, row.cells)) < 3, without_footer(grid.rows)))
    if len(rows) < 2 or headings.names_axes(rows[0].cells):
        return None
    headed = options.header == "yes" or (options.header == "auto" and not numeric_places(rows[0].cells))
    table = Table(rows[0].cells if headed else [], rows[headed:])
    if chosen:
        start, end, distance = (column_place(table, choice) for choice in options.columns)
    elif ends := _headed_ends(table) or _unheaded_ends(table):
        start, end = ends
        distance = _distance_column(table, start, end)
    else:
        return None
    for row in table.body:
        if not (row.cell(start) and row.cell(end)) or numeric_places(row.cells[len(rows[0].cells) :]):
            found = sum(map(bool, row.cells))
            raise InputError(RAGGED(line=row.line, value=row, found=found, expected=len(rows[0].cells)))
    pairs = list(zip(table.column(start), table.column(end), strict=True))
    values = read_numbers(
        table.column(distance), lambda at: table.body[at].line, options.decimal, separator=grid.separator
    )
    names = list(dict.fromkeys(name for pair in pairs for name in pair))
    check_count(len(names), limits.MATRIX_CITIES)
    if all(name.isdecimal() for name in names):
        names.sort(key=float)
    places = {name: place for place, name in enumerate(names)}
    matrix = np.full((len(names), len(names)), np.nan)
    lines: dict[tuple[int, int], int] = {}
    for (a, b), value, row in zip(pairs, values, table.body, strict=True):
        edge = places[a], places[b]
        if edge in lines and matrix[edge] != value:
            raise InputError(TWICE(first=lines[edge], second=row.line, a=quoted(a), b=quoted(b)))
        matrix[edge], lines[edge] = value, row.line
    np.fill_diagonal(matrix, 0)
    if (missing := np.isnan(matrix) & np.isnan(matrix.T)).any():
        first, second = divmod(int(missing.argmax()), len(names))
        raise InputError(NO_EDGE(a=quoted(names[first]), b=quoted(names[second])))
    cities, notes = symmetric_cities(matrix, names, lambda a, b: lines.get((a, b)) or lines[b, a], options)
    around = [row for row in grid.rows if not rows[0].line <= row.line <= rows[-1].line]
    notes = (AS_EDGES(column=described(table, [distance])), *notes, *skipped(around))
    return ParsedCities(cities, "matrix", notes, left_out=left_out(around))


def _headed_ends(table: Table) -> tuple[int, int] | None:
    """Not a matrix with cities called Start and End, which is square and pairs no cities off."""
    ends = headings.end_places(table.header)
    if ends is None or any(map(headings.is_distance, table.header[1:])):
        return ends
    square = table.width - len(table.body) in (0, 1) and table.numeric != [2]
    return ends if not square and {*table.column(ends[0])} & {*table.column(ends[1])} else None


def _unheaded_ends(table: Table) -> tuple[int, int] | None:
    """The first two columns after any numbering, if they pair off the same few cities."""
    start = int(headings.is_index(table.heading(0)) and headings.is_distance(table.heading(3)))
    end, distance = start + 1, start + 2
    if not 2 < table.width <= 6 or distance not in table.numeric or len(table.body) < 3:
        return None
    starts, ends = table.column(start), table.column(end)
    names = {*starts, *ends}
    if not {*starts} & {*ends} or (any(map(is_number, names)) and not counts_up(list(names))):
        return None
    if table.numeric == [distance]:
        return start, end
    if any(row.cell(start) == row.cell(end) and row.cell(distance).strip("0.,") for row in table.body):
        return None
    pairs = {frozenset(pair) for pair in zip(starts, ends, strict=True) if pair[0] != pair[1]}
    dense = len(pairs) >= max(3, len(names), len(names) * (len(names) - 1) / 4)
    return (start, end) if dense and len({*starts}) < len(starts) else None


def _distance_column(table: Table, start: int, end: int) -> int:
    others = [
        at for at in table.numeric if at not in (start, end) and not headings.is_index(table.heading(at))
    ]
    found = [at for at in others if headings.is_distance(table.heading(at))] or others
    if len(found) != 1:
        raise InputError(WHICH_DISTANCE(example=f"{start + 1},{end + 1},{(found or [2])[0] + 1}"))
    return found[0]

"""Positions that are not one number to a cell: “48.9, 2.4”, “POINT (2.4 48.9)” and “48:51:24 N”."""

import re
from dataclasses import replace

from solvers.formats.numbers import angle_mark, is_number, number
from solvers.formats.options import ReadOptions
from solvers.formats.tables import headings
from solvers.formats.tables.grid import TOP_ROWS, Grid, Row
from solvers.text import Text

AS_DEGREES = Text(
    "Column {column} was read as {first} and then {second}. "
    "If these are points on a plane, set “kind” to planar.",
    "第 {column} 列已按先 {first} 后 {second} 读入。若它们是平面上的点，请将“kind”设为 planar。",
)

_POINT = re.compile(r"(?:SRID=\d+;)?POINT ?Z? ?\( ?(\S+) (\S+?)(?: \S+?)? ?\)", re.IGNORECASE)
_GAPS = (";", ", ", "[,，]", "(?<=[NS]) ", " ")
_SEXAGESIMAL = re.compile(
    r"([-+NSEW]?) ?(\d{1,3})[: ](\d\d?(?:[.,]\d+)?)(?:[: ](\d\d?(?:[.,]\d+)?))? ?([NSEW]?)"
)
_WIDEST = 64  # a wider table is a matrix


def has_positions(rows: list[Row]) -> bool:
    """Whether these rows were cut into cells in a way that keeps such positions whole."""
    even = len({len(row.cells) for row in rows[-2:]}) == 1
    return even and bool(_packed_column(rows) or len(_sexagesimal_columns(rows)) > 1)


def with_plain_positions(grid: Grid, options: ReadOptions) -> Grid:
    if packed := _packed_column(grid.rows):
        grid = _unpacked(grid, *packed, options)
    if columns := _sexagesimal_columns(grid.rows, options.kind == "geographic"):
        rows = [
            Row(line, [_with_signs(cell) if at in columns else cell for at, cell in enumerate(cells)])
            for line, cells in grid.rows
        ]
        return replace(grid, rows=rows)
    return grid


def _with_signs(cell: str) -> str:
    parts = _SEXAGESIMAL.fullmatch(cell)
    return "{}{}°{}'{}\"{}".format(*parts.group(1, 2, 3), parts[4] or 0, parts[5]) if parts else cell


def _sexagesimal_columns(rows: list[Row], geographic: bool = False) -> set[int]:
    """Without a compass letter or a heading, 8:30 is more likely a time."""
    columns, headed = set(), set()
    for row in rows[:TOP_ROWS]:
        for at, cell in enumerate(row.cells[:_WIDEST]):
            if parts := _SEXAGESIMAL.fullmatch(cell):
                if geographic or at in headed or parts[5] or parts[1].isalpha():
                    columns.add(at)
            elif headings.axis_of(cell) in ("latitude", "longitude"):
                headed.add(at)
    return columns


def _pair(cell: str) -> list[str] | None:
    if point := _POINT.fullmatch(cell):
        return list(point.groups())
    for gap in _GAPS:
        parts = [part.strip() for part in re.split(gap, cell.strip("()[]（） "), maxsplit=2)]
        if len(parts) == 2 and all(is_number(_with_signs(part)) for part in parts):
            return parts
    return None


def _packed_column(rows: list[Row]) -> tuple[int, int] | None:
    """The first row with both coordinates in one cell, and that cell's column."""
    for place, row in enumerate(rows[:TOP_ROWS]):
        if headings.names_axes(row.cells):
            return None
        above = rows[place - 1].cells if place else []
        for at, cell in enumerate(row.cells[:_WIDEST]):
            if _POINT.fullmatch(cell):
                return place, at
            headed = 1 < len(row.cells) == len(above) and headings.is_position(above[at])
            if headed and not is_number(cell) and _pair(cell):
                return place, at
    return None


def _unpacked(grid: Grid, start: int, column: int, options: ReadOptions) -> Grid:
    def with_cells(row: Row, cells: list[str]) -> Row:
        return Row(row.line, row.cells[:column] + cells + row.cells[column + 1 :])

    first = grid.rows[start]
    headed = start > 0 and len(grid.rows[start - 1].cells) > column
    header = grid.rows[start - 1] if headed else Row(0, [""] * len(first.cells))
    pairs = [_pair(row.cell(column)) or [row.cell(column), ""] for row in grid.rows[start:]]
    axes, notes = headings.axes_in(header.cell(column)), grid.notes
    if len(axes) != 2:
        east_first = bool(_POINT.fullmatch(first.cell(column))) or "经纬" in header.cell(column)
        axes = _likely_axes(pairs, east_first, options)
        if "x" not in axes and options.kind == "auto":
            notes += (AS_DEGREES(column=column + 1, first=axes[0], second=axes[1]),)
    body = map(with_cells, grid.rows[start:], pairs)
    return replace(grid, rows=[*grid.rows[: start - headed], with_cells(header, axes), *body], notes=notes)


def _likely_axes(pairs: list[list[str]], east_first: bool, options: ReadOptions) -> list[str]:
    """Maps give the latitude first, and well-known text the longitude. Whole numbers are an exercise."""
    pairs = [[_with_signs(cell) for cell in pair] for pair in pairs if pair[1]]
    sizes = [max(abs(number(pair[at].replace(",", "."), "point")) for pair in pairs) for at in (0, 1)]
    fractions = any("." in cell or "," in cell or angle_mark(cell) for pair in pairs for cell in pair)
    degrees = (east_first or fractions) and 1 < max(sizes) <= 180 and min(sizes) <= 90
    if options.kind == "planar" or not (degrees or options.kind == "geographic"):
        return ["x", "y"]
    east_first = (east_first and sizes[1] <= 90) or sizes[0] > 90 or angle_mark(pairs[0][0]) in ("E", "W")
    return ["longitude", "latitude"] if east_first else ["latitude", "longitude"]

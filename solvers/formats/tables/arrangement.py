"""Bringing a table into the usual arrangement: a row for each city, and a column for each coordinate."""

from dataclasses import replace
from itertools import zip_longest

from solvers.formats.numbers import is_number
from solvers.formats.options import ReadOptions
from solvers.formats.tables import headings
from solvers.formats.tables.grid import Grid, Row, collect
from solvers.formats.tables.positions import with_plain_positions

_MOST_FIELDS = 6  # of a table that runs across


def arranged(grid: Grid, options: ReadOptions) -> Grid:
    rows = grid.rows if options.kind == "matrix" else _stacked(_upright(grid.rows))
    return with_plain_positions(replace(grid, rows=rows), options)


def _upright(rows: list[Row]) -> list[Row]:
    """Rows that start with x and y become columns."""
    if len(rows) > _MOST_FIELDS or any(headings.names_axes(row.cells) for row in rows):
        return rows
    axes = [row for row in rows if headings.axis_of(row.cell(0)) and is_number(row.cell(1))]
    others = [row for row in rows if row not in axes and len(row.cells) > 1]
    # Among other rows of numbers, X and Y are the names of cities.
    if not headings.names_axes([row.cell(0) for row in axes]) or not all(map(_labels_cities, others)):
        return rows
    if len(axes[0].cells) <= 3:
        return rows
    titles = [row for row in rows if len(row.cells) == 1]
    columns = zip_longest(*(row.cells for row in others + axes), fillvalue="")
    return titles + collect(Row(axes[0].line, list(cells)) for cells in columns)


def _labels_cities(row: Row) -> bool:
    return not row.cells[0] or headings.is_index(row.cells[0]) or headings.name_place(row.cells[:1]) == 0


def _stacked(rows: list[Row]) -> list[Row]:
    """Under a header that repeats, such as x,y,x,y, each row holds several cities."""
    header = rows[0].cells if rows else []
    if not headings.names_axes(header) or header[0] not in header[1:]:
        return rows
    width = header.index(header[0], 1)
    if header != header[:width] * (len(header) // width):
        return rows
    parts = (
        Row(line, cells[at : at + width]) for line, cells in rows[1:] for at in range(0, len(cells), width)
    )
    return [Row(rows[0].line, header[:width]), *collect(parts)]

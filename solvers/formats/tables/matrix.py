"""A table of distances: full or triangular, with or without labels."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, dropwhile, product
from statistics import median

import numpy as np

from solvers import limits
from solvers.arrays import Floats
from solvers.formats.numbers import is_number, number, read_numbers
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities, check_count
from solvers.formats.tables import headings
from solvers.formats.tables.grid import (
    TOP_ROWS,
    Grid,
    Row,
    numeric_places,
)
from solvers.formats.tables.layout import announced_count, counts_up, left_out, skipped, without_footer
from solvers.formats.tables.matrix_labels import in_order_of_rows
from solvers.formats.tables.symmetry import symmetric_cities
from solvers.text import InputError, Message, Text, quoted

NOT_A_MATRIX = Text(
    "This is not a distance matrix: that has a row and a column for each city with 0 on the diagonal, "
    "or is one triangle of those. This table has {rows} rows, and line {line} has {cells} cells.",
    "这不是距离矩阵：矩阵中每个城市各占一行一列且对角线为 0，或只给出其中一个三角。"
    "此表有 {rows} 行，第 {line} 行有 {cells} 个单元格。",
)
DIAGONAL = Text(
    "Line {line} has “{value}” on the diagonal, but a city's distance to itself is 0.",
    "第 {line} 行的对角线上是“{value}”，但城市到自身的距离应为 0。",
)
COULD_BE_POINTS = Text(
    "This was read as a distance matrix. If its rows are coordinates, set “kind” to planar.",
    "已按距离矩阵读入。若各行是坐标，请将“kind”设为 planar。",
)
COULD_BE_HEADER = Text(
    "Line {line} was read as distances. If it numbers the cities, set “header” to yes.",
    "第 {line} 行已按距离读入。若它是城市编号，请将“header”设为 yes。",
)

_BLANK = frozenset(["", "-", "--", "–", "—", "x", "X", "*", "\\", "/"])
_NEVER = re.compile(r"inf(?:inity)?|∞|nan|n/?a|m", re.IGNORECASE)  # on the diagonal only
_FEW = 3  # so few rows could as well be points
_NOISE = 1e-3  # on the diagonal, as a share of the row's usual distance
_CELLS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Columns:
    """Some columns of these rows, cut out row by row, since a copy of a large table takes much memory."""

    whole: list[Row]
    start: int = 0
    stop: int | None = None

    def __len__(self) -> int:
        return len(self.whole)

    def __getitem__(self, place: int) -> Row:
        return Row(self.whole[place].line, self.whole[place].cells[self.start : self.stop])

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True)
class Block:
    """The distances without their labels. Each row starts in the column that `starts` gives."""

    rows: Columns
    starts: list[int]
    names: list[str]
    titles: list[Row]
    labelled_twice: bool  # above and beside, as coordinates never are


def read_matrix(grid: Grid, options: ReadOptions) -> ParsedCities | None:
    """None if the table is no matrix, unless the user said that it is."""
    sure = options.kind == "matrix"
    rows = without_footer(grid.rows)
    footer = grid.rows[len(rows) :]
    if not sure and (options.kind != "auto" or options.columns or len(rows) > limits.MATRIX_CITIES * 2):
        return None
    if len(rows) > 1 and all(map(headings.is_unit, filter(None, rows[1].cells))):
        rows = rows[:1] + rows[2:]
    block = _best(_blocks(in_order_of_rows(_without_size(rows)), options))
    if block is None and sure:
        check_count(len(rows), limits.MATRIX_CITIES + TOP_ROWS)
        raise InputError(NOT_A_MATRIX(rows=len(rows), line=rows[-1].line, cells=len(rows[-1].cells)))
    if block is None:
        return None
    check_count(len(block.rows), limits.MATRIX_CITIES)
    matrix = _distances(block, options, grid.separator)
    doubtful = not sure and len(matrix) <= _FEW and not block.labelled_twice
    is_square = len(block.rows[0].cells) == len(block.rows[-1].cells)
    if doubtful and is_square and ((matrix != matrix.T).any() or not matrix.any()):
        return None
    _drop_unused_triangle(matrix)
    cities, notes = symmetric_cities(matrix, block.names, lambda city, _: block.rows[city].line, options)
    notes += skipped(block.titles + footer) + (COULD_BE_POINTS(),) * doubtful
    if options.header == "auto" and not block.names and (matrix[0] == np.arange(len(matrix))).all():
        notes += (COULD_BE_HEADER(line=block.rows[0].line),) * (len(matrix) > _FEW)
    return ParsedCities(cities, "matrix", notes, doubtful=doubtful, left_out=left_out(block.titles + footer))


def _without_size(rows: list[Row]) -> list[Row]:
    """Without a first line such as “30” or “30 30”. Above a triangle, one number may be a distance."""
    size = list(filter(None, rows[0].cells))
    for count in (len(rows) - 1, len(rows) - 2):
        if count > 2 and size in ([str(count)], [str(count)] * 2):
            widths = sorted(len(_trimmed(row.cells)) for row in (rows[1], rows[-1]))
            if widths[len(size) - 1] >= count:
                return rows[1:]
    return rows


def _best(blocks: Iterator[Block]) -> Block | None:
    """The first with a sound diagonal. Failing that, the fault of the one with most labels peeled off."""
    fault = None
    for block in blocks:
        if not (fault := _diagonal_fault(block)):
            return block
    if fault:
        raise InputError(fault)
    return None


def _diagonal_fault(block: Block) -> Message | None:
    if any(block.starts) or len(block.rows[0].cells) <= 1:
        return None
    diagonal = _diagonal(block.rows)
    if _is_diagonal(diagonal, repeated=True):
        return None
    line, cell = next(
        (row.line, cell) for row, cell in zip(block.rows, diagonal, strict=True) if not _is_zero(cell)
    )
    return DIAGONAL(line=line, value=quoted(cell))


def _diagonal(rows: Columns) -> list[str]:
    """With 0 for the noise that a formula leaves, such as 0.0001 among distances of 10."""
    cells = []
    for city, row in enumerate(rows):
        cell = row.cell(city)
        usual = _sizes(row.cells[:20]) if len(rows) >= _FEW and not _is_zero(cell) else []
        noise = usual and any(size < min(1, _NOISE * median(usual)) for size in _sizes([cell]))
        cells.append("0" if noise else cell)
    return cells


def _sizes(cells: Sequence[str]) -> list[float]:
    return [abs(number(cell.replace(",", "."), "point")) for cell in cells if is_number(cell)]


def _is_zero(cell: str) -> bool:
    return 0 in (number(cell, "point"), number(cell, "comma"))


def _blocks(rows: list[Row], options: ReadOptions) -> Iterator[Block]:
    """Each way of peeling off titles, a header and a column of labels that leaves a matrix."""
    sure = options.kind == "matrix"
    for start in range(min(len(rows), TOP_ROWS)):
        above = rows[start - 1].cells if start else []
        numbers = [above[place] for place in numeric_places(above)]
        if not sure and len(rows) - start <= _FEW and headings.names_axes(above):
            return
        must_head = len(numbers) > 1 or options.header == "yes"  # no title may swallow a row of numbers
        may_head = options.header != "no" and (len(numbers) <= 1 or _numbers_cities(above, options))
        headers = [list(filter(None, above))] * bool(above and may_head) + [[]] * (not must_head)
        for header, labelled in product(headers, (False, True)):
            if block := _block(rows, start, header, labelled, sure):
                yield block
        if len(numbers) > 1:
            return


def _numbers_cities(cells: list[str], options: ReadOptions) -> bool:
    """Whether a row with numbers is a header: “1,2,3,4” or “,1,2”, but not “1,2”."""
    numbers = list(filter(is_number, cells))
    telling = len(numbers) > _FEW or not cells[0] or options.kind == "matrix"
    return options.header == "yes" or (telling and counts_up(numbers))


def _block(rows: list[Row], start: int, header: list[str], labelled: bool, sure: bool) -> Block | None:
    body, titles = rows[start:], rows[: start - bool(header)]
    if max(len(body[0].cells), len(body[-1].cells)) < len(body) - 1:
        return None
    # Empty first columns, as of a table that starts in column B, are no part of it.
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in body)
    labels = [row.cell(margin) for row in body] if labelled else []
    if labelled and (not all(labels) or (all(map(is_number, labels)) and not counts_up(labels))):
        return None
    shape = _shape(Columns(body, margin + labelled), sure or bool(header))
    if shape is None:
        return None
    distances, starts = shape
    names = _names(header, labels, len(distances), lower=not distances[0].cells)
    if names is None or any(announced_count(row) not in (None, len(distances)) for row in titles):
        return None
    titles = [row for row in titles if announced_count(row) is None]
    return Block(distances, starts, names, titles, labelled_twice=bool(labels) and labels[-1:] == header[-1:])


def _shape(rows: Columns, expected: bool) -> tuple[Columns, list[int]] | None:
    lengths, count = [len(_trimmed(row.cells)) for row in rows], len(rows)
    for lower, shortest in product((True, False), (0, 1)):
        steps = list(range(shortest, count + shortest))
        if lengths != (steps if lower else steps[::-1]) or count < (2 if expected else _FEW):
            continue
        trimmed = [Row(row.line, _trimmed(row.cells)) for row in rows]
        edge = [row.cells[-1 if lower else 0] for row in trimmed if row.cells]
        if not all(map(is_number, edge)):
            continue
        has_diagonal = bool(shortest) and _is_diagonal(edge, repeated=False)
        if shortest and not has_diagonal:  # the city with nothing to list has no row
            trimmed.insert(0 if lower else count, Row(rows[0].line, []))
        return Columns(trimmed), [0 if lower else city + (not has_diagonal) for city in range(len(trimmed))]
    square = all(not any(row.cells[count:]) for row in rows) and 2 * sum(lengths) > count * (count - 1)
    diagonal = _diagonal(rows)
    full = count > 1 and max(len(row.cells) for row in rows) >= count
    worded = lengths[0] and not numeric_places(_trimmed(rows[0].cells))
    mostly_zeros = count > _FEW and sum(map(_is_zero, diagonal)) >= 0.75 * count
    if square and full and not worded and (mostly_zeros or _is_diagonal(diagonal, count > _FEW or expected)):
        return Columns(rows.whole, rows.start, rows.start + count), [0] * count
    return None


def _trimmed(cells: list[str]) -> list[str]:
    return list(dropwhile(_BLANK.__contains__, list(dropwhile(_BLANK.__contains__, cells[::-1]))[::-1]))


def _is_diagonal(cells: list[str], repeated: bool) -> bool:
    """Zeros or blanks or, if `repeated`, one number that forbids staying put, such as 9999."""
    if repeated and len(set(cells)) == 1 and is_number(cells[0]):
        return True
    # Not a mixture: that is the empty corner of a matrix with numbers for labels.
    return all(cell in _BLANK or _NEVER.fullmatch(cell) for cell in cells) or all(map(_is_zero, cells))


def _names(header: list[str], labels: list[str], count: int, lower: bool) -> list[str] | None:
    """None if the header does not fit. It may have a corner cell, and a triangle may omit one city."""
    if len(labels) == count:
        return labels if not header or count - 1 <= len(header) <= count + 1 else None
    if len(header) in (count, count + 1) and not labels:
        return header[-count:]
    if header and labels and count - 1 <= len(header) <= count + 1:
        if not lower:
            return [*labels, header[-1]]
        named = count - (header[-1].casefold() != labels[-1].casefold())  # cities in the header
        return [header[-named], *labels] if len(header) >= named else None
    return None if header or labels else []


def _distances(block: Block, options: ReadOptions, separator: str) -> Floats:
    """NaN where the table gives none."""
    count = len(block.rows)
    matrix = np.full((count, count), np.nan)
    # Each batch takes rows from all over the table, so that all show the same decimal mark.
    batches = 1 + count * count // _CELLS_AT_ONCE
    for first in range(batches):
        cities = range(first, count, batches)
        matrix[first::batches] = _some_distances(block, cities, options, separator)
    np.fill_diagonal(matrix, 0)
    return matrix


def _some_distances(block: Block, cities: range, options: ReadOptions, separator: str) -> Floats:
    given = np.zeros((len(cities), len(block.rows)), dtype=bool)
    cells: list[str] = []
    for flags, city in zip(given, cities, strict=True):
        row, start = block.rows[city], block.starts[city]
        own = flags[start : start + len(row.cells)]
        own[:] = [cell not in _BLANK for cell in row.cells]
        flags[city] = False
        cells += compress(row.cells, own.tolist())
    values = np.full(given.shape, np.nan)
    values[given] = read_numbers(
        cells,
        lambda at: block.rows[cities[np.nonzero(given)[0][at]]].line,
        options.decimal,
        separator=separator,
    )
    return values


def _drop_unused_triangle(matrix: Floats) -> None:
    """One that is filled with zeros."""
    upper = ~np.tri(len(matrix), dtype=bool)
    used = (matrix > 0) | (matrix < 0)
    for half, other in ((upper, upper.T), (upper.T, upper)):
        if not used[half].any() and used[other].any():
            matrix[half] = np.nan

"""A square table Q, bare or labelled, whole or as a triangle."""

from solvers import limits
from solvers.formats import delimited, npy
from solvers.formats.binary.cells import stored_grid
from solvers.formats.binary.edge_list import HEADING
from solvers.formats.numbers import is_number, read_numbers
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables.grid import TOO_LARGE, Row
from solvers.formats.tables.matrix_labels import in_order_of_rows
from solvers.problems.binary.general import LARGE_Q, BinaryProblem
from solvers.text import InputError, Message, Text

NO_Q = Text("The file holds no table of numbers.", "文件中没有数字表格。")
NOT_SQUARE = Text(
    "Q must be square. It has {rows} rows, but line {line} has {count} numbers.",
    "Q 必须是方阵。它有 {rows} 行，但第 {line} 行有 {count} 个数。",
)


def read_qubo(source: Source, options: ReadOptions, notes: list[Message]) -> BinaryProblem:
    if npy.recognises(source):
        return BinaryProblem.from_qubo(npy.read_array(source))
    try:
        grid = stored_grid(source, options) or delimited.read_grid(source, options)
    except InputError as error:
        raise InputError(LARGE_Q(limit=limits.QUBO_SIDE)) if error.message is TOO_LARGE else error from None
    rows = _unlabelled(in_order_of_rows(grid.rows), options, notes)
    cells = [cell for row in _squared(rows) for cell in row]
    q = read_numbers(cells, lambda at: rows[at // len(rows)].line, options.decimal, separator=grid.separator)
    return BinaryProblem.from_qubo(q.reshape(len(rows), -1))


def _unlabelled(rows: list[Row], options: ReadOptions, notes: list[Message]) -> list[Row]:
    top = next((at for at, row in enumerate(rows) if _has_values(row)), None)
    if top is None:
        raise InputError(NO_Q())
    if options.header == "yes":
        top = max(top, 1)
    elif options.header == "auto" and _is_numbering(rows[top], rows[top + 1 :]):
        top += 1
    notes.extend(HEADING(line=row.line, value=str(row)) for row in rows[:top][:3])
    if not (body := rows[top:]):
        raise InputError(NO_Q())
    while not any(row.cell(0) for row in body):
        body = [Row(row.line, row.cells[1:]) for row in body]
    labels = [row.cells[0] for row in body]
    numbered = _counts_up(labels) and max(len(_trimmed(row.cells)) for row in body) == len(body) + 1
    if numbered or not any(map(is_number, labels)):
        return [Row(row.line, row.cells[1:]) for row in body]
    return body


def _has_values(row: Row) -> bool:
    """Unlike a title or the names of the columns. Its first cell may be a label."""
    cells = list(filter(None, row.cells))
    numbers = sum(map(is_number, cells[1:50]))
    return is_number(cells[0]) or (numbers > 0 and 2 * numbers >= len(cells[1:50]))


def _is_numbering(row: Row, below: list[Row]) -> bool:
    """The size alone, or the columns' numbers, above a table that is square without it."""
    cells = list(filter(None, row.cells))
    if not below or len(_trimmed(max(below, key=lambda each: len(each.cells)).cells)) > len(below) + 1:
        return False
    size, width = str(len(below)), len(_trimmed(below[0].cells))
    if cells in ([size], [size, size]) and width >= len(below) > 2:
        return True
    labels = cells if is_number(cells[0]) else cells[1:]
    return len(labels) == len(below) and _counts_up(labels) and (len(below) > 1 or not row.cells[0])


def _counts_up(cells: list[str]) -> bool:
    return any(cells == [str(first + at) for at in range(len(cells))] for first in (0, 1))


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _squared(rows: list[Row]) -> list[list[str]]:
    """The half that a triangle leaves out is zeros."""
    size, table = len(rows), [_trimmed(row.cells) for row in rows]
    if size > limits.QUBO_SIDE:
        raise InputError(LARGE_Q(limit=limits.QUBO_SIDE))
    if all(len(cells) == at + 1 for at, cells in enumerate(table)):
        return [cells + ["0"] * (size - len(cells)) for cells in table]
    if all(len(cells) == size - at for at, cells in enumerate(table)):
        return [["0"] * at + cells for at, cells in enumerate(table)]
    for row, cells in zip(rows, table, strict=True):
        if len(cells) != size:
            raise InputError(NOT_SQUARE(rows=size, line=row.line, count=len(cells)))
    if not any(any(cells[:at]) for at, cells in enumerate(table)):
        return [["0"] * at + cells[at:] for at, cells in enumerate(table)]
    return table

"""Telling a table's header and cities from the titles, units and totals around them."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from solvers.formats.numbers import is_number
from solvers.formats.options import MOST_LEFT_OUT, ReadOptions
from solvers.formats.parsed import NO_CITIES, LeftOut
from solvers.formats.tables import headings
from solvers.formats.tables.grid import (
    TOP_ROWS,
    Grid,
    Row,
    holds_pair,
    numeric_places,
)
from solvers.text import InputError, Message, Text

SKIPPED = Text("Line {line} (“{value}”) was not read as a city.", "第 {line} 行（“{value}”）未作为城市读入。")
MORE_SKIPPED = Text("Further lines not read as cities: {count}.", "另有 {count} 行未作为城市读入。")
HEADER_OR_CITY = Text(
    "Line {line} (“{value}”) could be a header or a city. Set “header” to yes or no.",
    "第 {line} 行（“{value}”）可能是表头，也可能是城市。请将“header”设为 yes 或 no。",
)
DAMAGED = Text(
    "Line {line} (“{value}”) looks like a city but does not fit the table below it. "
    "Correct or remove it; if it is the header, set “header” to yes.",
    "第 {line} 行（“{value}”）像是城市，却与下面的表格不符。"
    "请更正或删除该行；若它是表头，请将“header”设为 yes。",
)
NO_PAIRS = Text(
    "No cities were found: each needs a line with two coordinates, but line {line} holds “{value}”.",
    "没有找到城市：每个城市应占一行并有两个坐标，但第 {line} 行是“{value}”。",
)
WRONG_COUNT = Text(
    "Line {line} announces {expected} cities, but {found} follow. Correct or remove that line.",
    "第 {line} 行声明有 {expected} 个城市，但实际有 {found} 个。请更正或删除该行。",
)
RAGGED = Text(
    "Line {line} (“{value}”) has {found} cells where {expected} are expected. "
    "Add what is missing, or put quotation marks round a value that contains the separator.",
    "第 {line} 行（“{value}”）有 {found} 个单元格，而应有 {expected} 个。"
    "请补上缺失的值，或给含有分隔符的值加上引号。",
)
NOT_RESTORABLE = Text(
    "Line {line} holds no city to put back. Remove it from “keep_rows”.",
    "第 {line} 行没有可放回的城市。请将它从“keep_rows”中去掉。",
)

_SAMPLE_ROWS = 200
_MOST_NOTES = 5
_TOTAL = re.compile(r"(?:(?:grand )?totals?|sum|average|mean|合计|总计|平均值?)[:：]?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"(?:eof|end)$|(?:sources?|notes?|注|备注|(?:数据)?来源)[:：]", re.IGNORECASE)
_LOST_VALUE = re.compile(
    r"|nan|-?inf(?:inity)?|n/?a|null|none|[-?]+|#.+|[-+]?[\d.,]+\w?|[-+]?\d+[.,]\d.*", re.IGNORECASE
)


@dataclass(frozen=True)
class Table:
    header: list[str]  # empty if there is none
    body: list[Row]
    notes: tuple[Message, ...] = ()
    left_out: tuple[LeftOut, ...] = ()

    @cached_property
    def sample(self) -> list[Row]:
        return self.body[:: max(1, len(self.body) // _SAMPLE_ROWS)]

    @cached_property
    def width(self) -> int:
        return Counter(len(row.cells) for row in self.sample).most_common(1)[0][0]

    @cached_property
    def numeric(self) -> list[int]:
        """The columns that mostly hold numbers."""
        counts = Counter(place for row in self.sample for place in numeric_places(row.cells))
        return sorted(place for place, count in counts.items() if 2 * count >= len(self.sample))

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def values(self, column: int) -> set[str]:
        """The different cells that the sample has in this column, without the empty one."""
        return {row.cell(column) for row in self.sample} - {""}

    def column(self, column: int) -> list[str]:
        return [cells[column] if column < len(cells) else "" for _, cells in self.body]


def counts_up(cells: list[str]) -> bool:
    """Whether these number the rows, perhaps shuffled or with a few deleted."""
    try:
        numbers = {float(cell.replace(",", ".")) for cell in cells}
    except ValueError:
        return False
    if not numbers or not all(each >= 0 and each.is_integer() for each in numbers):
        return False
    low, high, count = min(numbers), max(numbers), len(cells)
    return len(numbers) == count and ((low <= 1 and high <= 1.25 * count) or 3 <= high - low == count - 1)


def announced_count(row: Row) -> int | None:
    filled = list(filter(None, row.cells))
    return int(filled[0]) if len(filled) == 1 and re.fullmatch("[0-9]{1,9}", filled[0]) else None


def without_footer(rows: list[Row]) -> list[Row]:
    end = len(rows)
    while end > 1 and _is_footer(rows[end - 1]):
        end -= 1
    return rows[:end]


def skipped(rows: list[Row]) -> tuple[Message, ...]:
    named = tuple(SKIPPED(line=row.line, value=row) for row in rows[:_MOST_NOTES])
    return (*named, MORE_SKIPPED(count=len(rows) - len(named))) if len(rows) > len(named) else named


def left_out(rows: list[Row], restorable: Container[int] = ()) -> tuple[LeftOut, ...]:
    return tuple(LeftOut(row.line, str(row), row.line in restorable) for row in sorted(rows)[:MOST_LEFT_OUT])


def is_total(cell: str) -> bool:
    return _TOTAL.fullmatch(cell) is not None


def find_table(grid: Grid, options: ReadOptions) -> Table:
    rows = without_footer(grid.rows)
    if not any(holds_pair(row.cells) for row in rows[:TOP_ROWS]) and not any(
        headings.names_axes(row.cells) for row in rows[:TOP_ROWS]
    ):
        raise InputError(NO_CITIES() if len(rows) < 2 else NO_PAIRS(line=rows[1].line, value=rows[1]))
    header, start = _find_header(rows, options)
    titles, body = [row for row in rows[:start] if row is not header], rows[start:]
    if not body:
        raise InputError(NO_CITIES())
    bare = Table([], body)
    if header is None and options.header != "no":  # NumPy writes its header as a comment
        above = [row for row in grid.comments if row.line < body[0].line]
        header = next((row for row in reversed(above) if _could_head(row, bare)), None)
    cities_in_comments = [row for row in grid.comments if holds_pair(row.cells)]
    around = cities_in_comments + [row for row in titles if announced_count(row) != len(body)]
    around += grid.rows[len(rows) :]
    restorable = {row.line for row in around if _fits(row, bare)}
    for line in set(options.keep_rows) - restorable - {row.line for row in body}:
        raise InputError(NOT_RESTORABLE(line=line))
    kept = [row for row in around if row.line in options.keep_rows]
    around = [row for row in around if row.line not in options.keep_rows]
    _check_titles(titles, bare, header, counts={len(body), len(body) + len(kept)})
    cells = _aligned(header, bare, grid.separator) if header else []
    body = sorted(body + kept, key=lambda row: row.line)
    table = Table(cells, body, skipped(around), left_out(around, restorable))
    _fit_widths(table)
    return table


def _fits(row: Row, table: Table) -> bool:
    return holds_pair(row.cells) and list(numeric_places(row.cells)) == table.numeric


def _is_footer(row: Row) -> bool:
    first = next(filter(None, row.cells))
    return bool(is_total(first) or (_FOOTNOTE.match(first) and not holds_pair(row.cells)))


def _find_header(rows: list[Row], options: ReadOptions) -> tuple[Row | None, int]:
    """The header, and where the cities start."""
    top = rows[:TOP_ROWS]
    first = next((place for place, row in enumerate(top) if holds_pair(row.cells)), len(top))
    if options.header == "no":
        return None, next((place for place, row in enumerate(top) if sum(map(bool, row.cells)) > 1), 0)
    named = [at for at, row in enumerate(top) if headings.names_axes(row.cells) and not holds_pair(row.cells)]
    if named:
        place = max((at for at in named if at < first), default=named[0])
        axes = [at for at, cell in enumerate(rows[place].cells) if headings.axis_of(cell)]
        has_units = place + 1 < len(rows) and all(headings.is_unit(rows[place + 1].cell(at)) for at in axes)
        return rows[place], place + 1 + has_units
    below = Table([], rows[first:])
    for place in reversed(range(first)):
        cells = [rows[place].cell(column) for column in below.numeric]
        if options.header == "yes" and sum(map(bool, rows[place].cells)) > 1:
            return rows[place], place + 1
        wording = sum(not _LOST_VALUE.fullmatch(cell) for cell in cells)
        if wording >= 2 and not numeric_places(cells) and not all(map(headings.is_unit, cells)):
            has_units = all(headings.is_unit(rows[place + 1].cell(column)) for column in below.numeric)
            return rows[place], place + 1 + has_units
    if options.header == "yes" or rows[first].cells[:3] == ["", "0", "1"]:  # as pandas numbers its columns
        return rows[first], first + 1
    if _could_be_numbered_header(rows[first], rows[first + 1 :]):
        raise InputError(HEADER_OR_CITY(line=rows[first].line, value=rows[first]))
    return None, first


def _could_be_numbered_header(row: Row, below: list[Row]) -> bool:
    """“0,1” or “30 2” (count and dimensions) above rows that have no whole numbers."""
    suspect = row.cells in (["0", "1"], ["0", "1", "2"], [str(len(below)), "2"])
    return suspect and len(below) > 2 and not any(each.cell(1).isdigit() for each in below[:TOP_ROWS])


def _could_head(comment: Row, table: Table) -> bool:
    return headings.names_axes(comment.cells) and 0 <= table.width - len(comment.cells) <= 1


def _check_titles(titles: list[Row], table: Table, header: Row | None, counts: set[int]) -> None:
    """A line above the cities must not be a city itself, perhaps a damaged one, nor miscount them."""
    counted = any(announced_count(row) in counts for row in titles)  # another number may be the optimum
    for row in titles:
        count = announced_count(row)
        if count is not None and not counted and (header is None or row is titles[-1]):
            raise InputError(WRONG_COUNT(line=row.line, expected=count, found=len(table.body)))
        cells = [row.cell(column) for column in table.numeric]
        if count is None and cells and len(row.cells) >= table.width - 1:
            damaged = any(cells) and all(is_number(cell) or _LOST_VALUE.fullmatch(cell) for cell in cells)
            half = len(row.cells) == table.width and numeric_places(cells)
            if all(map(is_number, cells)) or (header is None and (damaged or half)):
                raise InputError(DAMAGED(line=row.line, value=row))


def _aligned(header: Row, table: Table, separator: str) -> list[str]:
    cells = header.cells
    if separator == " " and len(cells) > table.width:
        cells = cells[:1]
        for word in header.cells[1:]:
            cells += [f"{cells.pop()} {word}" if headings.continues_heading(word) else word]
        if len(cells) > table.width:
            raise InputError(RAGGED(line=header.line, value=header, found=len(cells), expected=table.width))
    if len(cells) == table.width - 1 in table.numeric and (
        0 not in table.numeric or counts_up(table.column(0))
    ):
        return ["", *cells]  # R and pandas give row names no heading
    return cells


def _fit_widths(table: Table) -> None:
    """A number too many or too few may have pushed the others into the wrong columns."""
    width = len(table.header) or table.width
    last_number = max(table.numeric, default=0)
    for row in table.body:
        found = len(row.cells)
        if found > width > last_number + 1 and (name := row.cells[width - 1]) and not is_number(name):
            row.cells[width - 1 :] = [" ".join(row.cells[width - 1 :]).strip()]  # a final name like “Gate 5”
        elif found <= last_number or (found > width and numeric_places(row.cells[width:])):
            raise InputError(RAGGED(line=row.line, value=row, found=found, expected=width))

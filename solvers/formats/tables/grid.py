"""Rows of cells: what a workbook, delimited text and a JSON list all become."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solvers import limits
from solvers.formats.numbers import is_number
from solvers.text import InputError, Message, Text, quoted

TOO_LARGE = Text(
    "The table is larger than the limit of {cities} cities, or of {matrix} in a distance matrix.",
    "表格超过了上限：{cities} 个城市，距离矩阵则为 {matrix} 个。",
)(cities=limits.CITIES, matrix=limits.MATRIX_CITIES)

MOST_ROWS = limits.CITIES + 1000  # with room for titles
MOST_CELLS = (limits.MATRIX_CITIES + 10) ** 2
TOP_ROWS = 50  # searched for the header


class Row(NamedTuple):
    line: int
    cells: list[str]

    def __str__(self) -> str:
        return quoted(" | ".join(filter(None, self.cells[:30])))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # none of them empty
    separator: str = ","
    comments: Sequence[Row] = ()
    ambiguity: Message | None = None  # why these rows may be previewed, but not read
    notes: tuple[Message, ...] = ()  # on what was guessed in getting the cells
    encoding: str | None = None


def numeric_places(cells: Sequence[str]) -> tuple[int, ...]:
    return tuple(place for place, cell in enumerate(cells[: 4 * limits.DIMENSIONS]) if is_number(cell))


def holds_pair(cells: Sequence[str]) -> bool:
    return len(numeric_places(cells)) >= 2


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not empty, refused as soon as they pass a limit."""
    kept: list[Row] = []
    size, above_numbers = 0, True
    for row in rows:
        size += len(row.cells)
        # Under a header, dashes stand for no units. Among cities, they stand for lost values.
        if any(row.cells) and not (above_numbers and set(row.cells) <= {"", "-"}):
            kept.append(row)
            above_numbers = above_numbers and len(kept) < TOP_ROWS and not holds_pair(row.cells)
        if size > MOST_CELLS or len(kept) > MOST_ROWS:
            raise InputError(TOO_LARGE)
    return kept

"""A matrix whose labels say where each distance is, whatever the order of its columns."""

from solvers.formats.numbers import is_number
from solvers.formats.tables.grid import TOP_ROWS, Row
from solvers.formats.tables.layout import is_total


def in_order_of_rows(rows: list[Row]) -> list[Row]:
    """With the labels first, the columns in the rows' order, and no column of remarks or totals."""
    for place, header in enumerate(rows[:-3][:TOP_ROWS]):
        body = rows[place + 1 :]
        if len(header.cells) < len(body):
            continue
        for column in (0, 1, len(body[0].cells) - 1):
            if order := _order(header, body, column):
                if order == list(range(column, len(body) + column + 1)) and not any(
                    body[0].cells[order[-1] + 1 :]
                ):
                    return rows
                ordered = [Row(row.line, [row.cell(at) for at in order]) for row in body]
                return [*rows[:place], Row(header.line, ["", *(row.cells[0] for row in ordered)]), *ordered]
    return rows


def _order(header: Row, body: list[Row], column: int) -> list[int] | None:
    """The column of labels and then each label's own column, if the header has them all."""
    labels = [row.cell(column).casefold() for row in body]
    above = [cell.casefold() for cell in header.cells]
    if column == 0 and above[0] in labels:
        if is_number(above[0]):  # as likely a row of distances
            return None
        above.insert(0, "")
    places = {cell: at for at, cell in enumerate(above) if cell and at != column}
    if len(set(labels)) < len(labels) or not all(label in places for label in labels):
        return None
    if column >= len(above) or is_number(above[column]):
        return None
    order = [column, *(places[label] for label in labels)]
    others = set(range(max(len(row.cells) for row in body))) - set(order)
    others -= {at for at, cell in enumerate(above) if is_total(cell)}
    # Another column of numbers may be a city that has no row.
    return None if any(is_number(row.cell(at)) for at in others for row in body) else order

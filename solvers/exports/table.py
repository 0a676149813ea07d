"""The one place that writes CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]|[\t\r]")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Encode it as UTF-8 and leave its line ends alone. Pass numbers as numbers, and None for a gap."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)
    return _BYTE_ORDER_MARK + text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet evaluates even a quoted formula, but not one after an apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell

"""Numbers as people spell them: 1,234.5 or 1.234,5, −3, 51.5° N, 51°30′26″N."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

import numpy as np

from solvers import limits
from solvers.arrays import Floats
from solvers.text import InputError, Text, quoted

NOT_A_NUMBER = Text(
    "Line {line} has “{value}” where a finite number (up to 1e30) is needed. Correct it or remove the line.",
    "第 {line} 行的“{value}”应为有限的数（不超过 1e30）。请更正或删除该行。",
)
EMPTY = Text(
    "Line {line} has an empty cell where a number is needed. Fill it in or remove the line.",
    "第 {line} 行缺少一个数字。请补上或删除该行。",
)
WHICH_MARK = Text(
    "“{value}” on line {line} is {point} with a decimal point but {comma} with a decimal comma. "
    "Set “decimal” to point or comma.",
    "第 {line} 行的“{value}”按小数点读是 {point}，按小数逗号读是 {comma}。请将“decimal”设为 point 或 comma。",
)

DecimalMark: TypeAlias = Literal["auto", "point", "comma"]

_PLAIN = re.compile(r"[-+]?[0-9]+(?:([.,])[0-9]+)?")
_OTHER_CHARACTER = re.compile(r"[^-+0-9eE.,\n]")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_LOOKALIKES = str.maketrans("−–—‐‑º˚度′’‘分″”秒", "-----°°°''''\"\"\"", "\u200b\u200e\u200f\ufeff")
_COMPASS = {"北纬": "N", "南纬": "S", "东经": "E", "西经": "W"}
_SIGNED = re.compile(r"([-+NSEW(]?) ?(.*?) ?([-NSEW)]?)")
_ANGLE = re.compile(r"([\d.,]+) ?°(?: ?([\d.,]+) ?'?(?: ?(?<=[' ])([\d.,]+) ?(?:\"|'')?)?)?")
_SIGNS = {"": 1, "+": 1, "N": 1, "E": 1, "-": -1, "S": -1, "W": -1, "()": -1}
_MAGNITUDES = {
    name: re.compile(
        rf"(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d+|(?=[{mark}]\d))(?:[{mark}]\d*)?(?:E[-+]?\d+)?"
    )
    for name, mark, group in [("point", ".", ","), ("comma", ",", ".")]
}
_LONGEST = 80


class Exact(str):
    """A number that a workbook or JSON stored as a number, so that its spelling is not in doubt."""


def as_cell(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Exact(repr(value).removesuffix(".0"))
    return "" if value is None else str(value).strip()


def is_number(cell: str) -> bool:
    if _PLAIN.fullmatch(cell):
        return True
    return not cell.isalpha() and not (
        math.isnan(number(cell, "point")) and math.isnan(number(cell, "comma"))
    )


def number(cell: str, decimal: str) -> float:
    """The cell's value with this decimal mark, or NaN."""
    if isinstance(cell, Exact):
        return float(cell)
    if plain := _PLAIN.fullmatch(cell):  # most cells, so worth a short cut
        if plain[1] in (None, "." if decimal == "point" else ","):
            return float(cell.replace(",", "."))
        return float(cell.replace(plain[1], "")) if _GROUPED.fullmatch(cell) else math.nan
    signed = _SIGNED.fullmatch(_standard(cell)) if len(cell) <= _LONGEST else None
    if not signed:
        return math.nan
    before, body, after = signed.groups()
    if before.isalpha() and body.isdigit():  # N1 and E2 are names
        return math.nan
    angle = _ANGLE.fullmatch(body)
    parts = [_magnitude(part, decimal) for part in (angle.groups("0") if angle else [body])]
    if any(part > 60 for part in parts[1:]):
        return math.nan
    return _SIGNS.get(before + after, math.nan) * sum(part / 60**place for place, part in enumerate(parts))


def angle_mark(cell: str) -> str:
    """N, S, E or W if the number has one, else ° if it has that, else nothing."""
    mark = re.search(r"^[NSEW]|[NSEW]$|°(?!.*[NSEW]$)", _standard(cell))
    return mark[0] if mark else ""


def read_numbers(
    cells: Sequence[str],
    line_of: Callable[[int], int],
    decimal: DecimalMark,
    *,
    degrees: bool = False,
    separator: str = ",",
) -> Floats:
    """The cells' values. Those that can be read only one way settle the decimal mark for the others."""
    values = _plain(cells, decimal, point_is_usual=separator == ",")
    if values is None:
        values = _spelled(cells, line_of, decimal, degrees, separator)
    for index in np.flatnonzero(~(np.abs(values) <= limits.MAGNITUDE))[:1].tolist():
        text = NOT_A_NUMBER if cells[index] else EMPTY
        raise InputError(text(line=line_of(index), value=quoted(cells[index])))
    return values


def _plain(cells: Sequence[str], decimal: DecimalMark, point_is_usual: bool) -> Floats | None:
    """The quick way, for bare numbers with one mark that is plainly the decimal one."""
    joined = "\n".join(cells)
    name, mark, other = ("comma", ",", ".") if "," in joined else ("point", ".", ",")
    if other in joined or _OTHER_CHARACTER.search(joined) or joined.count("\n") >= len(cells):
        return None
    if mark in joined and decimal != name:
        marked = (cell for cell in cells if mark in cell)
        if decimal != "auto" or (
            not (point_is_usual and mark == ".") and all(map(_GROUPED.fullmatch, marked))
        ):
            return None
    with suppress(ValueError):
        return np.array(cells if mark == "." else joined.replace(",", ".").split("\n"), dtype=np.float64)
    return None


def _spelled(
    cells: Sequence[str], line_of: Callable[[int], int], decimal: DecimalMark, degrees: bool, separator: str
) -> Floats:
    if decimal == "auto" and degrees and not any("," in cell or "，" in cell for cell in cells):
        decimal = "point"
    if decimal != "auto":
        return np.array([number(cell, decimal) for cell in cells])
    point, comma = (np.array([number(cell, mark) for cell in cells]) for mark in ("point", "comma"))
    only_point, only_comma = np.isnan(comma) & ~np.isnan(point), np.isnan(point) & ~np.isnan(comma)
    doubtful = (point != comma) & ~np.isnan(point) & ~np.isnan(comma)
    if degrees or not doubtful.any():  # no angle reaches a thousand
        return np.where(np.isnan(point) | (np.abs(comma) < np.abs(point)), comma, point)
    if only_point.any() != only_comma.any():
        return point if only_point.any() else comma
    if not only_comma.any() and (np.abs(point) <= np.abs(comma))[doubtful].all():
        # Only the likes of 1.234: decimals, unless the file's style or a 712 beside them suggests thousands.
        hundreds = (point == comma) & (np.abs(point) >= 100) & (np.abs(point) < 1000)
        if separator == "," or (separator != ";" and not hundreds.any()):
            return point
    first = int(doubtful.argmax())
    readings = {"point": f"{point[first]:.15g}", "comma": f"{comma[first]:.15g}"}
    raise InputError(WHICH_MARK(line=line_of(first), value=quoted(cells[first]), **readings))


def _standard(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell.translate(_LOOKALIKES))
        for word, letter in _COMPASS.items():
            cell = cell.replace(word, letter)
    return cell.upper().strip().removeprefix("'")  # a spreadsheet's mark for a number kept as text


def _magnitude(text: str, decimal: str) -> float:
    if not _MAGNITUDES[decimal].fullmatch(text):
        return math.nan
    digits = text.replace(" ", "").replace("'", "")
    return float(digits.replace(",", "") if decimal == "point" else digits.replace(".", "").replace(",", "."))

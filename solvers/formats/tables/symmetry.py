"""One distance for each two cities, from a table that gives one direction or both."""

from collections.abc import Callable, Sequence

import numpy as np

from solvers.arrays import Floats
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import tidy_names
from solvers.problems.cities import Cities
from solvers.problems.city_checks import beyond_rounding
from solvers.text import InputError, Message, Text

NO_DISTANCE = Text(
    "Line {line} gives no distance between {a} and {b}.", "第 {line} 行没有给出 {a} 与 {b} 之间的距离。"
)
NEGATIVE = Text(
    "Line {line} gives the negative distance {value} between {a} and {b}.",
    "第 {line} 行给出的 {a} 与 {b} 之间的距离 {value} 是负数。",
)
ASYMMETRIC = Text(
    "Line {line} gives {value} from {a} to {b}, but the way back is {back}: distances must be symmetric. "
    "To use the mean of the two ways, set “asymmetric” to average.",
    "第 {line} 行给出从 {a} 到 {b} 的距离是 {value}，但反方向是 {back}：距离必须对称。"
    "若要取两个方向的平均值，请将“asymmetric”设为 average。",
)
AVERAGED = Text(
    "Distances that differ by direction were averaged. Pairs of cities affected: {count}.",
    "两个方向不同的距离已取平均值，涉及 {count} 对城市。",
)


def symmetric_cities(
    matrix: Floats, names: Sequence[str], line_of: Callable[[int, int], int], options: ReadOptions
) -> tuple[Cities, tuple[Message, ...]]:
    """NaN stands for a distance that is not given. Works in place, row by row, to spare memory."""
    averaged = 0
    for a in range(len(matrix)):
        out, back = matrix[a, a:], matrix[a:, a]
        np.copyto(out, back, where=np.isnan(out))
        np.copyto(back, out, where=np.isnan(back))
        differs = beyond_rounding(out, back)
        checks = [(np.isnan(out), NO_DISTANCE), ((out < 0) | (back < 0), NEGATIVE)]
        for faults, text in checks + [(differs, ASYMMETRIC)] * (options.asymmetric == "refuse"):
            if faults.any():
                b = a + int(faults.argmax())
                start, end = (b, a) if matrix[b, a] < 0 <= matrix[a, b] else (a, b)
                shown = tidy_names(names or [""] * len(matrix))
                values = {"value": f"{matrix[start, end]:.15g}", "back": f"{matrix[end, start]:.15g}"}
                raise InputError(text(line=line_of(start, end), a=shown[start], b=shown[end], **values))
        averaged += int(differs.sum())
        out[:] = back[:] = (out + back) / 2
    cities = Cities.checked({"metric": "matrix", "matrix": matrix, "names": tidy_names(names)})
    return cities, (AVERAGED(count=averaged),) * bool(averaged)

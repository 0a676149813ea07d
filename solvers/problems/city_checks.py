"""What makes a set of cities, or a tour of them, well formed."""

from collections.abc import Sequence

import numpy as np

from solvers import limits
from solvers.arrays import Bools, Floats, Ints
from solvers.text import InputError, Text

TOO_MANY = Text("{count} cities are more than the limit of {limit}.", "{count} 个城市超过了上限 {limit}。")
NEEDS_POINTS = Text(
    "The metric “{metric}” needs points with {count} coordinates, and no matrix.",
    "度量“{metric}”需要有 {count} 个坐标的点，且不能有矩阵。",
)
NEEDS_MATRIX = Text("The metric “matrix” needs a square matrix.", "度量“matrix”需要一个方阵。")
COUNTS_DIFFER = Text("The names, points and matrix differ in number.", "名称、点和矩阵的数量不一致。")
BAD_NUMBER = Text(
    "Row {row}, column {column} holds {value}: expected a finite number up to 1e30.",
    "第 {row} 行第 {column} 列是 {value}：应为不超过 1e30 的有限数。",
)
NEGATIVE = Text(
    "Row {row}, column {column} holds the negative distance {value}.",
    "第 {row} 行第 {column} 列的距离 {value} 是负数。",
)
ASYMMETRIC = Text(
    "Row {row}, column {column} holds {value}, unlike the way back: distances must be symmetric. "
    "To use the mean of the two ways, give (matrix + matrix.T) / 2.",
    "第 {row} 行第 {column} 列是 {value}，与反方向不同：距离必须对称。"
    "若要取两个方向的平均值，请使用 (matrix + matrix.T) / 2。",
)
DIAGONAL = Text(
    "Row {row}, column {column} holds {value}, but a city's distance to itself is 0.",
    "第 {row} 行第 {column} 列是 {value}，但城市到自身的距离应为 0。",
)
BAD_DEGREES = Text(
    "Row {row} holds {value}: a latitude lies within ±90 and a longitude within ±360. Are they swapped?",
    "第 {row} 行是 {value}：纬度应在 ±90 之内，经度应在 ±360 之内。两列是否颠倒了？",
)
NOT_A_TOUR = Text(
    "A tour must visit each of the {count} cities once.", "回路必须恰好访问全部 {count} 个城市各一次。"
)

LARGEST_DEGREES = (90, 360)  # latitude, and longitude, which some count eastward all the way round
_ROUNDING = 1e-5  # a slip in the sixth digit


def check(metric: str, points: Floats | None, matrix: Floats | None, names: int) -> None:
    if metric == "matrix":
        _check_matrix(matrix)
    if metric != "matrix" or points is not None:
        _check_points(metric, points, stray_matrix=metric != "matrix" and matrix is not None)
    counts = {len(table) for table in (points, matrix) if table is not None}
    if len(counts | {names} if names else counts) > 1:
        raise InputError(COUNTS_DIFFER())


def beyond_rounding(out: Floats, back: Floats) -> Bools:
    return ~np.isclose(out, back, rtol=_ROUNDING, atol=0)


def without_rounding(matrix: Floats) -> Floats:
    """Exactly symmetric and 0 on the diagonal, where only rounding kept it from being so."""
    if matrix.shape[0] != matrix.shape[1] or not np.isfinite(matrix).all():
        return matrix
    if (matrix == matrix.T).all() and not matrix.diagonal().any():
        return matrix
    even = np.where(beyond_rounding(matrix, matrix.T), matrix, matrix / 2 + matrix.T / 2)
    noise = np.abs(matrix.diagonal()) <= _ROUNDING * np.median(matrix, axis=1)
    np.fill_diagonal(even, np.where(noise, 0, matrix.diagonal()))
    even.flags.writeable = matrix.flags.writeable
    return even


def checked_tour(tour: Sequence[float] | Ints, count: int) -> Ints:
    if not np.array_equal(np.sort(tour), np.arange(count)):
        raise InputError(NOT_A_TOUR(count=count))
    return np.ascontiguousarray(tour, dtype=np.int64)


def _check_points(metric: str, points: Floats | None, stray_matrix: bool) -> None:
    fewest = 3 if metric.endswith("3D") else 2
    most = limits.DIMENSIONS if metric in ("euclidean", "matrix") else fewest
    if points is None or stray_matrix or not fewest <= points.shape[1] <= most:
        raise InputError(NEEDS_POINTS(metric=metric, count=fewest if fewest == most else f"{fewest}–{most}"))
    _check_table(points, limits.CITIES)
    if metric == "great-circle":
        _refuse_first(np.abs(points) > LARGEST_DEGREES, points, BAD_DEGREES)


def _check_matrix(matrix: Floats | None) -> None:
    if matrix is None or matrix.shape[0] != matrix.shape[1]:
        raise InputError(NEEDS_MATRIX())
    _check_table(matrix, limits.MATRIX_CITIES)
    _refuse_first(matrix < 0, matrix, NEGATIVE)
    _refuse_first(matrix != matrix.T, matrix, ASYMMETRIC)
    _refuse_first(np.diag(matrix.diagonal() != 0), matrix, DIAGONAL)


def _check_table(table: Floats, limit: int) -> None:
    if len(table) > limit:
        raise InputError(TOO_MANY(count=len(table), limit=limit))
    _refuse_first(~((table >= -limits.MAGNITUDE) & (table <= limits.MAGNITUDE)), table, BAD_NUMBER)


def _refuse_first(faults: Bools, table: Floats, text: Text) -> None:
    if faults.any():
        row, column = np.unravel_index(faults.argmax(), faults.shape)
        raise InputError(text(row=row + 1, column=column + 1, value=f"{table[row, column]:.10g}"))

"""Cities from whatever holds them in Python: an array, a data frame, a dictionary or any iterable."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, is_dataclass
from typing import Any

import numpy as np

from solvers import limits
from solvers.arrays import Floats
from solvers.formats.detection import read_cities
from solvers.formats.geojson import is_geojson
from solvers.formats.nested import grid_of
from solvers.formats.numbers import as_cell
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities, check_count
from solvers.formats.tables.grid import Grid, Row, collect
from solvers.formats.tables.matrix import read_matrix
from solvers.formats.tables.reading import read_table
from solvers.problems.cities import Cities
from solvers.text import InputError, Text
from solvers.validation import NOT_A_TABLE

SQUARE_POINTS = Text(
    "This square table is no distance matrix, so its rows were read as points with {count} coordinates.",
    "这个方阵不是距离矩阵，因此各行已按有 {count} 个坐标的点读入。",
)

_FEW = 3  # so many rows are a plane's or space's axes, and so many columns are coordinates
_DEEPEST = 10


def read_object(holder: Any, options: ReadOptions) -> ParsedCities:
    holder = getattr(holder, "__geo_interface__", holder)
    if hasattr(holder, "columns") and hasattr(holder, "to_numpy"):
        if any(isinstance(label, str) for label in (*holder.columns, *getattr(holder, "index", ()))):
            return read_table(_frame(holder), options)
        holder = holder.to_numpy()
    is_array = isinstance(holder, np.ndarray) and holder.dtype.kind in "iuf"
    value = holder if is_array else _plain(holder)
    if is_geojson(value):
        return read_cities(json.dumps(value).encode(), options)
    if options == ReadOptions() and (table := _as_array(value)) is not None:
        return _read_array(table, options)
    if not isinstance(value := value.tolist() if is_array else value, list | dict):
        raise InputError(NOT_A_TABLE())
    return read_table(grid_of(value, options), options)


def _frame(frame: Any) -> Grid:
    """An index of texts is a column of names."""
    check_count(len(frame), limits.CITIES)
    rows = [list(frame.columns), *frame.to_numpy().tolist()]
    if any(isinstance(label, str) for label in getattr(frame, "index", ())):
        rows = [[label, *row] for label, row in zip(["", *frame.index], rows, strict=True)]
    return Grid(collect(Row(line, list(map(as_cell, _plain(row)))) for line, row in enumerate(rows)))


def _plain(value: Any, depth: int = 0) -> Any:
    """In the types that JSON has."""
    if isinstance(value, str | float | int | None):
        return float(value) if isinstance(value, float) else value  # not NumPy's subclass
    if depth > _DEEPEST:
        raise InputError(NOT_A_TABLE())
    if isinstance(value, complex):
        return [float(value.real), float(value.imag)]
    if fields := getattr(getattr(value, "dtype", None), "names", None):
        value = {name: value[name] for name in fields}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value) and not isinstance(value, type):
        value = asdict(value)
    elif hasattr(value, "tolist") and (depth or not hasattr(value, "items")):
        return _plain(value.tolist(), depth + 1)
    if isinstance(value, Mapping) or hasattr(value, "items"):
        return {str(key): _plain(each, depth + 1) for key, each in value.items()}
    if isinstance(value, Iterable):
        items = []
        for each in value:  # it may be endless
            items.append(_plain(each, depth + 1))
            check_count(len(items), limits.CITIES)
        return items
    return float(value) if hasattr(value, "__float__") else str(value)


def _as_array(value: Any) -> Floats | None:
    """Unless it is ragged or has names, even ones that look like numbers."""
    with suppress(TypeError, ValueError, OverflowError):
        if (table := np.asarray(value)).dtype.kind != "U":
            return np.asarray(table, dtype=np.float64)
    return None


def _read_array(table: Floats, options: ReadOptions) -> ParsedCities:
    """Unlike a file's columns, which may number the rows, all of an array's are coordinates."""
    rows, columns = table.shape if table.ndim == 2 else (0, 0)
    if rows == columns > _FEW:
        check_count(rows, limits.MATRIX_CITIES)
        with suppress(InputError):  # the tables' logic is slower, but mends a matrix or names its fault
            return ParsedCities(Cities.checked({"metric": "matrix", "matrix": table}), "matrix")
    if rows == columns > 1 and (matrix := read_matrix(grid_of(table.tolist(), options), options)):
        return matrix
    cities = Cities.checked({"points": table.T if 1 < rows <= _FEW and columns > rows else table})
    return ParsedCities(cities, "table", (SQUARE_POINTS(count=rows),) * (rows == columns > _FEW))

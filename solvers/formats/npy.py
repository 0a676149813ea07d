"""An array saved by NumPy. Only plain numbers are read, so no pickle is ever opened."""

import io
import math
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from solvers.formats.nested import grid_of
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables.grid import MOST_CELLS, MOST_ROWS, TOO_LARGE, Grid
from solvers.text import InputError, Text

NOT_NUMBERS = Text(
    "This NumPy file is damaged, or holds no table of plain numbers. Save a two-dimensional array of floats.",
    "此 NumPy 文件已损坏，或其中不是纯数字的表。请保存二维的浮点数数组。",
)


def recognises(source: Source) -> bool:
    return source.data.startswith(npy_format.MAGIC_PREFIX)


def read_grid(source: Source, options: ReadOptions) -> Grid:
    return grid_of(as_lists(read_array(source)), options)


def read_array(source: Source) -> NDArray[Any]:
    file = io.BytesIO(source.data)
    try:
        is_first = npy_format.read_magic(file) == (1, 0)
        read_header = npy_format.read_array_header_1_0 if is_first else npy_format.read_array_header_2_0
        shape, by_columns, dtype = read_header(file)
        if dtype.kind not in "iuf" or len(shape) != 2:
            raise ValueError
        numbers = np.frombuffer(source.data, dtype, offset=file.tell())  # a view, whatever the header claims
        return numbers.reshape(shape, order="F" if by_columns else "C")
    except (ValueError, TypeError, SyntaxError, OverflowError, TokenError):
        raise InputError(NOT_NUMBERS()) from None


def as_lists(table: NDArray[Any]) -> Any:
    if math.prod(table.shape) > MOST_CELLS or max(table.shape) > MOST_ROWS:
        raise InputError(TOO_LARGE)
    return table.astype(np.float64).tolist()

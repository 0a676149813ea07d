"""The arrays of numbers in a MAT-file, versions 5 to 7.

SciPy's reader is not used: it allocates whatever a file claims, and a damaged one can end the process.
"""

import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers import limits
from solvers.formats.nested import grid_of
from solvers.formats.npy import as_lists
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables.grid import MOST_CELLS, TOO_LARGE, Grid
from solvers.text import InputError, Text

NO_ARRAY = Text(
    "This MATLAB file is damaged, is of version 7.3, or holds no plain array of numbers. "
    "Save the array by itself: save('cities.mat', 'C', '-v7').",
    "此 MATLAB 文件已损坏、属于 7.3 版，或不含纯数字的数组。"
    "请单独保存该数组：save('cities.mat', 'C', '-v7')。",
)

_HEADER_BYTES, _MOST_VARIABLES = 128, 1000
_ARRAY, _COMPRESSED = 14, 15
_TYPES = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_NUMERIC_CLASSES, _COMPLEX_OR_LOGICAL = range(6, 16), 0xA00


def recognises(source: Source) -> bool:
    return source.data.startswith(b"MATLAB ") and source.data[126:_HEADER_BYTES] in (b"IM", b"MI")


def read_grid(source: Source, options: ReadOptions) -> Grid:
    try:
        arrays = dict(_arrays(source.data))
    except InputError:
        raise
    except (ValueError, KeyError, struct.error, zlib.error):
        raise InputError(NO_ARRAY()) from None
    if not arrays:
        raise InputError(NO_ARRAY())
    if sum(array.size for array in arrays.values()) > MOST_CELLS:
        raise InputError(TOO_LARGE)
    return grid_of({name: as_lists(array) for name, array in arrays.items()}, options)


def _arrays(data: bytes) -> Iterator[tuple[str, NDArray[Any]]]:
    order, room = "<" if data[126:_HEADER_BYTES] == b"IM" else ">", limits.FILE_BYTES
    for kind, body in islice(_elements(data[_HEADER_BYTES:], order), _MOST_VARIABLES):
        if kind == _COMPRESSED:
            unpacked = zlib.decompressobj().decompress(body, room + 1)
            if (room := room - len(unpacked)) < 0:
                raise InputError(TOO_LARGE)
            [(kind, body)] = islice(_elements(unpacked, order), 1)
        if kind != _ARRAY:
            continue
        parts = list(islice(_elements(body, order), 4))
        flags = struct.unpack_from(order + "I", parts[0][1])[0] if parts else 0
        if flags & 0xFF in _NUMERIC_CLASSES and not flags & _COMPLEX_OR_LOGICAL:
            _, (_, sizes), (_, name), (stored_as, numbers) = parts
            shape = np.frombuffer(sizes[:256], order + "i4").tolist()
            array = np.frombuffer(numbers, order + _TYPES[stored_as]).reshape(shape, order="F").squeeze()
            if name and array.ndim in (1, 2):
                yield name.decode("latin-1"), array


def _elements(data: bytes, order: str) -> Iterator[tuple[int, bytes]]:
    """Each one's type and content."""
    at = 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from(order + "II", data, at)
        if short := kind >> 16:  # up to four bytes share their tag's eight
            yield kind & 0xFFFF, data[at + 4 : at + 4 + short]
            at += 8
        elif at + 8 + size > len(data):
            raise ValueError
        else:
            yield kind, data[at + 8 : at + 8 + size]
            at += 8 + size + (0 if kind == _COMPRESSED else -size % 8)

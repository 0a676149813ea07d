"""From a file's bytes to the reader that its content calls for."""

import math
import re
from typing import TYPE_CHECKING

from solvers import limits
from solvers.formats.delimited import Grid, split_text
from solvers.formats.geojson import json_grid, parse_json, read_geojson
from solvers.formats.parsed import NO_CITIES, Reading, ReadOptions
from solvers.formats.tables.coordinates import read_coordinates
from solvers.formats.tables.layout import find_table
from solvers.formats.tables.matrix import read_matrix
from solvers.formats.tours import parse_tour
from solvers.formats.tsplib import is_tsplib, read_tsplib
from solvers.formats.xlsx import is_workbook, read_sheet
from solvers.runtime.files import within_limit
from solvers.text import InputError, Text, quoted

if TYPE_CHECKING:
    pass

NOT_TEXT = Text(
    "This is neither text nor an .xlsx workbook. Unpack it, or save it as CSV in UTF-8.",
    "这既不是文本，也不是 .xlsx 工作簿。请先解压，或另存为 UTF-8 编码的 CSV。",
)

# Unrestricted, the detector takes short Chinese files for Korean.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
_FENCE = re.compile(r"\n```.*")  # round text copied from a chat or a README
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 6, limits.DIMENSIONS
_AUTOMATIC = ReadOptions()


def read_cities(data: bytes, options: ReadOptions = _AUTOMATIC) -> Reading:
    if is_workbook(within_limit(data)):
        return _read_grid(read_sheet(data, options), options)
    text = _text(data)
    if (document := parse_json(text)) is not None:
        grid = json_grid(document)
        return _read_grid(grid, options) if grid else read_geojson(document, options)
    return read_tsplib(text, options) if is_tsplib(text) else _read_grid(split_text(text), options)


def preview_table(data: bytes, options: ReadOptions = _AUTOMATIC) -> list[list[str]]:
    """The header and the first cities as cells, even of a table that cannot be read. Else nothing."""
    rows: list[list[str]] = []
    try:
        if grid := _any_grid(within_limit(data), options):
            rows = [row.cells for row in grid.rows[:_PREVIEW_ROWS]]
            if all(len(cells) <= _PREVIEW_COLUMNS for cells in rows):
                table = find_table(grid, options)
                rows = [table.header] * bool(table.header) + [row.cells for row in table.body[:_PREVIEW_ROWS]]
    except InputError:
        pass  # `read_cities` reports it
    return [list(map(quoted, cells[:_PREVIEW_COLUMNS])) for cells in rows[:_PREVIEW_ROWS]]


def read_tour(data: bytes, count: int) -> list[int]:
    """A tour of `count` cities, as positions from 0."""
    return parse_tour(_text(within_limit(data)), count)


def _text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # With no sample to judge, validity decides. The detector judges prose: shown a table full of − or °,
    # it passes over valid UTF-8.
    match = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf).best()
    if match is None:
        raise InputError(NOT_TEXT())
    return _FENCE.sub("\n", "\n" + str(match).replace("\r\n", "\n").replace("\r", "\n"))[1:]


def _read_grid(grid: Grid, options: ReadOptions) -> Reading:
    if not grid.rows:
        raise InputError(NO_CITIES())
    return read_matrix(grid, options) or read_coordinates(grid, options)


def _any_grid(data: bytes, options: ReadOptions) -> Grid | None:
    if is_workbook(data):
        return read_sheet(data, options, first_will_do=True)
    text = _text(data)
    if (document := parse_json(text)) is not None:
        return json_grid(document)
    return None if is_tsplib(text) else split_text(text)

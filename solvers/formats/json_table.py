"""A JSON list of rows or of records, as a table whose lines are the list's items."""

from typing import Any

from solvers import limits
from solvers.formats.numbers import as_cell
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import check_count
from solvers.formats.source import Source
from solvers.formats.tables.grid import (
    Grid,
    Row,
    collect,
)
from solvers.text import InputError, Text

OTHER_JSON = Text(
    "This JSON is neither GeoJSON nor a list of cities.", "此 JSON 既不是 GeoJSON，也不是城市列表。"
)

_MOST_KEYS = 256


def recognises(source: Source) -> bool:
    return source.json is not None


def read_grid(source: Source, options: ReadOptions) -> Grid:
    items = source.json
    if not isinstance(items, list):
        raise InputError(OTHER_JSON())
    check_count(len(items), limits.CITIES + 1)
    if all(isinstance(item, list) for item in items):
        return Grid(collect(Row(line, list(map(as_cell, item))) for line, item in enumerate(items, 1)))
    if not all(isinstance(item, dict) for item in items):
        raise InputError(OTHER_JSON())
    keys = keys_of(items)
    rows = (Row(line, [as_cell(item.get(key)) for key in keys]) for line, item in enumerate(items, 1))
    return Grid([Row(0, keys), *collect(rows)] if any(keys) else [])


def keys_of(records: list[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(key for record in records for key in record))[:_MOST_KEYS]

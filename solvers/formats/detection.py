"""The formats, and choosing among them by a file's content. A new format is a module and a line here."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from solvers import limits
from solvers.formats import (
    delimited,
    foreign,
    geojson,
    json_table,
    kml_gpx,
    literals,
    matlab,
    npy,
    tsplib,
    xlsx,
)
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities
from solvers.formats.source import Source
from solvers.formats.tables.arrangement import arranged
from solvers.formats.tables.grid import (
    Grid,
)
from solvers.formats.tables.layout import find_table
from solvers.formats.tables.reading import read_table
from solvers.text import InputError, quoted

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 6, limits.DIMENSIONS
_AUTOMATIC = ReadOptions()


class CityFormat(NamedTuple):
    """One that says itself what its numbers mean."""

    recognises: Callable[[Source], bool]
    read: Callable[[Source, ReadOptions], ParsedCities]


class TableFormat(NamedTuple):
    """One that only holds cells. `tables/` finds the cities in them, and the page previews them."""

    recognises: Callable[[Source], bool]
    read_grid: Callable[[Source, ReadOptions], Grid]


# The first to recognise a file reads it. Binary formats lead, since the others refuse what is not text.
FORMATS: tuple[CityFormat | TableFormat, ...] = (
    TableFormat(matlab.recognises, matlab.read_grid),
    TableFormat(npy.recognises, npy.read_grid),
    CityFormat(foreign.recognises, foreign.read),
    TableFormat(xlsx.recognises, xlsx.read_grid),
    CityFormat(kml_gpx.recognises, kml_gpx.read),
    TableFormat(literals.recognises, literals.read_grid),
    CityFormat(geojson.recognises, geojson.read),
    TableFormat(json_table.recognises, json_table.read_grid),
    CityFormat(tsplib.recognises, tsplib.read),
    TableFormat(lambda _: True, delimited.read_grid),
)


def read_cities(data: bytes, options: ReadOptions = _AUTOMATIC) -> ParsedCities:
    source = Source(data, options.encoding)
    found = _format_of(source)
    if isinstance(found, CityFormat):
        return found.read(source, options)
    grid = found.read_grid(source, options)
    del source  # its text is as large as the file
    return read_table(grid, options)


def preview_table(data: bytes, options: ReadOptions = _AUTOMATIC) -> list[list[str]]:
    """The header and the first cities as cells, even of a table that cannot be read. Else nothing."""
    rows: list[list[str]] = []
    with suppress(InputError):  # `read_cities` reports it
        source = Source(data, options.encoding)
        if isinstance(found := _format_of(source), TableFormat):
            grid = arranged(found.read_grid(source, options), options)
            rows = [row.cells for row in grid.rows[:_PREVIEW_ROWS]]
            if all(len(cells) <= _PREVIEW_COLUMNS for cells in rows):
                table = find_table(grid, options)
                rows = [table.header] * bool(table.header) + [row.cells for row in table.body[:_PREVIEW_ROWS]]
    return [list(map(quoted, cells[:_PREVIEW_COLUMNS])) for cells in rows[:_PREVIEW_ROWS]]


def _format_of(source: Source) -> CityFormat | TableFormat:
    return next(each for each in FORMATS if each.recognises(source))

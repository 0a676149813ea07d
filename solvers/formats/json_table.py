"""JSON that holds a table: rows, records, columns, cities keyed by name, or a routing service's matrix."""

from solvers.formats.nested import grid_of
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables.grid import Grid


def recognises(source: Source) -> bool:
    return source.json is not None


def read_grid(source: Source, options: ReadOptions) -> Grid:
    return grid_of(source.json, options)

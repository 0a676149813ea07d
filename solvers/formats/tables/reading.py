"""The cities in a grid of cells, be it a list of edges, a matrix or coordinates."""

from dataclasses import replace

from solvers.formats.options import ReadOptions
from solvers.formats.parsed import NO_CITIES, ParsedCities
from solvers.formats.tables.arrangement import arranged
from solvers.formats.tables.coordinates import read_coordinates
from solvers.formats.tables.edges import read_edges
from solvers.formats.tables.grid import Grid
from solvers.formats.tables.matrix import read_matrix
from solvers.text import InputError


def read_table(grid: Grid, options: ReadOptions) -> ParsedCities:
    if grid.ambiguity or not grid.rows:
        raise InputError(grid.ambiguity or NO_CITIES())
    grid = arranged(grid, options)
    found = read_edges(grid, options) or read_matrix(grid, options) or read_coordinates(grid, options)
    return replace(found, notes=grid.notes + found.notes, encoding=grid.encoding)

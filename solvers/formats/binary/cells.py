"""The cells of a file that is not plain lines of text."""

from solvers.formats import json_table, literals, matlab, npy, xlsx
from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.formats.tables.grid import Grid
from solvers.text import InputError

PACKED = (matlab, npy, xlsx)
BRACKETED = (literals, json_table)


def stored_grid(source: Source, options: ReadOptions, bracketed: bool = True) -> Grid | None:
    """That of a workbook or a saved array, and if `bracketed`, of JSON or pasted code."""
    for each in PACKED + BRACKETED * bracketed:
        if each.recognises(source):
            grid: Grid = each.read_grid(source, options)
            if grid.ambiguity:
                raise InputError(grid.ambiguity)
            return grid
    return None

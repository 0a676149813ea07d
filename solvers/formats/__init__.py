"""The one file reader: TSPLIB, tables, distance matrices and GeoJSON. Content decides the format."""

from solvers.formats.files import load, preview_table, read_cities, read_file, read_tour
from solvers.formats.reading import Reading, ReadOptions

__all__ = ["ReadOptions", "Reading", "load", "preview_table", "read_cities", "read_file", "read_tour"]

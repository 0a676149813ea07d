"""The one file reader: TSPLIB, tables, distance matrices and GeoJSON. Content decides the format."""

from solvers.formats.detection import preview_table, read_cities, read_tour
from solvers.formats.parsed import Reading, ReadOptions

__all__ = ["ReadOptions", "Reading", "preview_table", "read_cities", "read_tour"]

"""The one file reader. `detection.py` lists the formats, and a file's content decides among them."""

from solvers.formats.detection import preview_table, read_cities
from solvers.formats.options import ReadOptions
from solvers.formats.parsed import ParsedCities
from solvers.formats.tours import read_tour

__all__ = ["ParsedCities", "ReadOptions", "preview_table", "read_cities", "read_tour"]

"""The ways a result leaves: as a table, as TSPLIB, or as the code or the command that repeats it."""

from solvers.exports.curves import trace_csv
from solvers.exports.snippets import RUN_FILE, as_command, as_python
from solvers.exports.table import csv_text
from solvers.exports.tours import tour_csv, tour_tsplib

__all__ = ["RUN_FILE", "as_command", "as_python", "csv_text", "tour_csv", "tour_tsplib", "trace_csv"]

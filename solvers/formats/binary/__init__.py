"""Files that hold a Sudoku, a graph or a table Q. The user says which, since the content cannot."""

from solvers.formats.binary.reading import KINDS, ParsedProblem, read_problem

__all__ = ["KINDS", "ParsedProblem", "read_problem"]

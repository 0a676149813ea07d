"""Tourscape's solvers, free of the web: `solve(load("cities.csv"), solver="elastic")`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solvers.api import optimum as optimum
    from solvers.api import solve as solve
    from solvers.api import start as start
    from solvers.experiments.api import experiment as experiment
    from solvers.formats.loading import InputWarning as InputWarning
    from solvers.formats.loading import load as load
    from solvers.problems.binary.general import BinaryProblem as BinaryProblem
    from solvers.problems.binary.general import Rule as Rule
    from solvers.problems.binary.graphs import Colouring as Colouring
    from solvers.problems.binary.graphs import MaxCut as MaxCut
    from solvers.problems.binary.queens import Queens as Queens
    from solvers.problems.binary.sudoku import Sudoku as Sudoku
    from solvers.problems.cities import Cities as Cities
    from solvers.problems.networks import Network as Network
    from solvers.problems.networks import Patterns as Patterns
    from solvers.runs.replaying import replay as replay
    from solvers.runs.result import Result as Result
    from solvers.runs.run import Run as Run
    from solvers.stored import open_run as open_run
    from solvers.text import InputError as InputError

# Imported on first use, so that `tourscape --help` does not wait for numba.
_HOMES = {
    "Cities": "solvers.problems.cities",
    "InputError": "solvers.text",
    "InputWarning": "solvers.formats.loading",
    "Network": "solvers.problems.networks",
    "Patterns": "solvers.problems.networks",
    "Queens": "solvers.problems.binary.queens",
    "BinaryProblem": "solvers.problems.binary.general",
    "Rule": "solvers.problems.binary.general",
    "Colouring": "solvers.problems.binary.graphs",
    "MaxCut": "solvers.problems.binary.graphs",
    "Sudoku": "solvers.problems.binary.sudoku",
    "Result": "solvers.runs.result",
    "Run": "solvers.runs.run",
    "experiment": "solvers.experiments.api",
    "load": "solvers.formats.loading",
    "open_run": "solvers.stored",
    "optimum": "solvers.api",
    "replay": "solvers.runs.replaying",
    "solve": "solvers.api",
    "start": "solvers.api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'solvers' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

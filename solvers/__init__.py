"""Tourscape's solvers, free of the web: `solve(load("cities.csv"), solver="elastic")`."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solvers.experiments.calling import experiment as experiment
    from solvers.optimum import optimum as optimum
    from solvers.problems.cities import Cities as Cities
    from solvers.problems.networks import Network as Network
    from solvers.problems.networks import Patterns as Patterns
    from solvers.problems.networks import Queens as Queens
    from solvers.replaying import load as load
    from solvers.replaying import open_run as open_run
    from solvers.replaying import replay as replay
    from solvers.result import Result as Result
    from solvers.run import Run as Run
    from solvers.solving import solve as solve
    from solvers.text import InputError as InputError

# Imported on first use, so that `tourscape --help` does not wait for numba.
_HOMES = {
    "Cities": "solvers.problems.cities",
    "InputError": "solvers.text",
    "Network": "solvers.problems.networks",
    "Patterns": "solvers.problems.networks",
    "Queens": "solvers.problems.networks",
    "Result": "solvers.result",
    "Run": "solvers.run",
    "experiment": "solvers.experiments.calling",
    "load": "solvers.replaying",
    "open_run": "solvers.replaying",
    "optimum": "solvers.optimum",
    "replay": "solvers.replaying",
    "solve": "solvers.solving",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'solvers' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


class _Package(ModuleType):
    """Importing the subpackage `optimum` would otherwise put it in the place of the function of that name."""

    def __setattr__(self, name: str, value: object) -> None:
        if not (name in _HOMES and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package

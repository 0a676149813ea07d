"""Having kernels ready before a room needs them."""

import gc
from collections.abc import Callable

from solvers.runs.precompiling import precompile

_ready: set[str] = set()


def prepare(solver: str, announce: Callable[[], None]) -> None:
    """Load a solver's kernels, which the first time ever means compiling them."""
    if solver not in _ready:
        announce()
        precompile(solver)
        _ready.add(solver)
        gc.freeze()  # searching numba's many lasting objects for cycles would stall every room

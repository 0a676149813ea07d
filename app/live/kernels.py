"""Having kernels ready before a room needs them."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from solvers.warming import warm

_ready: set[str] = set()


def prepare(solver: str, announce: Callable[[], None]) -> None:
    """Load a solver's kernels, which the first time ever means compiling them."""
    if solver not in _ready:
        announce()
        warm(solver)
        _ready.add(solver)


@contextmanager
def compiling_in_background() -> Iterator[None]:
    """Fill the disk cache from another process, so that choosing a solver in class does not wait."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "app", "compile"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, process.pid, 19)
    try:
        yield
    finally:
        process.terminate()
        process.wait()

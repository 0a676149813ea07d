"""Having kernels ready before a room needs them."""

import asyncio
import gc
import os
import subprocess
import sys
import threading
from collections.abc import Callable

from solvers.runs.precompiling import precompile

_HEAD_START_SECONDS = 4  # for the first page
_ready: set[str] = set()


def prepare(solver: str, announce: Callable[[], None]) -> None:
    """Load a solver's kernels, which the first time ever means compiling them."""
    if solver not in _ready:
        announce()
        precompile(solver)
        _ready.add(solver)
        gc.freeze()  # searching numba's many lasting objects for cycles would stall every room


async def compile_ahead(first: str) -> None:
    """Get the opening solver ready. Then fill the disk cache from another process, so that no class waits."""
    threading.Thread(target=prepare, args=(first, lambda: None), daemon=True).start()
    await asyncio.sleep(_HEAD_START_SECONDS)
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "app", "compile"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, process.pid, 19)
        while process.poll() is None:
            await asyncio.sleep(1)
    finally:
        process.terminate()

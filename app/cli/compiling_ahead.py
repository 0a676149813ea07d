"""Filling the kernel cache from another process while the server runs, so that no class waits."""

import io
import os
import sys
from concurrent.futures import Executor
from contextlib import redirect_stdout, suppress

import numba

from app.cli.compile import compile_kernels


def compile_ahead(worker: Executor) -> None:
    """The worker is shut down afterwards, which returns the compiler's memory."""
    if _kernels_can_be_kept():
        with suppress(RuntimeError):  # the server has stopped meanwhile
            worker.submit(_compile_quietly).add_done_callback(lambda _: worker.shutdown(wait=False))


def _kernels_can_be_kept() -> bool:
    try:
        numba.njit(cache=True)(_compile_quietly)  # this only looks for a writable folder
    except RuntimeError:
        return False
    return True


def _compile_quietly() -> None:
    if sys.platform != "win32":
        os.nice(19)  # behind the workers that someone is waiting for
    with redirect_stdout(io.StringIO()):
        compile_kernels()

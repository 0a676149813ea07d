"""Worker processes. Unlike the standard pool's, loky's need no `if __name__` guard in a user's script."""

import os
import signal
import sys
import threading
import time

from loky import ProcessPoolExecutor

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def process_pool(workers: int, background: bool = False) -> ProcessPoolExecutor:
    """A background pool gives way to the server, so that pages stay responsive."""
    return ProcessPoolExecutor(
        workers, initializer=_settle_in, initargs=(os.getpid(), background), env=_ONE_THREAD
    )


def _settle_in(parent: int, background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.nice(10 if background else 0)
        threading.Thread(target=_leave_with, args=(parent,), daemon=True).start()


def _leave_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)

"""Worker processes. Unlike the standard pool's, loky's need no `if __name__` guard in a user's script."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from multiprocessing import Pipe
from queue import LifoQueue
from typing import Any, TypeVar

from loky import ProcessPoolExecutor

from solvers.runtime.blas import ONE_THREAD

Answer = TypeVar("Answer")
_PIPE_LOCK = threading.Lock()
_one_pipe = cache(Pipe)


def process_pool(workers: int, background: bool = False) -> ProcessPoolExecutor:
    """A background pool gives way to the server, so that pages stay responsive."""
    reader, _ = _parent_pipe()
    return ProcessPoolExecutor(workers, initializer=_settle_in, initargs=(reader, background), env=ONE_THREAD)


class WorkerPool(Executor):
    """Processes that start when first needed and die alone: only a dead worker's own task fails.

    For `head_start` seconds, tasks run one by one in this process instead. A small job needs no more.
    """

    def __init__(self, workers: int, background: bool = False, head_start: float = 0) -> None:
        self._background = background
        self._feeders = ThreadPoolExecutor(workers, "worker")  # each waits for one task at a time
        self._processes: dict[int, ProcessPoolExecutor] = {}
        self._idle: LifoQueue[int] = LifoQueue()  # the worker used last has its kernels loaded
        self._lock = threading.Lock()
        self._closed = False
        self._in_this_process = head_start > 0
        self._idle.put(0)
        self._opening = threading.Timer(head_start, self._open, [workers])
        self._opening.daemon = True
        self._opening.start()

    def submit(self, task: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        return self._feeders.submit(self._carry_out, partial(task, *args, **kwargs))

    def call_on(self, worker: int, task: Callable[..., Answer], /, *args: Any) -> Answer:
        """Instead of `submit`, for a caller that chooses the workers and gives each one task at a time."""
        try:
            answer: Answer = self._send(worker, task, args).result()
        except BrokenExecutor:
            self._processes.pop(worker).shutdown(wait=False, kill_workers=True)
            raise
        return answer

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Tasks that are still in a process are ended with it."""
        self._opening.cancel()
        with self._lock:
            self._closed = True
        self._feeders.shutdown(wait=False, cancel_futures=True)
        for process in list(self._processes.values()):
            process.shutdown(wait=wait, kill_workers=True)

    def _open(self, workers: int) -> None:
        self._in_this_process = False
        for worker in range(1, workers):
            self._idle.put(worker)

    def _carry_out(self, task: Callable[[], Answer]) -> Answer:
        worker = self._idle.get()
        try:
            if self._in_this_process and not self._closed:
                return task()
            return self.call_on(worker, task)
        finally:
            self._idle.put(worker)

    def _send(self, worker: int, task: Callable[..., Answer], args: Any) -> Any:
        with self._lock:
            if self._closed:
                raise RuntimeError("The workers have been shut down.")
            if worker not in self._processes:
                self._processes[worker] = process_pool(1, self._background)
            return self._processes[worker].submit(task, *args)


def _parent_pipe() -> tuple[Any, Any]:
    """Nothing is ever sent. Every system closes the writing end when this process ends, even by a kill."""
    with _PIPE_LOCK:  # the writing end of a second pipe would be dropped, and its workers would exit
        return _one_pipe(duplex=False)


def _settle_in(parent_pipe: Any, background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_when_closed, args=(parent_pipe,), daemon=True).start()
    if sys.platform != "win32":
        os.nice(10 if background else 0)


def _exit_when_closed(parent_pipe: Any) -> None:
    with suppress(EOFError, OSError):
        parent_pipe.recv_bytes()
    os._exit(0)

"""How a worker learns that its work is no longer wanted, since most executors cannot stop a running task."""

import os
import tempfile
from pathlib import Path
from time import perf_counter
from typing import Protocol

_POLL_SECONDS = 0.25


class CancellationToken(Protocol):
    """It travels with each task. The experiment cancels it when it stops, for whatever reason."""

    def is_cancelled(self) -> bool: ...

    def cancel(self) -> None: ...


class FileToken:
    """For workers on this machine: an empty file, which cancelling deletes."""

    def __init__(self) -> None:
        handle, name = tempfile.mkstemp(prefix="tourscape-experiment-")
        os.close(handle)
        self._path = Path(name)

    def is_cancelled(self) -> bool:
        return not self._path.exists()

    def cancel(self) -> None:
        self._path.unlink(missing_ok=True)


class NoToken:
    """For an executor that does stop a running task when its future is cancelled."""

    def is_cancelled(self) -> bool:
        return False

    def cancel(self) -> None:
        pass


class Cancelled(BaseException):
    """Like Ctrl-C, it is no failure of the run that it interrupts."""


class CancellationCheck:
    """Call it as often as is convenient: it polls the token a few times a second, and raises `Cancelled`."""

    def __init__(self, token: CancellationToken) -> None:
        self._token, self._polled_at = token, perf_counter()

    def __call__(self, *_: object) -> None:
        if perf_counter() - self._polled_at > _POLL_SECONDS:
            if self._token.is_cancelled():
                raise Cancelled
            self._polled_at = perf_counter()

"""How a worker learns that its work is no longer wanted, since an executor cannot stop a running task."""

import os
import tempfile
from pathlib import Path
from time import monotonic
from typing import Protocol

_ASK_EVERY_SECONDS = 0.25


class Lease(Protocol):
    """It travels with each task. The experiment ends it when it is cancelled or done."""

    def holds(self) -> bool: ...

    def end(self) -> None: ...


class FileLease:
    """For workers on this machine: an empty file."""

    def __init__(self) -> None:
        handle, name = tempfile.mkstemp(prefix="tourscape-experiment-")
        os.close(handle)
        self._path = Path(name)

    def holds(self) -> bool:
        return self._path.exists()

    def end(self) -> None:
        self._path.unlink(missing_ok=True)


class Abandoned(BaseException):
    """Like Ctrl-C, it is no failure of the run that it interrupts."""


class Watch:
    """Call it as often as is convenient: it asks the lease a few times a second, and raises `Abandoned`."""

    def __init__(self, lease: Lease) -> None:
        self._lease, self._asked_at = lease, monotonic()

    def __call__(self, *_: object) -> None:
        if monotonic() - self._asked_at > _ASK_EVERY_SECONDS:
            if not self._lease.holds():
                raise Abandoned
            self._asked_at = monotonic()

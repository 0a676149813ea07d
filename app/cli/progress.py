"""Signs of life on standard error while kernels compile and while a run goes on."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from numba.core import event

from app.cli.terminal import note, words
from solvers.text import Message, Text

if TYPE_CHECKING:
    from rich.progress import Progress

COMPILING = Text(
    "Compiling the solver. This happens only once, and is not counted as solving.",
    "正在编译算法。只需编译一次，且不计入求解时间。",
)
_QUIET_SECONDS = 0.5  # a shorter job needs no bar


class _CompileNotice(event.Listener):
    """numba reports compiling only when its cache has no answer."""

    given = False

    def on_start(self, event: object) -> None:
        if not self.given:
            self.given = True
            note(COMPILING)

    def on_end(self, event: object) -> None:
        pass


@contextmanager
def announcing_compilation() -> Iterator[None]:
    with event.install_listener("numba:compile", _CompileNotice()):
        yield


class ProgressBar:
    """Appears on a terminal once a job has proved long, and vanishes when closed."""

    def __init__(self) -> None:
        self._shown = False

    def wanted(self, seconds: float) -> bool:
        return seconds >= _QUIET_SECONDS and sys.stderr.isatty()

    def update(self, share_done: float | None, caption: Message) -> None:
        """With no known end, the bar pulses."""
        if not self._shown:
            self._shown = True
            self._display.add_task("", total=None if share_done is None else 1)
            self._display.start()
        self._display.update(self._display.task_ids[0], completed=share_done, description=words(caption))

    def close(self) -> None:
        if self._shown:
            self._display.stop()

    @cached_property
    def _display(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        columns = (
            BarColumn(bar_width=20),
            TaskProgressColumn(),
            TextColumn("{task.description}", markup=False),
        )
        return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)

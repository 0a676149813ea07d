"""Standard output and standard error that cannot be written: a full disk, or a pipe that nobody reads."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from app.cli.terminal import BAD_INPUT, note
from solvers.text import Text

NO_OUTPUT = Text("Cannot write to standard output: {reason}.", "无法写入标准输出：{reason}。")


class OutputLost(Exception):
    """Not an `OSError`, which the argument parser and a command's own handlers would take for theirs."""


class _WatchedStream:
    """Remembers its failure, and discards what is written from then on."""

    def __init__(self, stream: TextIO, essential: bool) -> None:
        self._stream, self._essential = stream, essential
        self.failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self._attempt(self._stream.writelines, lines)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: object) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self.failure = error
            with open(os.devnull, "wb") as nowhere:  # or Python's own flush at exit would fail again
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._essential:
                raise OutputLost from error


@contextmanager
def watching_streams() -> Iterator[None]:
    """Losing standard output ends a command at once. Losing standard error must not cost the result."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a city's name may not fit the output's encoding
    # Python has None for a stream that was closed before it started.
    output = _WatchedStream(sys.stdout or io.StringIO(), essential=True)
    errors = _WatchedStream(sys.stderr or io.StringIO(), essential=False)
    with redirect_stdout(cast(TextIO, output)), redirect_stderr(cast(TextIO, errors)):
        try:
            yield
        finally:
            with suppress(OutputLost):
                output.flush()
            if output.failure:
                note(NO_OUTPUT(reason=output.failure.strerror))
            if output.failure or errors.failure:
                sys.exit(BAD_INPUT)

"""The process in which a user's code runs. It answers requests on its standard streams, one at a time."""

import importlib.abc
import importlib.machinery
import importlib.util
import io
import os
import pickle
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path
from queue import SimpleQueue
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from solvers import limits
from solvers.own import words
from solvers.own.program import Program
from solvers.own.signature import Function, chosen_function, signature_of
from solvers.own.steps import Chunk, Map, Stepper
from solvers.text import InputError, Message, quoted, tidy

_REPORT_SECONDS = 0.1
_MODULE = "algorithm"  # not `__main__`, so that what a file does when run as a script is left out
_default_rng = np.random.default_rng


class _Printed(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.total = 0

    def write(self, text: str) -> int:
        self.total += len(text)
        if self.total > limits.OWN_OUTPUT_BYTES:
            raise _Flood
        self.pieces.append(text)
        return len(text)

    def take(self) -> str:
        pieces, self.pieces = self.pieces, []
        return "".join(pieces)


class _Flood(BaseException):
    """A user's `except Exception` does not catch it."""


class _Siblings(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Asked last, so that a classmate's `random.py` hides nothing."""

    def __init__(self, program: Program) -> None:
        self._folder = os.path.dirname(program.path)
        self.sources = {Path(path).stem: (path, text) for path, text in program.sources}

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name in self.sources:
            return importlib.util.spec_from_loader(name, self)
        return None if path else importlib.machinery.PathFinder.find_spec(name, [self._folder])

    def exec_module(self, module: ModuleType) -> None:
        _execute(module, *self.sources[module.__name__])


def _execute(module: ModuleType, path: str, source: bytes) -> None:
    module.__file__ = path
    exec(compile(source, path, "exec"), vars(module))


class Child:
    def __init__(self, program: Program, answers: io.BufferedWriter) -> None:
        self._program, self._answers = program, answers
        self._sources, self._siblings = dict(program.sources), _Siblings(program)
        self._printed = sys.stdout = sys.stderr = _Printed()
        self._sending = threading.Lock()
        self._busy_since: float | None = None
        self._stepper: Stepper | None = None
        sys.path += program.search_path
        if not program.pickled:
            sys.meta_path.append(self._siblings)

    def answer(self, request: str, *arguments: Any) -> None:
        self._busy_since, ended, failure, signature = time.perf_counter(), False, None, None
        try:
            if request == "describe":
                signature = signature_of(self._function())
            else:
                ended = self._advance(*arguments)
        except BaseException as error:
            ended, failure = True, self._explained(error)
        with self._sending:
            self._busy_since = None
            self._send(self._chunk(ended=ended, failure=failure), signature)

    def report_slow_steps(self) -> None:
        """What is done so far, and the line that it is on, in case it never comes back."""
        while True:
            time.sleep(_REPORT_SECONDS)
            with self._sending:
                if self._busy_since and time.perf_counter() - self._busy_since > _REPORT_SECONDS:
                    frame = sys._current_frames()[threading.main_thread().ident or 0]
                    self._send(self._chunk(interim=True), self._place(traceback.walk_stack(frame)))

    def _advance(
        self, start: tuple[Map | None, int, Mapping[str, object]] | None, after: int, until: int
    ) -> bool:
        if start:
            cities, seed, parameters = start
            self._cities: Map = cities or self._cities
            self._stepper, self._printed.total = None, 0
            _seed_globals(seed)
            self._stepper = Stepper(self._function(), self._cities, _default_rng(seed), parameters)
        assert self._stepper
        return self._stepper.advance(after, until)

    def _function(self) -> Function:
        """Made afresh, so that no run finds what another left in a global variable."""
        program = self._program
        if program.pickled:
            function: Function = pickle.loads(program.pickled)
            return function
        for name in self._siblings.sources:
            if getattr(sys.modules.get(name), "__loader__", None) is self._siblings:
                del sys.modules[name]
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        sys.argv = [program.path]
        _execute(module, *program.sources[0])
        return chosen_function(vars(module), program.function, Path(program.path))

    def _chunk(self, **facts: Any) -> Chunk:
        facts["printed"] = self._printed.take()
        return self._stepper.chunk(**facts) if self._stepper else Chunk([], 0, **facts)

    def _send(self, chunk: Chunk, extra: object) -> None:
        self._answers.write(pickle.dumps((chunk, extra), 5))
        self._answers.flush()

    def _explained(self, error: BaseException) -> Message:
        frames = list(traceback.walk_tb(error.__traceback__))[::-1]
        if self._stepper and (paused := getattr(self._stepper.generator, "gi_frame", None)):
            frames.append((paused, paused.f_lineno))  # at a yield that could not be read
        place = self._place(frames)
        if isinstance(error, SyntaxError) and error.filename in self._sources and error.lineno:
            place, error = (error.filename, error.lineno), type(error)(error.msg)
        if isinstance(error, InputError):
            what = error.message
        elif isinstance(error, _Flood):
            what = words.FLOODED(limit=limits.OWN_OUTPUT_BYTES // 2**20)
        elif isinstance(error, MemoryError):
            what = words.OUT_OF_MEMORY(limit=limits.OWN_MEMORY_BYTES // 2**20)
        else:
            what = words.RAISED(kind=type(error).__name__, error=tidy(str(error)[:1000]).rstrip("."))
        return located(self._program, place, what)

    def _place(self, frames: Iterable[tuple[FrameType, int]]) -> tuple[str, int] | None:
        """The first of these that is in the user's code."""
        places = ((frame.f_code.co_filename, line) for frame, line in frames)
        return next((place for place in places if place[0] in self._sources and place[1]), None)


def located(program: Program, place: tuple[str, int] | None, what: Message) -> Message:
    if place is None:
        return words.IN_FILE(file=os.path.basename(program.path), what=what)
    path, line = place
    code = b"".join(dict(program.sources)[path].splitlines()[line - 1 : line]).decode(errors="replace")
    if not code:  # typed at a prompt
        return words.IN_FILE(file=f"{os.path.basename(path)}:{line}", what=what)
    return words.AT_LINE(file=os.path.basename(path), line=line, what=what, code=quoted(code.strip()))


def _seed_globals(seed: int) -> None:
    """So that a run repeats even if it draws from something other than `rng`."""
    seeds = _default_rng([seed, 1])
    random.seed(seed)
    np.random.seed(seeds.integers(2**32))
    unseeded = lambda seed=None: _default_rng(seeds.integers(2**63) if seed is None else seed)  # noqa: E731
    vars(np.random)["default_rng"] = unseeded


def main() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    answers.write(pickle.dumps(os.getpid()))
    answers.flush()
    child = Child(pickle.load(requests), answers)
    waiting: SimpleQueue[tuple[Any, ...]] = SimpleQueue()

    def listen() -> None:
        """The pipe closes when the parent ends, even by a kill."""
        try:
            while True:
                waiting.put(pickle.load(requests))
        finally:
            os._exit(0)

    for work in (listen, child.report_slow_steps):
        threading.Thread(target=work, daemon=True).start()
    while True:
        child.answer(*waiting.get())

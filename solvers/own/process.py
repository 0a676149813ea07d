"""The processes that run users' code, seen from outside: starting, watching, ending and reusing them."""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Any

import psutil

from solvers import limits
from solvers.own import words
from solvers.own.child import located
from solvers.own.errors import AlgorithmError
from solvers.own.program import Program
from solvers.own.signature import Signature
from solvers.own.steps import Chunk, Map
from solvers.runtime.blas import ONE_THREAD
from solvers.text import Message

_WATCH_SECONDS = 0.02
_ENVIRONMENT = {**ONE_THREAD, "PYTHONHASHSEED": "0", "MPLBACKEND": "agg"}  # sets keep their order; no windows
_LAUNCH = "import sys; sys.path.append(sys.argv[1]); from solvers.own.child import main; main()"


class _Watched:
    """A child, with a thread that reads its answers and one that holds it to the limits."""

    def __init__(self, program: Program) -> None:
        self.program, self.closed = program, threading.Event()
        self.answers: SimpleQueue[tuple[Chunk, Any]] = SimpleQueue()
        self._waiting_since: float | None = None
        self._reached, self._place = 0, None
        self._reason: Message | None = None
        self._running: psutil.Process | None = None
        self._popen = psutil.Popen(
            [sys.executable, "-P", "-B", "-c", _LAUNCH, str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # Ctrl-C is the parent's to handle
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._read, name="algorithm", daemon=True).start()
        self.send(program)

    def send(self, request: object) -> None:
        self._waiting_since = perf_counter()
        with suppress(OSError, ValueError):  # the reader reports a child that has gone
            self._popen.stdin.write(pickle.dumps(request, 5))
            self._popen.stdin.flush()

    def kill(self, reason: Message | None = None) -> None:
        self._reason = self._reason or reason
        with suppress(psutil.Error):
            for each in [*self._popen.children(recursive=True), self._popen]:
                with suppress(psutil.Error):
                    each.kill()

    def _read(self) -> None:
        with suppress(Exception):  # a child that is killed leaves half an answer
            self._running = psutil.Process(pickle.load(self._popen.stdout))  # Windows starts it indirectly
            self._waiting_since = perf_counter()
            threading.Thread(target=self._watch, name="algorithm", daemon=True).start()
            while True:
                chunk, extra = pickle.load(self._popen.stdout)
                if not chunk.interim:
                    self._waiting_since = None
                elif chunk.reached != self._reached:
                    self._waiting_since = perf_counter()
                self._reached, self._place = chunk.reached, extra if chunk.interim else None
                self.answers.put((chunk, extra))
        self.closed.set()
        self.kill()
        what = self._reason or words.CRASHED(code=int(self._popen.wait() or 0))
        self.answers.put((Chunk([], self._reached, True, located(self.program, self._place, what)), None))
        with suppress(OSError), self._popen:  # closes the pipes
            pass

    def _watch(self) -> None:
        assert self._running
        with suppress(psutil.Error):
            while not self.closed.wait(_WATCH_SECONDS):
                if (since := self._waiting_since) is None:
                    continue
                if self._running.memory_info().rss > limits.OWN_MEMORY_BYTES:
                    self.kill(words.OUT_OF_MEMORY(limit=limits.OWN_MEMORY_BYTES // 2**20))
                elif perf_counter() - since > limits.OWN_STEP_SECONDS:
                    self.kill(words.STUCK(seconds=limits.OWN_STEP_SECONDS))


class Process:
    """It serves one program only, so that no user's code changes another's. Dropping it ends it."""

    def __init__(self, program: Program) -> None:
        self.program, self._watched = program, _Watched(program)
        self.signature: Signature | None = None
        self.cities: Map | None = None  # those that it was sent last
        self.user: weakref.ref[Any] | None = None  # whose generator it holds
        weakref.finalize(self, self._watched.kill)

    @property
    def alive(self) -> bool:
        return not self._watched.closed.is_set()

    def ask(self, *request: object) -> None:
        self._watched.send(request)

    def answer(self, seconds: float | None) -> Chunk | None:
        try:
            chunk, extra = self._watched.answers.get(timeout=seconds)
        except Empty:
            return None
        if isinstance(extra, Signature):
            self.signature = extra
        return chunk


_idle: list[Process] = []  # the one used last is last
_lock = threading.RLock()


def take(program: Program, user: object = None) -> Process:
    """The process that holds this user's generator, or one that holds none, or a new one."""
    with _lock:
        for wanted in (user, None):
            for process in _idle:
                if (
                    (process.user and process.user()) is wanted
                    and process.program == program
                    and process.alive
                ):
                    _idle.remove(process)
                    return process
    return Process(program)


def give_back(process: Process) -> None:
    """A run whose process has been dropped meanwhile gets another, and replays to where it was."""
    with _lock:
        _idle.append(process)
        unused = [each for each in _idle if not (each.user and each.user())]
        if len(unused) > limits.OWN_SPARE_PROCESSES:
            _idle.remove(unused[0])
        del _idle[: -limits.OWN_PROCESSES]


def loaded(program: Program) -> Signature:
    """Have a process ready, with the program's imports done."""
    process = take(program)
    if process.signature is None:
        process.ask("describe")
        while not (chunk := process.answer(None)) or chunk.interim:
            pass
        if chunk.failure:
            raise AlgorithmError(chunk.failure)
    assert process.signature is not None
    give_back(process)
    return process.signature

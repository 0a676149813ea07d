"""A room owns a stage and outlives sockets. The event loop only passes messages; a thread does the work."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from app.live.board import Board, Posting
from app.live.commands import Command, Open, supersedes
from app.live.kernels import prepare
from app.live.opening import open_stage
from app.live.player import FRAME_SECONDS, Player
from app.live.stage import Services, Stage
from app.live.viewer import Viewer, encoded_answer
from solvers import limits
from solvers.text import InputError, Message, Text

NOT_OPEN = Text("Nothing is open in this room yet.", "这个房间还没有打开任何内容。")
BUSY = Text("The room is still busy with earlier commands.", "房间仍在处理之前的命令。")
FAULT = Text(
    "Something went wrong on the server, and the run is paused. Its cities are safe.",
    "服务器出了问题，运行已暂停。城市数据没有丢失。",
)

_MOST_WAITING = 1000
_PATIENT_SECONDS = 0.25  # a seek shows the states on its way only when it takes longer than this
_log = logging.getLogger(__name__)


class Room:
    def __init__(self, workers: Executor, services: Services) -> None:
        self.viewers: set[Viewer] = set()
        self.stage: Stage | None = None
        self.empty_since = monotonic()
        self._workers, self._loop = workers, asyncio.get_running_loop()
        self._services = replace(services, prepare=self._prepare)
        self._board = Board()
        self._postings: Mapping[str, Posting] = {}
        self._inbox: deque[tuple[Viewer, Command]] = deque()
        self._woken = asyncio.Event()
        self._posted_at = 0.0
        self._task = asyncio.create_task(self._live())

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        viewer.offer(self._postings)
        self._count_audience()
        self._woken.set()

    def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self.empty_since = monotonic()
        self._count_audience()

    def dismiss_followers(self) -> None:
        for viewer in self.viewers:
            if not viewer.controls:
                viewer.dismiss()

    def close(self) -> None:
        self._task.cancel()
        if self.stage:
            self.stage.close()

    def submit(self, viewer: Viewer, command: Command) -> None:
        if len(self._inbox) >= _MOST_WAITING:
            raise InputError(BUSY())
        self._inbox.append((viewer, command))
        self._woken.set()

    def bytes_per_second(self) -> float:
        """One follower's share of the room's budget."""
        return limits.ROOM_BYTES_PER_SECOND / max(1, len(self.viewers))

    @property
    def _player(self) -> Player | None:
        return self.stage.player if self.stage else None

    async def _live(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._idle_seconds()):
                    await self._woken.wait()
            self._woken.clear()
            if self.viewers or self._inbox:
                await self._loop.run_in_executor(self._workers, self._turn)
                self._publish(self._board.snapshot())

    def _idle_seconds(self) -> float | None:
        """A run that nobody watches stands still."""
        if self._inbox:
            return 0.0
        if self.stage is None or not self.viewers or (idle := self.stage.idle_seconds) is None:
            return None
        if self._player and self._player.behind:
            return 0.0
        return max(idle, self._posted_at + FRAME_SECONDS - monotonic())

    def _count_audience(self) -> None:
        controllers = [viewer for viewer in self.viewers if viewer.controls]
        for viewer in controllers:
            viewer.tell("audience", len(self.viewers) - len(controllers))

    def _publish(self, postings: Mapping[str, Posting]) -> None:
        self._postings = postings
        for viewer in self.viewers:
            viewer.offer(postings)

    def _warn_everyone(self, message: Message) -> None:
        for viewer in self.viewers:
            viewer.notify(message, error=True)

    # The rest runs on a worker thread, one turn at a time.

    def _turn(self) -> None:
        started = monotonic()
        try:
            while self._inbox and monotonic() < started + FRAME_SECONDS:
                self._obey_next()
                self._work(until=started + FRAME_SECONDS, heed_inbox=False)
            self._work(until=started + FRAME_SECONDS, heed_inbox=True)
            seeking = self._player and self._player.seeking
            if self.stage and not (seeking and started < self._posted_at + _PATIENT_SECONDS):
                self._board.post_if_new("preparing", None, lambda: None)
                self.stage.post(self._board)
                self._posted_at = started
        except Exception as error:
            self._stop_after(error)

    def _work(self, until: float, heed_inbox: bool) -> None:
        """A step is finished before the next command is read; play gives way to commands."""
        player = self._player
        while player and not (self._inbox and (heed_inbox or player.playing)):
            if not player.work() or monotonic() > until:
                return

    def _obey_next(self) -> None:
        viewer, command = self._inbox.popleft()
        if self._inbox and supersedes(self._inbox[0][1], command):
            return
        try:
            if isinstance(command, Open):
                self._open(command)
            elif self.stage is None:
                raise InputError(NOT_OPEN())
            elif answer := self.stage.obey(command):
                topic, encoded = encoded_answer(answer)
                self._on_loop(lambda: viewer.pass_on(topic, encoded))
        except InputError as error:
            message = error.message
            self._on_loop(lambda: viewer.notify(message, error=True))
            if self.stage is None and isinstance(command, Open):
                self._on_loop(lambda: viewer.tell("unopened", message))

    def _open(self, command: Open) -> None:
        old, self.stage = self.stage, open_stage(self.stage, command, self._services)
        if old and old is not self.stage:
            old.close()
            self._board = Board()

    def _prepare(self, solver: str) -> None:
        def announce() -> None:
            self._board.post_if_new("preparing", solver, lambda: solver)
            postings = self._board.snapshot()
            self._on_loop(lambda: self._publish(postings))

        prepare(solver, announce)

    def _stop_after(self, error: Exception) -> None:
        """A stored run's edit can be refused only when its step is reached; anything else is our fault."""
        if not isinstance(error, InputError):
            _log.exception("A room failed")
        if self._player:
            self._player.pause()
        message = error.message if isinstance(error, InputError) else FAULT()
        self._on_loop(lambda: self._warn_everyone(message))

    def _on_loop(self, action: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(action)

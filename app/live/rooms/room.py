"""A room owns a stage and outlives sockets. The event loop only passes messages; a thread does the work."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter
from typing import get_args

from app.live.protocol.commands import Command, Enlarging, Open, supersedes
from app.live.protocol.topics import Snapshot, Topics
from app.live.rooms.audience import Audience
from app.live.rooms.kernels import prepare
from app.live.rooms.scheduler import Scheduler
from app.live.rooms.viewer import Viewer, encoded_answer
from app.live.stages.memory import weight
from app.live.stages.opening import open_stage
from app.live.stages.player import FRAME_SECONDS, SLICE_SECONDS, Player
from app.live.stages.stage import Services, Stage
from solvers import limits
from solvers.text import InputError, Language, Message, Text

NOT_OPEN = Text("Nothing is open in this room yet.", "这个房间还没有打开任何内容。")
BUSY = Text("The room is still busy with earlier commands.", "房间仍在处理之前的命令。")
RELOAD = Text("{remark} Reload the page.", "{remark}请重新加载页面。")
FAULT = Text(
    "Something went wrong on the server, and the run is paused. Its cities are safe.",
    "服务器出了问题，运行已暂停。城市数据没有丢失。",
)

_MOST_WAITING = 1000
_PATIENT_SECONDS = 0.25  # a seek shows the states on its way only when it takes longer than this
_SHORTEST_SLICE = 0.0002  # seconds; any less would all go on calling the kernel
_OBEYING_SECONDS = 0.004  # at least, since posting after every single command would cost more
# A run that cannot keep up is shown less often, the more so the longer its state takes to describe.
_WORK_PER_POSTING = 25
_DENSEST_FRAMES, _SPARSEST_FRAMES = 1 / 21, 1 / 10  # seconds
_WEIGHING_SECONDS = 3.0
_CROWD = 20  # followers
_log = logging.getLogger(__name__)


class Room:
    def __init__(self, turns: Scheduler, services: Services, on_weighed: Callable[[], None]) -> None:
        self.audience = Audience()
        self.stage: Stage | None = None
        self.empty_since = perf_counter()
        self.weight, self.checkpoint_bytes = 0, limits.TIMELINE_BYTES
        self._scheduler, self._loop, self._on_weighed = turns, asyncio.get_running_loop(), on_weighed
        self._services = replace(services, prepare=self._prepare)
        self._topics = Topics()
        self._inbox: deque[tuple[Viewer, Command]] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._in_turn = self._woken = self._closed = False
        self._published_at = self._posting_seconds = self._weigh_at = 0.0

    def join(self, viewer: Viewer) -> None:
        self.audience.join(viewer)
        self._wake()

    def leave(self, viewer: Viewer) -> None:
        self.audience.leave(viewer)
        self.empty_since = perf_counter()

    def close(self) -> None:
        self._closed = True
        self._inbox.clear()
        if not self._in_turn:
            self._let_go()

    def submit(self, viewer: Viewer, command: Command) -> None:
        if len(self._inbox) >= _MOST_WAITING:
            raise InputError(BUSY())
        self._inbox.append((viewer, command))
        self._wake()

    def ration(self, checkpoint_bytes: int) -> None:
        """It applies from the next turn on, which comes at once if the room may hold more than that."""
        shrinks = checkpoint_bytes < min(self.checkpoint_bytes, self.weight)
        self.checkpoint_bytes = checkpoint_bytes
        if shrinks:
            self._weigh_at = 0.0
            self._wake()

    @property
    def _player(self) -> Player | None:
        return self.stage.player if self.stage else None

    def _wake(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._woken = None, self._in_turn
        if not self._in_turn and not self._closed:
            self._in_turn = True
            self._scheduler.submit(self._turn)

    def _end_turn(self, snapshots: tuple[Snapshot, Snapshot]) -> None:
        self._in_turn = False
        self.audience.broadcast(*snapshots)
        if self._closed:
            self._let_go()
        elif (idle := self._idle_seconds()) == 0:
            self._wake()
        elif idle is not None:
            self._timer = self._loop.call_later(idle, self._wake)

    def _idle_seconds(self) -> float | None:
        """A run that nobody watches stands still."""
        if self._inbox or self._woken:
            return 0.0
        if self.stage is None or not self.audience or (idle := self.stage.idle_seconds) is None:
            return None
        if self._player and self._player.behind:
            return 0.0
        return max(idle, self._published_at + FRAME_SECONDS - perf_counter())

    def _let_go(self) -> None:
        """At once: a room is part of a cycle, for which the garbage collector may not come for long."""
        if self.stage:
            self.stage.close()
        self.stage, self._topics, self.audience = None, Topics(), Audience()

    def _warn_everyone(self, message: Message) -> None:
        for viewer in self.audience.controllers | self.audience.followers:
            viewer.notify(message, error=True)

    # The rest runs on a worker thread, one turn at a time.

    def _turn(self) -> Callable[[], None]:
        started = perf_counter()
        try:
            while self._inbox:
                self._obey_next()
                self._work(started, heed_inbox=False)
                if self._seconds_left(started) < 0 and perf_counter() > started + _OBEYING_SECONDS:
                    break
            else:
                self._work(started, heed_inbox=True)
            self._post(started, hurried=self._scheduler.share < SLICE_SECONDS)
            self._weigh()
        except Exception as error:
            self._stop_after(error)
        snapshots = self._topics.snapshots()
        return lambda: self._end_turn(snapshots)

    def _seconds_left(self, started: float) -> float:
        """Before posting. A turn is cut short as soon as another room wants one."""
        share = self._scheduler.share
        if not self._scheduler.contended and self._player and self._player.behind:
            share = min(max(_WORK_PER_POSTING * self._posting_seconds, _DENSEST_FRAMES), _SPARSEST_FRAMES)
        return started + share - min(self._posting_seconds, share / 2) - perf_counter()

    def _work(self, started: float, heed_inbox: bool) -> None:
        """A step is finished before the next command is read; Play and Finish give way to commands."""
        player = self._player
        while player and not (self._inbox and (heed_inbox or player.open_ended)):
            longest = SLICE_SECONDS if self._scheduler.contended else 2 * SLICE_SECONDS
            seconds = max(_SHORTEST_SLICE, min(longest, self._seconds_left(started)))
            if not player.work(seconds) or self._seconds_left(started) < _SHORTEST_SLICE:
                return

    def _post(self, started: float, hurried: bool) -> None:
        topics, begun = self._topics, perf_counter()
        seeking = self._player and self._player.seeking
        if not self.stage or (seeking and started < self._published_at + _PATIENT_SECONDS):
            return
        if self._inbox and not self.audience:
            return
        topics.hurried = hurried
        topics.for_crowd = (topics.for_crowd or Topics()) if len(self.audience.followers) >= _CROWD else None
        topics.publish_if_new("preparing", None, lambda: None)
        self.stage.publish(topics)
        self._published_at, self._posting_seconds = started, perf_counter() - begun

    def _weigh(self) -> None:
        if self.stage and perf_counter() >= self._weigh_at:
            self.weight = weight(self.stage, self.checkpoint_bytes) + self._topics.size
            self._weigh_at = perf_counter() + _WEIGHING_SECONDS
            self._scheduler.on_loop(self._on_weighed)

    def _obey_next(self) -> None:
        viewer, command = self._inbox.popleft()
        if self._inbox and supersedes(self._inbox[0][1], command):
            return
        if isinstance(command, Enlarging):
            self._weigh_at = 0.0
        try:
            if isinstance(command, Open):
                self._open(viewer, command)
            elif self.stage is None:
                raise InputError(NOT_OPEN())
            elif answer := self.stage.handle(command):
                topic, encoded = encoded_answer(answer)
                self._scheduler.on_loop(lambda: viewer.pass_on(topic, encoded))
        except InputError as error:
            message = error.message
            self._scheduler.on_loop(lambda: viewer.notify(message, error=True))
            if self.stage is None and isinstance(command, Open):
                self._scheduler.on_loop(lambda: viewer.tell("unopened", message))

    def _open(self, viewer: Viewer, command: Open) -> None:
        old, self.stage = self.stage, open_stage(self.stage, command, self._services)
        if old and old is not self.stage:
            old.close()
            self._topics = Topics()
        if self.stage.outdated and not command.stored:
            # A tab that has outlived an upgrade lacks the new words, so it is sent finished text.
            text = " ".join(RELOAD(remark=self.stage.outdated).render(each) for each in get_args(Language))
            self._scheduler.on_loop(lambda: viewer.notify(text, error=True))

    def _prepare(self, solver: str) -> None:
        def announce() -> None:
            self._topics.publish_if_new("preparing", solver, lambda: solver)
            snapshots = self._topics.snapshots()
            self._scheduler.on_loop(lambda: self.audience.broadcast(*snapshots))

        prepare(solver, announce)

    def _stop_after(self, error: Exception) -> None:
        """A stored run's edit can be refused only when its step is reached; anything else is our fault."""
        if not isinstance(error, InputError):
            _log.exception("A room failed")
        if self._player:
            self._player.pause()
        message = error.message if isinstance(error, InputError) else FAULT()
        self._scheduler.on_loop(lambda: self._warn_everyone(message))

"""A room's half on a worker thread. It owns the stage: each turn handles commands, computes and publishes."""

import logging
from dataclasses import replace
from time import perf_counter
from typing import get_args

from app.live.protocol.commands import Command, Enlarging
from app.live.protocol.commands.run import Open
from app.live.protocol.replies import Reply, as_reply, notice
from app.live.protocol.topics import Topics
from app.live.rooms.handover import Inbox, Outbox, RoomStatus, TurnInput, TurnOutput
from app.live.rooms.kernels import prepare
from app.live.rooms.memory import MemoryMeter
from app.live.rooms.scheduler import Scheduler
from app.live.rooms.turn_timer import TurnTimer
from app.live.rooms.viewer import Viewer
from app.live.stages.opening import open_stage
from app.live.stages.player import Player
from app.live.stages.stage import Services, Stage
from solvers.registry import served_revisions
from solvers.text import InputError, Language, Text

NOT_OPEN = Text("Nothing is open in this room yet.", "这个房间还没有打开任何内容。")
RELOAD = Text("{remark} Reload the page.", "{remark}请重新加载页面。")
FAULT = Text(
    "Something went wrong on the server, and the run is paused. Its cities are safe.",
    "服务器出了问题，运行已暂停。城市数据没有丢失。",
)

_CROWD = 20  # followers, from which on they get lighter topics
_log = logging.getLogger(__name__)


class Runner:
    def __init__(self, inbox: Inbox, outbox: Outbox, scheduler: Scheduler, services: Services) -> None:
        self._inbox, self._outbox, self._services = inbox, outbox, services
        self._timer, self._memory = TurnTimer(scheduler), MemoryMeter()
        self._stage: Stage | None = None
        self._topics = Topics()
        self._served = served_revisions()

    def take_turn(self, given: TurnInput) -> TurnOutput:
        self._timer.start()
        try:
            self._work()
            if self._stage:
                self._publish(self._stage, given)
                self._memory.update(self._stage, self._topics, given.checkpoint_bytes)
        except Exception as error:
            self._pause_after(error)
        stage = self._stage
        status = RoomStatus(stage is not None, self._memory.bytes, stage.background_work if stage else None)
        return TurnOutput(self._topics.snapshots(), status, self._next_turn_at())

    def close(self) -> None:
        """Between turns. The stage refers back to its runner, so only this frees their memory at once."""
        if self._stage:
            self._stage.close()
        self._stage, self._topics = None, Topics()

    @property
    def _player(self) -> Player | None:
        return self._stage.player if self._stage else None

    @property
    def _behind(self) -> bool:
        return self._player is not None and self._player.behind

    def _work(self) -> None:
        before, self._served = self._served, served_revisions()
        if self._stage and before != self._served:
            self._stage.reload(
                {name for name, revision in before.items() if self._served.get(name) != revision}
            )
        while self._inbox:
            self._handle(*self._inbox.take())
            self._compute(just_commanded=True)
            if not self._timer.has_time_for_command(self._behind):
                return
        self._compute(just_commanded=False)

    def _compute(self, just_commanded: bool) -> None:
        """A step is finished before the next command is read; Play and Finish give way to commands."""
        player, timer = self._player, self._timer
        while player:
            if self._inbox and (player.open_ended or not just_commanded):
                return
            more = player.work(timer.slice_seconds(player.behind))
            if not more or not timer.has_time_for_slice(player.behind):
                return

    def _publish(self, stage: Stage, given: TurnInput) -> None:
        if stage.player and stage.player.seeking and not self._timer.may_show_seek:
            return
        if self._inbox and not given.watched:
            return
        topics = self._topics
        with self._timer.publishing():
            topics.contended = self._timer.short_of_time
            topics.for_crowd = (topics.for_crowd or Topics()) if given.followers >= _CROWD else None
            topics.publish_if_new("preparing", None, lambda: None)
            stage.publish(topics)

    def _next_turn_at(self) -> float | None:
        if self._stage is None or (idle := self._stage.idle_seconds) is None:
            return None
        return perf_counter() if self._behind else max(perf_counter() + idle, self._timer.next_frame_at)

    def _handle(self, viewer: Viewer, command: Command) -> None:
        if isinstance(command, Enlarging):
            self._memory.invalidate()
        try:
            if isinstance(command, Open):
                self._open(viewer, command)
            elif self._stage is None:
                raise InputError(NOT_OPEN())
            elif answer := self._stage.handle(command):
                self._outbox.reply(viewer, as_reply(answer))
        except InputError as error:
            self._outbox.reply(viewer, notice(error.message, error=True))
            if self._stage is None and isinstance(command, Open):
                self._outbox.reply(viewer, Reply("unopened", error.message))

    def _open(self, viewer: Viewer, command: Open) -> None:
        stage = open_stage(self._stage, command, replace(self._services, prepare=self._prepare))
        if self._stage and self._stage is not stage:
            self.close()
        self._stage = stage
        if stage.outdated and not command.stored:
            # A tab that has outlived an upgrade lacks the new words, so it is sent finished text.
            text = " ".join(RELOAD(remark=stage.outdated).render(each) for each in get_args(Language))
            self._outbox.reply(viewer, notice(text, error=True))

    def _prepare(self, solver: str) -> None:
        def announce() -> None:
            self._topics.publish_if_new("preparing", solver, lambda: solver)
            self._outbox.broadcast(self._topics.snapshots())

        prepare(solver, announce)

    def _pause_after(self, error: Exception) -> None:
        """A stored run's edit can be refused only when its step is reached; anything else is our fault."""
        if not isinstance(error, InputError):
            _log.exception("A room failed")
        if self._player:
            self._player.halt()
        self._outbox.warn_everyone(error.message if isinstance(error, InputError) else FAULT())

"""A room's half on the event loop. It keeps the viewers, and decides when the runner has a turn."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import perf_counter

from app.live.protocol.commands import Command
from app.live.rooms.audience import Audience
from app.live.rooms.handover import Inbox, Outbox, RoomStatus, TurnInput, TurnOutput
from app.live.rooms.runner import Runner
from app.live.rooms.scheduler import Scheduler
from app.live.rooms.viewer import Viewer
from app.live.stages.stage import Services
from solvers import limits


class Room:
    """It outlives its sockets, so a page that reconnects finds its run where it was."""

    def __init__(self, scheduler: Scheduler, services: Services, on_growth: Callable[[], None]) -> None:
        self.audience, self.status = Audience(), RoomStatus()
        self.empty_since = perf_counter()
        self.checkpoint_bytes = limits.TIMELINE_BYTES
        self._scheduler, self._on_growth = scheduler, on_growth
        self._inbox = Inbox()
        self._runner = Runner(self._inbox, Outbox(self.audience, scheduler.on_loop), scheduler, services)
        self._timer: asyncio.TimerHandle | None = None
        self._in_turn = self._wants_another = self._closed = False

    def join(self, viewer: Viewer) -> None:
        self.audience.join(viewer)
        self.wake()

    def leave(self, viewer: Viewer) -> None:
        self.audience.leave(viewer)
        self.empty_since = perf_counter()

    def submit(self, viewer: Viewer, command: Command) -> None:
        self._inbox.put(viewer, command)
        self.wake()

    def limit_checkpoints(self, checkpoint_bytes: int) -> None:
        """It applies from the next turn on, which comes at once if the room may hold more than that."""
        shrinks = checkpoint_bytes < min(self.checkpoint_bytes, self.status.memory_bytes)
        self.checkpoint_bytes = checkpoint_bytes
        if shrinks:
            self.wake()

    def close(self) -> None:
        self._closed = True
        self._cancel_timer()
        if not self._in_turn:
            self._runner.close()

    def wake(self) -> None:
        """Ask for a turn. A room never has two at once."""
        self._cancel_timer()
        self._wants_another = self._in_turn
        if self._in_turn or self._closed:
            return
        self._in_turn = True
        given = TurnInput(bool(self.audience), len(self.audience.followers), self.checkpoint_bytes)
        self._scheduler.submit(partial(self._runner.take_turn, given), then=self._end_turn)

    def _end_turn(self, output: TurnOutput) -> None:
        grew = output.status.memory_bytes > self.status.memory_bytes
        self._in_turn, self.status = False, output.status
        self.audience.broadcast(output.snapshots)
        if self._closed:
            self._runner.close()
        elif self._inbox or self._wants_another:
            self.wake()
        elif self.audience and output.next_turn_at is not None:  # a run that nobody watches stands still
            self._wake_at(output.next_turn_at)
        if grew:
            self._on_growth()

    def _wake_at(self, time: float) -> None:
        if (wait := time - perf_counter()) > 0:
            self._timer = asyncio.get_running_loop().call_later(wait, self.wake)
        else:
            self.wake()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

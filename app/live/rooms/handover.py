"""All that passes between a room's two halves: `Room` on the event loop, and `Runner` on a worker thread.

A turn starts from a `TurnInput` and ends in a `TurnOutput`. Meanwhile commands arrive through the `Inbox`,
and what cannot wait for the turn's end leaves through the `Outbox`.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from app.live.protocol.commands import Command, supersedes
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Snapshots
from app.live.rooms.audience import Audience
from app.live.rooms.viewer import Viewer
from app.live.stages.stage import BackgroundWork
from solvers.text import InputError, Message, Text

BUSY = Text("The room is still busy with earlier commands.", "房间仍在处理之前的命令。")

_MOST_WAITING = 1000


@dataclass(frozen=True)
class TurnInput:
    watched: bool
    followers: int
    checkpoint_bytes: int


@dataclass(frozen=True)
class RoomStatus:
    """What the event loop knows of a stage."""

    opened: bool = False
    memory_bytes: int = 0
    background_work: BackgroundWork | None = None


@dataclass(frozen=True)
class TurnOutput:
    snapshots: Snapshots
    status: RoomStatus
    next_turn_at: float | None  # by `perf_counter`; None when only a command can bring anything new


class Inbox:
    """The event loop puts, and the worker thread takes. A deque needs no lock for that."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Viewer, Command]] = deque()

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, viewer: Viewer, command: Command) -> None:
        if len(self._waiting) >= _MOST_WAITING:
            raise InputError(BUSY())
        self._waiting.append((viewer, command))

    def take(self) -> tuple[Viewer, Command]:
        """The oldest command that the one after it does not make needless."""
        viewer, command = self._waiting.popleft()
        while self._waiting and supersedes(self._waiting[0][1], command):
            viewer, command = self._waiting.popleft()
        return viewer, command


class Outbox:
    """The worker thread calls it, and the event loop delivers."""

    def __init__(self, audience: Audience, on_loop: Callable[[Callable[[], object]], None]) -> None:
        self._audience, self._on_loop = audience, on_loop

    def reply(self, viewer: Viewer, reply: Reply) -> None:
        encoded = reply.encoded()  # on this thread, since an export can be large
        self._on_loop(lambda: viewer.send_encoded(reply.topic, encoded))

    def warn_everyone(self, message: Message) -> None:
        self._on_loop(lambda: self._audience.warn(message))

    def broadcast(self, snapshots: Snapshots) -> None:
        self._on_loop(lambda: self._audience.broadcast(snapshots))

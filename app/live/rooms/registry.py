"""All of a server's rooms.

A browser tab has one secret key, and a room on each page that it uses (its shelves). They share a name, which
comes from the key: so the tab can reopen them on any server, and one join link follows it from page to page.
"""

import base64
import hashlib
import secrets
from concurrent.futures import Executor
from dataclasses import dataclass, field
from time import perf_counter

from loky import cpu_count

from app.live.optimum.worker import OptimumWorker
from app.live.protocol.commands import Command, Enlarging, Hello, LessonStep, StartExperiment
from app.live.rooms.room import Room
from app.live.rooms.scheduler import Scheduler
from app.live.rooms.viewer import Viewer
from app.live.stages.comparison.experiment import ExperimentStage
from app.live.stages.stage import Services
from solvers import limits
from solvers.runs.precompiling import precompile
from solvers.text import InputError, Text

NOT_PRESENTING = Text(
    "This presentation is not running. The page will join as soon as it is.",
    "这场演示尚未开始。一旦开始，本页会自动加入。",
)
WRONG_KEY = Text("This page does not hold the key to that room.", "本页没有该房间的密钥。")
FULL = Text(
    "The server is full ({limit} at most). The page will keep trying.",
    "服务器已满（上限 {limit}）。本页会继续尝试。",
)
NO_MEMORY = Text(
    "The server's rooms have used up their {limit} MB. Try again when someone has left.",
    "服务器的房间已用完 {limit} MB 内存。请等有人离开后再试。",
)


def new_ticket() -> dict[str, str]:
    key = secrets.token_urlsafe(18)
    return {"room": room_name(key), "key": key}


def room_name(key: str) -> str:
    return base64.b32encode(hashlib.sha256(key.encode()).digest()[:5]).decode().lower()


@dataclass
class Tab:
    """One tab's rooms."""

    key: str
    rooms: dict[str, Room] = field(default_factory=dict)
    presented: str | None = None  # the shelf that followers see
    lesson: LessonStep | None = None

    def present(self, shelf: str | None, lesson: LessonStep | None) -> None:
        self.presented, self.lesson = shelf, lesson
        for name, room in self.rooms.items():
            for follower in room.audience.followers:
                if name == shelf:
                    self.brief(follower)
                else:
                    follower.dismiss()

    def brief(self, follower: Viewer) -> None:
        follower.tell("lesson", self.lesson and self.lesson.model_dump())


class Rooms:
    def __init__(self, engine: tuple[Executor, int]) -> None:
        self.tabs: dict[str, Tab] = {}
        self._optimum_worker = OptimumWorker()
        self._services = Services(precompile, self._optimum_worker.search, engine)
        self._scheduler = Scheduler(cpu_count())

    def __len__(self) -> int:
        return sum(len(tab.rooms) for tab in self.tabs.values())

    def to_control(self, name: str, hello: Hello) -> tuple[Tab, Room]:
        tab = self.tabs.get(name) or Tab(hello.key)
        if room_name(hello.key) != name or not secrets.compare_digest(hello.key.encode(), tab.key.encode()):
            raise InputError(WRONG_KEY())
        if hello.shelf not in tab.rooms:
            self._free_unwatched(rooms=limits.ROOMS - 1)
            if len(self) >= limits.ROOMS:
                raise InputError(FULL(limit=limits.ROOMS))
            self._check_memory()
            tab.rooms[hello.shelf] = Room(self._scheduler, self._services, self._free_unwatched)
            self.tabs[name] = tab
            self._ration()
        return tab, _with_space(tab.rooms[hello.shelf], controls=True)

    def to_follow(self, name: str) -> tuple[Tab, Room]:
        tab = self.tabs.get(name)
        if tab is None or tab.presented is None or tab.presented not in tab.rooms:
            raise InputError(NOT_PRESENTING())
        return tab, _with_space(tab.rooms[tab.presented], controls=False)

    def admit(self, command: Command) -> None:
        if isinstance(command, Enlarging):
            self._check_memory()
        if isinstance(command, StartExperiment):
            self._stop_abandoned_experiments()

    def free_idle(self, seconds: float = limits.IDLE_ROOM_SECONDS) -> None:
        for since, name, shelf in self._unwatched():
            if perf_counter() - since >= seconds:
                self._free(name, shelf)
        self._ration()

    @property
    def weight(self) -> int:
        return sum(room.weight for room in self._all())

    def _all(self) -> list[Room]:
        return [room for tab in self.tabs.values() for room in tab.rooms.values()]

    def _check_memory(self) -> None:
        self._free_unwatched()
        if self.weight > limits.ROOMS_BYTES:
            raise InputError(NO_MEMORY(limit=limits.ROOMS_BYTES // 2**20))

    def _stop_abandoned_experiments(self) -> None:
        """One goes on while its owner is on another page, but they must not pile up. Results so far stay."""
        stages = (self.tabs[name].rooms[shelf].stage for _, name, shelf in sorted(self._unwatched()))
        running = [stage for stage in stages if isinstance(stage, ExperimentStage) and stage.busy]
        for stage in running[: -limits.UNWATCHED_EXPERIMENTS]:
            stage.close()

    def _ration(self) -> None:
        """Checkpoints only make rewinding quicker, so they are what gives way as rooms multiply."""
        rooms = self._all()
        for room in rooms:
            room.ration(min(limits.TIMELINE_BYTES, limits.ROOMS_BYTES // 2 // len(rooms)))

    def _free_unwatched(self, rooms: int = limits.ROOMS) -> None:
        """As many as it takes to be within the limits. Their pages can restore them."""
        while (len(self) > rooms or self.weight > limits.ROOMS_BYTES) and (unwatched := self._unwatched()):
            self._free(*min(unwatched)[1:])

    def _unwatched(self) -> list[tuple[float, str, str]]:
        return [
            (room.empty_since, name, shelf)
            for name, tab in self.tabs.items()
            for shelf, room in tab.rooms.items()
            if not room.audience
        ]

    def _free(self, name: str, shelf: str) -> None:
        self.tabs[name].rooms.pop(shelf).close()
        if not self.tabs[name].rooms:
            del self.tabs[name]

    def close(self) -> None:
        for room in self._all():
            room.close()
        self._optimum_worker.close()
        self._scheduler.close()


def _with_space(room: Room, controls: bool) -> Room:
    """Followers and controllers are counted apart, so that a crowd cannot lock the presenter out."""
    if len(room.audience.like(controls)) >= limits.VIEWERS:
        raise InputError(FULL(limit=limits.VIEWERS))
    return room

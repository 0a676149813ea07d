"""All of a server's rooms: finding one for a page, and keeping them within the limits."""

import secrets
from concurrent.futures import Executor
from functools import partial
from time import perf_counter

from loky import cpu_count

from app.live.optimum.worker import OptimumWorker
from app.live.protocol.commands import Command, Enlarging
from app.live.protocol.commands.comparison import StartExperiment
from app.live.protocol.commands.connection import Hello
from app.live.rooms.room import Room
from app.live.rooms.scheduler import Scheduler
from app.live.rooms.sharing import Priority, Share, SharedWorkers
from app.live.rooms.tab import Tab, room_name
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


class Rooms:
    def __init__(self, engine: tuple[Executor, int]) -> None:
        self.tabs: dict[str, Tab] = {}
        self._optimum_worker = OptimumWorker()
        self._workers = SharedWorkers(*engine)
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
            tab.rooms[hello.shelf] = Room(
                self._scheduler, self._services(name, hello.shelf), self._free_unwatched
            )
            self.tabs[name] = tab
            self._share_checkpoint_budget()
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

    def wake(self) -> None:
        """Give every room a turn, in which it finds what has changed outside it."""
        for room in self._all():
            room.wake()

    def free_idle(self, seconds: float = limits.IDLE_ROOM_SECONDS) -> None:
        for since, name, page in self._unwatched():
            if perf_counter() - since >= seconds:
                self._free(name, page)
        self._share_checkpoint_budget()

    @property
    def memory_bytes(self) -> int:
        return sum(room.status.memory_bytes for room in self._all())

    def _services(self, name: str, page: str) -> Services:
        share = Share(self._workers, partial(self._priority, name, page))
        engine = (share, self._workers.count)
        return Services(precompile, self._optimum_worker.search, engine, share.is_waiting)

    def _priority(self, name: str, page: str) -> Priority:
        """The workers' threads call it, so the room may have been freed."""
        tab = self.tabs.get(name)
        room = tab.rooms.get(page) if tab else None
        if tab is None or room is None or not room.audience:
            return Priority.UNWATCHED
        return Priority.PRESENTED if tab.presented == page and room.audience.controllers else Priority.WATCHED

    def _all(self) -> list[Room]:
        return [room for tab in self.tabs.values() for room in tab.rooms.values()]

    def _check_memory(self) -> None:
        self._free_unwatched()
        if self.memory_bytes > limits.ROOMS_BYTES:
            raise InputError(NO_MEMORY(limit=limits.ROOMS_BYTES // 2**20))

    def _stop_abandoned_experiments(self) -> None:
        """One goes on while its owner is on another page, but they must not pile up. Results so far stay."""
        rooms = (self.tabs[name].rooms[page] for _, name, page in self._unwatched())
        running = [work for room in rooms if (work := room.status.background_work) and not work.finished]
        for work in running[: -limits.UNWATCHED_EXPERIMENTS]:
            work.cancel()

    def _share_checkpoint_budget(self) -> None:
        """Checkpoints only make rewinding quicker, so they are what gives way as rooms multiply."""
        rooms = self._all()
        for room in rooms:
            room.limit_checkpoints(min(limits.TIMELINE_BYTES, limits.ROOMS_BYTES // 2 // len(rooms)))

    def _free_unwatched(self, rooms: int = limits.ROOMS) -> None:
        """As many as it takes to be within the limits. Their pages can restore them."""
        for _, name, page in self._unwatched():
            if len(self) <= rooms and self.memory_bytes <= limits.ROOMS_BYTES:
                return
            self._free(name, page)

    def _unwatched(self) -> list[tuple[float, str, str]]:
        """Since when, the tab's name, and the page. The longest unwatched comes first."""
        return sorted(
            (room.empty_since, name, page)
            for name, tab in self.tabs.items()
            for page, room in tab.rooms.items()
            if not room.audience
        )

    def _free(self, name: str, page: str) -> None:
        self.tabs[name].rooms.pop(page).close()
        if not self.tabs[name].rooms:
            del self.tabs[name]

    def close(self) -> None:
        for room in self._all():
            room.close()
        self._optimum_worker.close()
        self._workers.close()
        self._scheduler.close()


def _with_space(room: Room, controls: bool) -> Room:
    """Followers and controllers are counted apart, so that a crowd cannot lock the presenter out."""
    if len(room.audience.group(controls)) >= limits.VIEWERS:
        raise InputError(FULL(limit=limits.VIEWERS))
    return room

"""All of a server's rooms.

A browser tab has one secret key, and a room on each page that it uses (its shelves). They share a name, which
comes from the key: so the tab can reopen them on any server, and one join link follows it from page to page.
"""

import base64
import hashlib
import os
import secrets
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from time import monotonic

from app.live.commands import Hello
from app.live.room import Room
from app.live.stage import Services
from app.live.surveyor import Surveyor
from solvers import limits
from solvers.text import InputError, Text
from solvers.warming import warm

NOT_PRESENTING = Text(
    "This presentation is not running. The page will join as soon as it is.",
    "这场演示尚未开始。一旦开始，本页会自动加入。",
)
WRONG_KEY = Text("This page does not hold the key to that room.", "本页没有该房间的密钥。")
FULL = Text(
    "The server is full ({limit} at most). The page will keep trying.",
    "服务器已满（上限 {limit}）。本页会继续尝试。",
)


def new_ticket() -> dict[str, str]:
    key = secrets.token_urlsafe(18)
    return {"room": room_name(key), "key": key}


def room_name(key: str) -> str:
    return base64.b32encode(hashlib.sha256(key.encode()).digest()[:5]).decode().lower()


@dataclass
class Suite:
    """One tab's rooms."""

    key: str
    rooms: dict[str, Room] = field(default_factory=dict)
    presented: str | None = None  # the shelf that followers see

    def present(self, shelf: str | None) -> None:
        self.presented = shelf
        for name, room in self.rooms.items():
            if name != shelf:
                room.dismiss_followers()


class Rooms:
    def __init__(self, engine: tuple[Executor, int]) -> None:
        self.suites: dict[str, Suite] = {}
        self._surveyor = Surveyor()
        self._services = Services(warm, self._surveyor.survey, engine)
        # More threads than cores, so that a room waiting for its kernels does not hold up the others.
        self._workers = ThreadPoolExecutor((os.cpu_count() or 1) + 4, thread_name_prefix="room")

    def __len__(self) -> int:
        return sum(len(suite.rooms) for suite in self.suites.values())

    def to_control(self, name: str, hello: Hello) -> tuple[Suite, Room]:
        suite = self.suites.get(name) or Suite(hello.key)
        if room_name(hello.key) != name or not secrets.compare_digest(hello.key.encode(), suite.key.encode()):
            raise InputError(WRONG_KEY())
        if hello.shelf not in suite.rooms:
            if len(self) >= limits.ROOMS:
                self.free_idle(seconds=0)
            if len(self) >= limits.ROOMS:
                raise InputError(FULL(limit=limits.ROOMS))
            suite.rooms[hello.shelf] = Room(self._workers, self._services)
        self.suites[name] = suite
        return suite, _with_space(suite.rooms[hello.shelf], controls=True)

    def to_follow(self, name: str) -> tuple[Suite, Room]:
        suite = self.suites.get(name)
        if suite is None or suite.presented is None or suite.presented not in suite.rooms:
            raise InputError(NOT_PRESENTING())
        return suite, _with_space(suite.rooms[suite.presented], controls=False)

    def free_idle(self, seconds: float = limits.IDLE_ROOM_SECONDS) -> None:
        for name, suite in list(self.suites.items()):
            for shelf, room in list(suite.rooms.items()):
                if not room.viewers and monotonic() - room.empty_since >= seconds:
                    suite.rooms.pop(shelf).close()
            if not suite.rooms:
                del self.suites[name]

    def close(self) -> None:
        for suite in self.suites.values():
            for room in suite.rooms.values():
                room.close()
        self._surveyor.close()
        self._workers.shutdown(wait=False, cancel_futures=True)


def _with_space(room: Room, controls: bool) -> Room:
    """Followers and controllers are counted apart, so that a crowd cannot lock the presenter out."""
    if sum(viewer.controls == controls for viewer in room.viewers) >= limits.VIEWERS:
        raise InputError(FULL(limit=limits.VIEWERS))
    return room

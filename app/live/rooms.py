"""All of a server's rooms. A room's name comes from its key, so its owner can reopen it on any server."""

import base64
import hashlib
import os
import secrets
from concurrent.futures import Executor, ThreadPoolExecutor
from time import monotonic

from app.live.room import Room
from app.live.stage import Services
from app.live.surveyor import Surveyor
from solvers import limits
from solvers.text import InputError, Text
from solvers.warming import warm

NO_ROOM = Text(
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


class Rooms:
    def __init__(self, engine: tuple[Executor, int]) -> None:
        self.by_name: dict[str, Room] = {}
        self._surveyor = Surveyor()
        self._services = Services(warm, self._surveyor.survey, engine)
        # More threads than cores, so that a room waiting for its kernels does not hold up the others.
        self._workers = ThreadPoolExecutor((os.cpu_count() or 1) + 4, thread_name_prefix="room")

    def admit(self, name: str, key: str) -> Room:
        """The room to follow or, with its key, to control."""
        room = self.by_name.get(name)
        if key and not (
            secrets.compare_digest(key.encode(), room.key.encode()) if room else room_name(key) == name
        ):
            raise InputError(WRONG_KEY())
        if room is None:
            return self._create(name, key)
        if len(room.viewers) >= limits.VIEWERS and not key:
            raise InputError(FULL(limit=limits.VIEWERS))
        return room

    def free_idle(self, seconds: float = limits.IDLE_ROOM_SECONDS) -> None:
        for name, room in list(self.by_name.items()):
            if not room.viewers and monotonic() - room.empty_since >= seconds:
                self.by_name.pop(name).close()

    def close(self) -> None:
        for room in self.by_name.values():
            room.close()
        self._surveyor.close()
        self._workers.shutdown(wait=False, cancel_futures=True)

    def _create(self, name: str, key: str) -> Room:
        if not key:
            raise InputError(NO_ROOM())
        if len(self.by_name) >= limits.ROOMS:
            self.free_idle(seconds=0)
        if len(self.by_name) >= limits.ROOMS:
            raise InputError(FULL(limit=limits.ROOMS))
        self.by_name[name] = Room(key, self._workers, self._services)
        return self.by_name[name]

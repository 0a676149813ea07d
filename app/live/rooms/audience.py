"""A room's viewers. Controllers get every snapshot, and followers as many as the byte budget pays for."""

import asyncio
from time import perf_counter

from app.live.protocol.topics import Snapshot
from app.live.rooms.viewer import Viewer
from solvers import limits

_LONGEST_WAIT = 1.0  # seconds; a large map takes the network longer, and credits then hold the followers back
_SAVED_SECONDS = 0.25  # of the budget, so that one larger message does not show as a hitch


class Audience:
    def __init__(self) -> None:
        self.controllers: set[Viewer] = set()
        self.followers: set[Viewer] = set()
        self._for_controllers = self._for_followers = self._shown = Snapshot({})
        self._paid_until = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self.controllers) + len(self.followers)

    def like(self, controls: bool) -> set[Viewer]:
        return self.controllers if controls else self.followers

    def join(self, viewer: Viewer) -> None:
        self.like(viewer.controls).add(viewer)
        viewer.offer(self._for_controllers if viewer.controls else self._for_followers)
        self._count()

    def leave(self, viewer: Viewer) -> None:
        self.like(viewer.controls).discard(viewer)
        self._count()

    def broadcast(self, for_controllers: Snapshot, for_followers: Snapshot) -> None:
        self._for_controllers, self._for_followers = for_controllers, for_followers
        for viewer in self.controllers:
            viewer.offer(for_controllers)
        if self.followers and not self._timer:
            wait = self._paid_until - perf_counter()
            self._timer = asyncio.get_running_loop().call_later(wait, self._show_followers)

    def _show_followers(self) -> None:
        snapshot, now = self._for_followers, perf_counter()
        cost = len(snapshot.after(self._shown)) * len(self.followers) / limits.ROOM_BYTES_PER_SECOND
        self._paid_until = max(self._paid_until, now - _SAVED_SECONDS) + min(cost, _LONGEST_WAIT)
        self._shown, self._timer = snapshot, None
        for viewer in self.followers:
            viewer.offer(snapshot)

    def _count(self) -> None:
        for viewer in self.controllers:
            viewer.tell("audience", len(self.followers))

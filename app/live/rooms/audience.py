"""A room's viewers. Controllers get every snapshot, and followers as many as their byte budget allows."""

import asyncio
from time import perf_counter

from app.live.protocol.replies import Reply, notice
from app.live.protocol.topics import Snapshot, Snapshots
from app.live.rooms.viewer import Viewer
from solvers import limits
from solvers.text import Message

# A large map takes the network longer than this, and then acknowledgements hold the followers back.
_LONGEST_WAIT = 1.0  # seconds
_BURST_SECONDS = 0.25  # of the budget, so that one larger message does not show as a hitch


class Audience:
    def __init__(self) -> None:
        self.controllers: set[Viewer] = set()
        self.followers: set[Viewer] = set()
        self._for_controllers = self._for_followers = self._shown = Snapshot({})
        self._next_send_at = 0.0
        self._timer: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self.controllers) + len(self.followers)

    def group(self, controls: bool) -> set[Viewer]:
        return self.controllers if controls else self.followers

    def join(self, viewer: Viewer) -> None:
        self.group(viewer.controls).add(viewer)
        viewer.offer(self._for_controllers if viewer.controls else self._for_followers)
        self._report_followers()
        self._report_presenter(self.followers if viewer.controls else {viewer})

    def leave(self, viewer: Viewer) -> None:
        self.group(viewer.controls).discard(viewer)
        self._report_followers()
        if viewer.controls:
            self._report_presenter(self.followers)

    def broadcast(self, snapshots: Snapshots) -> None:
        self._for_controllers, self._for_followers = snapshots
        for viewer in self.controllers:
            viewer.offer(snapshots.for_controllers)
        if self.followers and not self._timer:
            wait = self._next_send_at - perf_counter()
            self._timer = asyncio.get_running_loop().call_later(wait, self._show_followers)

    def warn(self, message: Message) -> None:
        for viewer in self.controllers | self.followers:
            viewer.send(notice(message, error=True))

    def _show_followers(self) -> None:
        snapshot, now = self._for_followers, perf_counter()
        cost = len(snapshot.after(self._shown)) * len(self.followers) / limits.ROOM_BYTES_PER_SECOND
        self._next_send_at = max(self._next_send_at, now - _BURST_SECONDS) + min(cost, _LONGEST_WAIT)
        self._shown, self._timer = snapshot, None
        for viewer in self.followers:
            viewer.offer(snapshot)

    def _report_presenter(self, followers: set[Viewer]) -> None:
        for viewer in followers:
            viewer.send(Reply("presenterAway", not self.controllers))

    def _report_followers(self) -> None:
        for viewer in self.controllers:
            viewer.send(Reply("audience", len(self.followers)))

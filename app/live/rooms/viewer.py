"""One page's connection to a room. It is sent only the latest state, and only when it has drawn the last."""

import asyncio

from starlette.websockets import WebSocket

from app.live.protocol.replies import Reply
from app.live.protocol.topics import Snapshot
from app.live.protocol.wire import Packets, joined, with_wording
from app.live.rooms.rate_limit import RateLimit
from solvers import limits
from solvers.text import Text

_MOST_IN_FLIGHT = 2  # unacknowledged messages: one being drawn, and one on its way
_BYTES_A_MESSAGE = 20_000  # a long message counts as many


class Viewer:
    def __init__(self, socket: WebSocket, controls: bool) -> None:
        self.controls = controls
        rate = limits.COMMANDS_PER_SECOND if controls else limits.FOLLOWER_COMMANDS_PER_SECOND
        self.command_limit = RateLimit(rate, burst=3 * rate)
        self._traffic = RateLimit(2 * limits.COMMANDS_PER_SECOND, burst=8 * limits.COMMANDS_PER_SECOND)
        self._probes = RateLimit(1, burst=1)
        self._socket = socket
        self._in_flight = 0
        self._latest = self._seen = Snapshot({})
        self._replies: dict[str, Packets] = {}
        self._worded: frozenset[Text] = frozenset()
        self._changed = asyncio.Event()
        self._dismissed = False

    def offer(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        if self._in_flight < _MOST_IN_FLIGHT:
            self._changed.set()

    def send(self, reply: Reply) -> None:
        self.send_encoded(reply.topic, reply.encoded())

    def send_encoded(self, topic: str, encoded: Packets) -> None:
        self._replies[topic] = encoded
        self._changed.set()

    def acknowledge(self) -> None:
        """The page has drawn a message."""
        self._in_flight = max(0, self._in_flight - 1)
        if self._replies or self._latest is not self._seen:
            self._changed.set()

    def dismiss(self) -> None:
        """Hang up. The page then asks again where it belongs."""
        self._dismissed = True
        self._changed.set()

    async def throttle(self, size: int) -> bool:
        """Read a page that floods the server more slowly, so that it starves nobody else. Say if it does."""
        if pause := self._traffic.borrow(1 + size / _BYTES_A_MESSAGE):
            await asyncio.sleep(pause)
            # Its acknowledgements are stuck behind the flood, and only a send finds out that it has gone.
            if self._probes.spend(1):
                self.acknowledge()
        return bool(pause)

    async def send_forever(self) -> None:
        while not self._dismissed:
            if message := self._next_message():
                await self._socket.send_bytes(message)
            await self._changed.wait()
            self._changed.clear()
        await self._socket.close()

    def _next_message(self) -> bytes:
        if self._in_flight >= _MOST_IN_FLIGHT:
            return b""
        packets = joined([*self._replies.values(), self._latest.after(self._seen)])
        message = with_wording(packets, self._worded)
        if not packets.texts <= self._worded:
            self._worded |= packets.texts
        self._replies.clear()
        self._seen = self._latest
        self._in_flight += bool(message)
        return message

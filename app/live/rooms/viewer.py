"""One page's connection to a room. It is sent only the latest state, and only when it has drawn the last."""

import asyncio

from starlette.websockets import WebSocket

from app.live.protocol.topics import Snapshot
from app.live.protocol.wire import Packets, joined, packet, with_wording
from app.live.rooms.rate_limit import RateLimit
from app.live.stages.stage import Reply
from solvers import limits
from solvers.text import Message, Text

_CREDITS = 2  # one message being drawn, one on its way
_BYTES_A_MESSAGE = 20_000  # a long message counts as many


class Viewer:
    def __init__(self, socket: WebSocket, controls: bool) -> None:
        self.controls = controls
        rate = limits.COMMANDS_PER_SECOND if controls else limits.FOLLOWER_COMMANDS_PER_SECOND
        self.commands = RateLimit(rate, burst=3 * rate)
        self._traffic = RateLimit(2 * limits.COMMANDS_PER_SECOND, burst=8 * limits.COMMANDS_PER_SECOND)
        self._probes = RateLimit(1, burst=1)
        self._socket = socket
        self._credits = _CREDITS
        self._latest = self._seen = Snapshot({})
        self._private: dict[str, Packets] = {}
        self._worded: frozenset[Text] = frozenset()
        self._changed = asyncio.Event()
        self._dismissed = False

    def offer(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        if self._credits:
            self._changed.set()

    def tell(self, topic: str, body: object) -> None:
        """Send something to this viewer alone."""
        self.pass_on(topic, packet(topic, body))

    def pass_on(self, topic: str, encoded: Packets) -> None:
        self._private[topic] = encoded
        self._changed.set()

    def notify(self, message: Message | str, error: bool = False) -> None:
        self.pass_on("notice", notice(message, error))

    def credit(self) -> None:
        self._credits = min(_CREDITS, self._credits + 1)
        if self._private or self._latest is not self._seen:
            self._changed.set()

    def dismiss(self) -> None:
        """Hang up. The page then asks again where it belongs."""
        self._dismissed = True
        self._changed.set()

    async def digest(self, size: int) -> bool:
        """Read a page that floods the server more slowly, so that it starves nobody else. Say if it does."""
        if pause := self._traffic.borrow(1 + size / _BYTES_A_MESSAGE):
            await asyncio.sleep(pause)
            if self._probes.spend(1):  # its credits are stuck behind the flood, and only a send finds it gone
                self.credit()
        return bool(pause)

    async def send_forever(self) -> None:
        while not self._dismissed:
            if message := self._next_message():
                await self._socket.send_bytes(message)
            await self._changed.wait()
            self._changed.clear()
        await self._socket.close()

    def _next_message(self) -> bytes:
        if not self._credits:
            return b""
        packets = joined([*self._private.values(), self._latest.after(self._seen)])
        message = with_wording(packets, self._worded)
        if not packets.texts <= self._worded:
            self._worded |= packets.texts
        self._private.clear()
        self._seen, self._credits = self._latest, self._credits - bool(message)
        return message


def notice(message: Message | str, error: bool = False) -> Packets:
    return packet("notice", {"message": message, "error": error})


def encoded_answer(answer: Message | Reply) -> tuple[str, Packets]:
    """An export can be large, so a room encodes it on its own thread."""
    if isinstance(answer, Reply):
        return answer.topic, packet(answer.topic, answer.body)
    return "notice", notice(answer)

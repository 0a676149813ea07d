"""One page's connection to a room. It is sent only the latest state, and only when it has drawn the last."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping
from time import monotonic

from starlette.websockets import WebSocket

from app.live.board import Posting, news
from app.live.stage import Reply
from app.live.wire import packet
from solvers import limits
from solvers.text import Message

_CREDITS = 2  # one message being drawn, one on its way
_MOST_NOTICES = 20
_CONTROLLERS_ONLY = ("problem", "run")  # what a page needs to restore its own room


class Viewer:
    def __init__(self, socket: WebSocket, controls: bool) -> None:
        self.controls = controls
        self._socket = socket
        self._credits = _CREDITS
        self._latest: Mapping[str, Posting] = {}
        self._seen: Mapping[str, Posting] = {}
        self._private: deque[bytes] = deque(maxlen=_MOST_NOTICES)
        self._changed = asyncio.Event()
        self._allowance, self._allowance_at = 2.0 * limits.MESSAGES_PER_SECOND, monotonic()

    def offer(self, postings: Mapping[str, Posting]) -> None:
        self._latest = postings
        self._changed.set()

    def tell(self, topic: str, body: object) -> None:
        """Send something to this viewer alone."""
        self._private.append(packet(topic, body))
        self._changed.set()

    def notify(self, message: Message, error: bool = False) -> None:
        self.tell("notice", {"message": message, "error": error})

    def answer(self, answer: Message | Reply) -> None:
        if isinstance(answer, Reply):
            self.tell(answer.topic, answer.body)
        else:
            self.notify(answer)

    def credit(self) -> None:
        self._credits = min(_CREDITS, self._credits + 1)
        self._changed.set()

    def within_rate(self) -> bool:
        now, rate = monotonic(), limits.MESSAGES_PER_SECOND
        self._allowance = min(2 * rate, self._allowance + (now - self._allowance_at) * rate)
        self._allowance_at = now
        allowed = self._allowance >= 1
        self._allowance -= allowed
        return allowed

    async def send_forever(self, bytes_per_second: Callable[[], float]) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            if message := self._next_message():
                await self._socket.send_bytes(message)
                if not self.controls:
                    await asyncio.sleep(min(1.0, len(message) / bytes_per_second()))

    def _next_message(self) -> bytes:
        if not self._credits:
            return b""
        message = news(self._latest, self._seen, () if self.controls else _CONTROLLERS_ONLY)
        message += b"".join(self._private)
        self._private.clear()
        self._seen, self._credits = self._latest, self._credits - bool(message)
        return message

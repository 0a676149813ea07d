"""What the server says to one viewer alone."""

from dataclasses import dataclass

from app.live.protocol.wire import Packets, packet
from solvers.text import Message


@dataclass(frozen=True)
class Reply:
    topic: str
    body: object

    def encoded(self) -> Packets:
        return packet(self.topic, self.body)


def notice(message: Message | str, error: bool = False) -> Reply:
    return Reply("notice", {"message": message, "error": error})


def as_reply(answer: Message | Reply) -> Reply:
    return answer if isinstance(answer, Reply) else notice(answer)

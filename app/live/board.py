"""What a room has to say, by topic. A newer packet replaces an older one, so a slow viewer only skips."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from app.live.wire import packet


@dataclass(frozen=True)
class Posting:
    """A whole packet, and any later ones that add to it."""

    packets: tuple[bytes, ...]

    def after(self, seen: "Posting | None") -> tuple[bytes, ...]:
        continues = seen is not None and seen.packets[0] is self.packets[0]
        return self.packets[len(seen.packets) :] if seen and continues else self.packets


class Board:
    """Written by a room's worker thread; viewers read the immutable snapshots."""

    def __init__(self) -> None:
        self._postings: dict[str, Posting] = {}
        self._sources: dict[str, object] = {}

    def post(self, topic: str, body: object) -> None:
        self._postings[topic] = Posting((packet(topic, body),))

    def post_if_new(self, topic: str, source: object, body: Callable[[], object]) -> None:
        """Build and post `body` only when what it is made from has changed."""
        if topic not in self._postings or self._sources[topic] != source:
            self.post(topic, body())
            self._sources[topic] = source

    def extend(self, topic: str, body: object) -> None:
        self._postings[topic] = Posting((*self._postings[topic].packets, packet(topic, body)))

    def packets(self, topic: str) -> int:
        return len(self._postings[topic].packets)

    def snapshot(self) -> Mapping[str, Posting]:
        return dict(self._postings)


def news(postings: Mapping[str, Posting], seen: Mapping[str, Posting], withheld: Collection[str]) -> bytes:
    """All that a viewer who has `seen` lacks."""
    return b"".join(
        part
        for topic, posting in postings.items()
        if topic not in withheld
        for part in posting.after(seen.get(topic))
    )


class Same:
    """Compares by identity: for `post_if_new` sources that are costly to compare by value."""

    def __init__(self, *values: object) -> None:
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and list(map(id, self.values)) == list(map(id, other.values))

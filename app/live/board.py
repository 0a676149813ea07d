"""What a room has to say, by topic. A newer packet replaces an older one, so a slow viewer only skips."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count

from app.live.wire import packet

_CONTROLLERS_ONLY = ("problem", "run", "stored")  # what a page needs to restore its own room
_serials = count()


@dataclass(frozen=True)
class Posting:
    """A whole packet, and any later ones that add to it."""

    packets: tuple[bytes, ...]

    def after(self, seen: "Posting | None") -> tuple[bytes, ...]:
        continues = seen is not None and seen.packets[0] is self.packets[0]
        return self.packets[len(seen.packets) :] if seen and continues else self.packets


class Edition:
    """A board at one moment."""

    def __init__(self, postings: Mapping[str, Posting]) -> None:
        self.postings = postings
        self._serial = next(_serials)
        self._news = (-1, b"")  # nearly all of a class asks for the same

    def after(self, seen: "Edition") -> bytes:
        """All that a viewer who has `seen` lacks."""
        if self._news[0] != seen._serial:
            known = seen.postings
            fresh = (
                new.after(known.get(topic))
                for topic, new in self.postings.items()
                if new is not known.get(topic)
            )
            self._news = seen._serial, b"".join(map(b"".join, fresh))
        return self._news[1]


class Board:
    """Written by a room's worker thread; viewers read the immutable snapshots."""

    def __init__(self) -> None:
        self.for_crowd: Board | None = None  # lighter postings, which replace these for many followers
        self.hurried = False  # whether other rooms are waiting for the core
        self._postings: dict[str, Posting] = {}
        self._sources: dict[str, object] = {}

    def post(self, topic: str, body: object) -> None:
        self._postings[topic] = Posting((packet(topic, body, tight=self.for_crowd is not None),))

    def post_if_new(self, topic: str, source: object, body: Callable[[], object]) -> None:
        """Build and post `body` only when what it is made from has changed."""
        if topic not in self._postings or self._sources[topic] != source:
            self.post(topic, body())
            self._sources[topic] = source

    def extend(self, topic: str, body: object) -> None:
        self._postings[topic] = Posting((*self._postings[topic].packets, packet(topic, body)))

    def packets(self, topic: str) -> int:
        return len(self._postings[topic].packets) if topic in self._postings else 0

    def snapshot(self) -> Mapping[str, Posting]:
        return dict(self._postings)

    def editions(self) -> tuple[Edition, Edition]:
        """For controllers, and for followers."""
        followed = {**self._postings, **(self.for_crowd.snapshot() if self.for_crowd else {})}
        for topic in _CONTROLLERS_ONLY:
            followed.pop(topic, None)
        return Edition(self.snapshot()), Edition(followed)

    @property
    def size(self) -> int:
        return sum(sum(map(len, posting.packets)) for posting in self._postings.values())


class Same:
    """Compares by identity: for `post_if_new` sources that are costly to compare by value."""

    def __init__(self, *values: object) -> None:
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and list(map(id, self.values)) == list(map(id, other.values))

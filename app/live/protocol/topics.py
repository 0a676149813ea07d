"""What a room has to say, by topic. A newer packet replaces an older one, so a slow viewer only skips."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from app.live.protocol.wire import Packets, joined, packet

# What a page needs to restore its own room.
_CONTROLLERS_ONLY = ("problem", "run", "stored", "rounds", "repeat")
_serials = count()


@dataclass(frozen=True)
class Content:
    """What one topic holds: a whole packet, and any later ones that add to it."""

    packets: tuple[Packets, ...]

    def after(self, seen: "Content | None") -> tuple[Packets, ...]:
        continues = seen is not None and seen.packets[0] is self.packets[0]
        return self.packets[len(seen.packets) :] if seen and continues else self.packets


class Snapshot:
    """Every topic's content at one moment. A new viewer is sent all of it, and others what has changed."""

    def __init__(self, contents: Mapping[str, Content]) -> None:
        self.contents = contents
        self._serial = next(_serials)
        self._last_answer = (-1, Packets())  # kept, since nearly all of a class asks the same

    def after(self, seen: "Snapshot") -> Packets:
        """All that a viewer who has `seen` lacks."""
        if self._last_answer[0] != seen._serial:
            known = seen.contents
            fresh = (
                new.after(known.get(topic))
                for topic, new in self.contents.items()
                if new is not known.get(topic)
            )
            self._last_answer = seen._serial, joined([each for packets in fresh for each in packets])
        return self._last_answer[1]


class Snapshots(NamedTuple):
    for_controllers: Snapshot
    for_followers: Snapshot


class Topics:
    """Written by a room's worker thread; viewers read the immutable snapshots."""

    def __init__(self) -> None:
        self.for_crowd: Topics | None = None  # lighter contents, which replace these for many followers
        self.contended = False  # many rooms are waiting for a core, so curves should be sent less often
        self._contents: dict[str, Content] = {}
        self._sources: dict[str, object] = {}
        self._stand_ins: dict[str, Content] = {}

    def publish(self, topic: str, body: object) -> None:
        self._contents[topic] = Content((packet(topic, body, tight=self.for_crowd is not None),))

    def publish_if_new(self, topic: str, source: object, body: Callable[[], object]) -> None:
        """Build and publish `body` only when what it is made from has changed."""
        if topic not in self._contents or self._sources[topic] != source:
            self.publish(topic, body())
            self._sources[topic] = source

    def show_followers(self, bodies: Mapping[str, object]) -> None:
        """These in place of what the topics hold, until the next call."""
        self._stand_ins = {topic: Content((packet(topic, body),)) for topic, body in bodies.items()}

    def extend(self, topic: str, body: object) -> None:
        self._contents[topic] = Content((*self._contents[topic].packets, packet(topic, body)))

    def packets(self, topic: str) -> int:
        return len(self._contents[topic].packets) if topic in self._contents else 0

    def contents(self) -> Mapping[str, Content]:
        return dict(self._contents)

    def snapshots(self) -> Snapshots:
        followed = {
            **self._contents,
            **(self.for_crowd.contents() if self.for_crowd else {}),
            **self._stand_ins,
        }
        for topic in _CONTROLLERS_ONLY:
            followed.pop(topic, None)
        return Snapshots(Snapshot(self.contents()), Snapshot(followed))

    @property
    def size(self) -> int:
        return sum(sum(map(len, content.packets)) for content in self._contents.values())


class Same:
    """Compares by identity: for `publish_if_new` sources that are costly to compare by value."""

    def __init__(self, *values: object) -> None:
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and list(map(id, self.values)) == list(map(id, other.values))

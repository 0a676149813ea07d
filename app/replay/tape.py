"""The data in a replay: the packets that stages published, and which of them make up each frame.

    tape = deflate(index size:u32, index as JSON, each packet inflated and after its size:u32)

Packets are deflated together here, since one frame is much like the last.
"""

import json
import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.live.protocol.wire import Packets, inflated, words_packet
from app.replay.moments import Rank

# Base64 adds a third, and the page about 400 KB, so the file stays under 2 MB.
_BYTES = 1_100_000
_FEWEST_FRAMES = 24  # of each take, however large its map
_GOLDEN = 0.6180339887  # its multiples' fractions scatter evenly, however many are taken


@dataclass(frozen=True)
class Frame:
    rank: Rank
    place: Mapping[str, int]  # see `Place` in static/js/replay/tape.js
    packets: Sequence[Packets]


@dataclass(frozen=True)
class Take:
    """One recorded run, race or experiment."""

    frames: Sequence[Frame]
    curves: Sequence[tuple[int, Packets]] = ()  # as they stood at a few steps, of which the end is the last
    whole: Sequence[Packets] = ()  # the topics that hold for every frame
    opening: int = 0  # the step
    pace: float = 1  # counts a second
    choice: Mapping[str, object] = field(default_factory=dict)  # what the reader picks to see it


def tape_of(takes: Sequence[Take], **facts: object) -> bytes:
    """Thinned until it is small enough. `facts` go into the index."""
    most = max(len(take.frames) for take in takes)
    while len(tape := _encoded(takes, most, facts)) > _BYTES and most > _FEWEST_FRAMES:
        most = max(_FEWEST_FRAMES, int(0.9 * most * _BYTES / len(tape)))
    return tape


def _thinned(frames: Sequence[Frame], most: int) -> list[Frame]:
    by_worth = sorted(range(len(frames)), key=lambda at: (frames[at].rank, at * _GOLDEN % 1))
    return [frames[at] for at in sorted(by_worth[:most])]


def _encoded(takes: Sequence[Take], most: int, facts: Mapping[str, object]) -> bytes:
    numbers: dict[Packets, int] = {}

    def numbered(packet: Packets) -> int:
        return numbers.setdefault(packet, len(numbers))

    described = [
        vars(take)
        | {
            "curves": [(step, numbered(packet)) for step, packet in take.curves],
            "whole": list(map(numbered, take.whole)),
            "frames": [
                {**each.place, "packets": list(map(numbered, each.packets))}
                for each in _thinned(take.frames, most)
            ],
        }
        for take in takes
    ]
    words = words_packet(frozenset().union(*(packet.texts for packet in numbers)))
    index = {"takes": described, "words": numbered(words), **facts}
    parts = [json.dumps(index, separators=(",", ":")).encode(), *map(inflated, numbers)]
    return zlib.compress(b"".join(struct.pack("<I", len(part)) + part for part in parts))

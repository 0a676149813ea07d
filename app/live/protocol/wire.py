"""The wire format. A packet is a JSON header and binary arrays, deflated once for all viewers.

    packet = size:u32 deflate(header size:u32, header, arrays each padded to 8 bytes)

In the header an array is {"$": [type, offset, length]}, a text is its key, and a message is {key, args}.
One WebSocket message is a run of packets, which the page applies together. A packet knows which texts it
names, so that each viewer is sent their wording once, in a "words" packet that goes before it.
"""

import dataclasses
import json
import struct
import zlib
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache

import numpy as np

from solvers.text import LANGUAGES, Message, Text


class Packets(bytes):
    """One packet or a run of them, with the texts that they name by key."""

    texts: frozenset[Text] = frozenset()


def _packets(encoded: bytes, texts: Iterable[Text]) -> Packets:
    packets = Packets(encoded)
    packets.texts = frozenset(texts)
    return packets


def joined(parts: list[Packets]) -> Packets:
    return _packets(b"".join(parts), frozenset().union(*(part.texts for part in parts)))


def with_wording(packets: Packets, known: frozenset[Text] = frozenset()) -> bytes:
    """For a page that has so far been sent the wording of `known`."""
    new = packets.texts - known
    return words_packet(new) + packets if new else packets


@lru_cache(maxsize=32)  # a whole class lacks the same words at the same moment
def words_packet(texts: frozenset[Text]) -> Packets:
    return packet("words", _wording(texts))


def _wording(texts: Iterable[Text]) -> dict[str, dict[str, str]]:
    return {text.key: {language: text[language] for language in LANGUAGES} for text in texts}


def packet(topic: str, body: object, tight: bool = False) -> Packets:
    """`tight` spends more time to save bytes."""
    arrays = bytearray()
    texts: set[Text] = set()

    def placed(value: object) -> object:
        if not isinstance(value, np.ndarray):
            return _plain(value, texts)
        if value.dtype == np.int64:  # indices, which need far fewer bytes
            value = value.astype(np.min_scalar_type(value.max(initial=0)))
        reference = {"$": [value.dtype.str[1:], len(arrays), value.size]}
        arrays.extend(value.tobytes() + bytes(-value.nbytes % 8))
        return reference

    header = json.dumps([topic, body], default=placed, allow_nan=False, separators=(",", ":")).encode()
    header += b" " * (-(4 + len(header)) % 8)
    deflated = _deflated(struct.pack("<I", len(header)) + header + arrays, level=6 if tight else 1)
    return _packets(struct.pack("<I", len(deflated)) + deflated, texts)


def inflated(one: Packets) -> bytes:
    return zlib.decompress(one[4:])


def _deflated(raw: bytes, level: int) -> bytes:
    """With tables no larger than the packet needs: clearing them is most of the cost of a small one."""
    bits = min(15, max(10, len(raw).bit_length()))
    deflater = zlib.compressobj(level, wbits=bits, memLevel=bits - 7)
    return deflater.compress(raw) + deflater.flush()


def _plain(value: object, texts: set[Text]) -> object:
    """What stands in JSON for a value that `json` does not know. Adds the texts it meets to `texts`."""
    if isinstance(value, Text):
        texts.add(value)
        return value.key
    if isinstance(value, Message):
        return {"key": value.text, "args": value.arguments}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return vars(value)
    raise TypeError(f"{type(value).__name__} cannot be sent")


def to_json(answer: Mapping[str, object]) -> str:
    """An answer over HTTP, which brings the wording of its texts under "words"."""
    texts: set[Text] = set()
    words: dict[str, dict[str, str]] = {}

    def worded(value: object) -> object:
        plain = _plain(value, texts)
        words.update(_wording(texts))
        return plain

    # "words" comes last, so it is complete by the time it is written.
    return json.dumps({**answer, "words": words}, default=worded, allow_nan=False, separators=(",", ":"))

"""The wire format. A packet is a JSON header and binary arrays, deflated once for all viewers.

    packet = size:u32 deflate(header size:u32, header, arrays each padded to 8 bytes)

In the header an array is {"$": [type, offset, length]}, a text is its key, and a message is {key, args}.
One WebSocket message is a run of packets, which the page applies together.
"""

import dataclasses
import json
import struct
import zlib
from enum import Enum

import numpy as np

from solvers.text import Message, Text


def packet(topic: str, body: object, tight: bool = False) -> bytes:
    """`tight` spends more time to save bytes."""
    arrays = bytearray()

    def placed(value: object) -> object:
        if not isinstance(value, np.ndarray):
            return plain(value)
        if value.dtype == np.int64:  # indices, which need far fewer bytes
            value = value.astype(np.min_scalar_type(value.max(initial=0)))
        reference = {"$": [value.dtype.str[1:], len(arrays), value.size]}
        arrays.extend(value.tobytes() + bytes(-value.nbytes % 8))
        return reference

    header = json.dumps([topic, body], default=placed, allow_nan=False, separators=(",", ":")).encode()
    header += b" " * (-(4 + len(header)) % 8)
    deflated = _deflated(struct.pack("<I", len(header)) + header + arrays, level=6 if tight else 1)
    return struct.pack("<I", len(deflated)) + deflated


def _deflated(raw: bytes, level: int) -> bytes:
    """With tables no larger than the packet needs: clearing them is most of the cost of a small one."""
    bits = min(15, max(10, len(raw).bit_length()))
    deflater = zlib.compressobj(level, wbits=bits, memLevel=bits - 7)
    return deflater.compress(raw) + deflater.flush()


def plain(value: object) -> object:
    """What stands in JSON for a value that `json` does not know."""
    if isinstance(value, Text):
        return value.key
    if isinstance(value, Message):
        return {"key": value.text.key, "args": value.arguments}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return vars(value)
    raise TypeError(f"{type(value).__name__} cannot be sent")


def to_json(value: object) -> str:
    return json.dumps(value, default=plain, allow_nan=False, separators=(",", ":"))

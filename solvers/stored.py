"""Saved runs and links. Both hold a whole `Result`, so its best tour opens whatever a replay does.

A file is that result's JSON. A link is the same, deflated, in URL-safe base64, after "#run=".
The page may add its view to a link, after a comma.
"""

import base64
import binascii
import math
import os
import re
import zlib
from pathlib import Path

from pydantic import ValidationError

from solvers import limits
from solvers.runs.replaying import with_rule_warning
from solvers.runs.result import Result
from solvers.runtime.files import read_file
from solvers.runtime.garbage import uncollected
from solvers.text import InputError, Message, Text
from solvers.validation import input_error

SUFFIX = ".tourscape.json"
LINK_MARK = "#run="

NEWER = Text(
    "This run is in format {format}, which needs a newer Tourscape.",
    "这次运行的格式版本是 {format}，需要更新的 Tourscape。",
)
BROKEN_LINK = Text("This link is damaged or cut short.", "这个链接已损坏或不完整。")
LONG_LINK = Text("A link may have {limit} characters at most.", "链接最多只能有 {limit} 个字符。")
DIFFERS = Text(
    "The replay differs from the saved run, which another version or machine may have made: "
    "its best length was {recorded}, and the replay's is {replayed}.",
    "重放结果与保存的运行不同（它可能来自别的版本或机器）："
    "保存的最短长度是 {recorded}，重放得到的是 {replayed}。",
)

_PIECE_BYTES = 2**16
_SAVED_RUN = re.compile(rb'"run"\s*:\s*\{')


def open_run(source: str | Path) -> Result:
    """The result that a saved run or a link records. Nothing is solved."""
    return with_rule_warning(from_link(str(source)) if is_link(source) else from_file(read_file(source)))


def is_link(source: str | Path) -> bool:
    return LINK_MARK in str(source) and not os.path.exists(source)


def is_saved_run(data: bytes) -> bool:
    return data[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and bool(
        _SAVED_RUN.search(data) and b'"revision"' in data
    )


def to_file(result: Result) -> str:
    return result.as_json()


@uncollected()
def from_file(data: bytes) -> Result:
    try:
        return _measured(Result.model_validate_json(data.decode("utf-8-sig", errors="replace")))
    except ValidationError as error:
        for fault in error.errors():
            if fault["loc"] == ("run", "format") and isinstance(fault["input"], int):
                raise InputError(NEWER(format=fault["input"])) from None
        raise input_error(error) from None


def _measured(result: Result) -> Result:
    """A file can claim any length, so its tour is measured again."""
    length = None if result.tour is None else result.cities.length(result.tour)
    return result.model_copy(update={"length": length})


def to_link(result: Result) -> str | None:
    """The part of a link from "#" on, or None where it would be too long."""
    data, deflater, deflated = to_file(result).encode(), zlib.compressobj(level=9), b""
    for start in range(0, len(data), _PIECE_BYTES):
        deflated += deflater.compress(data[start : start + _PIECE_BYTES])
        if len(deflated) > limits.LINK_CHARACTERS:  # to pack all of a large map would take seconds
            return None
    packed = base64.urlsafe_b64encode(deflated + deflater.flush()).rstrip(b"=")
    return LINK_MARK + packed.decode() if len(packed) <= limits.LINK_CHARACTERS else None


def from_link(link: str) -> Result:
    packed = link.rpartition(LINK_MARK)[2].partition(",")[0].strip()
    if len(packed) > limits.LINK_CHARACTERS:
        raise InputError(LONG_LINK(limit=limits.LINK_CHARACTERS))
    try:
        # Deflate expands a thousandfold at most, so the link's limit also bounds what it unpacks to.
        return from_file(zlib.decompress(base64.urlsafe_b64decode(packed.encode() + b"==")))
    except (binascii.Error, zlib.error, UnicodeError):
        raise InputError(BROKEN_LINK()) from None


def difference(recorded: Result, replayed: Result) -> Message | None:
    """What to tell the user when a replay to the same step did not come to the recorded result."""
    lengths = [math.inf if each.length is None else each.length for each in (recorded, replayed)]
    same = all(
        getattr(recorded, name) == getattr(replayed, name) for name in ("tour", "final_state", "steps")
    )
    if same and math.isclose(*lengths, rel_tol=1e-9):
        return None
    shown = ["—" if math.isinf(length) else length for length in lengths]
    return DIFFERS(recorded=shown[0], replayed=shown[1])

"""Reading a replay's tape, as its page does."""

import json
import re
import struct
import zlib
from base64 import b64decode


def frames_of(html, take=0):
    """Each frame's place, with its topics. Arrays are left as references."""
    data, parts, at = zlib.decompress(b64decode(re.search(r'id="tape">([^<]+)<', html)[1])), [], 0
    while at < len(data):
        (size,) = struct.unpack_from("<I", data, at)
        parts.append(data[at + 4 : at + 4 + size])
        at += 4 + size
    packets = [json.loads(part[4 : 4 + struct.unpack_from("<I", part)[0]]) for part in parts[1:]]
    places = json.loads(parts[0])["takes"][take]["frames"]
    return [place | dict(packets[number] for number in place["packets"]) for place in places]

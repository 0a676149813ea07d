"""A page without a browser: speaks the wire protocol to a real server."""

import json
import struct
import zlib

import numpy as np
from websockets.sync.client import connect

from app.live.rooms.tab import new_ticket

PATIENCE = 180  # seconds; the first run compiles


def unpack(message):
    at = 0
    while at < len(message):
        (size,) = struct.unpack_from("<I", message, at)
        yield _packet(zlib.decompress(message[at + 4 : at + 4 + size]))
        at += 4 + size


def _packet(raw):
    (size,) = struct.unpack_from("<I", raw)

    def revive(value):
        if "$" not in value:
            return value
        kind, offset, length = value["$"]
        return np.frombuffer(raw, kind, length, 4 + size + offset)

    return json.loads(raw[4 : 4 + size], object_hook=revive)


class Client:
    def __init__(self, server, ticket=None, **options):
        self.ticket = ticket or new_ticket()
        address = f"{server.url.replace('http', 'ws')}/rooms/{self.ticket['room']}/socket"
        self._connection = connect(address, max_size=None, proxy=None, **options)
        self.now, self.words = {}, {}

    def __enter__(self):
        self.socket = self._connection.__enter__()
        self.send("hello", key=self.ticket["key"])
        return self

    def __exit__(self, *details):
        self._connection.__exit__(*details)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self, credit=True, timeout=PATIENCE):
        news = dict(unpack(self.socket.recv(timeout)))
        self.words |= news.pop("words", {})
        self.now |= news
        if credit and "refused" not in news:
            self.send("credit")
        return news

    def wording(self, message):
        return self.words[message["key"]]["en"].format_map(message["args"])

    def until(self, condition):
        while not ("frame" in self.now and condition(self.now)):
            self.receive()
        return self.now

    def next(self, topic):
        while topic not in (news := self.receive()):
            pass
        return news[topic]

    def present(self):
        """And wait until the server has heard."""
        self.send("present", on=True)
        self.send("export", what="link")
        self.next("export")

    def open(self, **fields):
        self.send("open", **fields)
        return self.until(lambda now: not now["controls"]["seeking"])

"""Many light pages on one event loop, and a server for them on a core of its own (Linux)."""

import asyncio
import json
import os
import re
import signal
import struct
import subprocess
import sys
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from app.live.rooms.tab import new_ticket

PATIENCE = 60  # seconds


@dataclass(frozen=True)
class Host:
    port: int
    process: psutil.Process

    @property
    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]


@contextmanager
def pinned_server() -> Iterator[Host]:
    """The server and its children get the first core, and this process the others."""
    first, *others = sorted(os.sched_getaffinity(0))
    command = [sys.executable, "-m", "app", "serve", "--no-browser", "--port", "0"]
    subprocess.run([sys.executable, "-m", "app", "compile"], check=True, capture_output=True)
    os.sched_setaffinity(0, {first})
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        os.sched_setaffinity(0, others or {first})
        try:
            assert server.stdout
            port = next(found[1] for line in server.stdout if (found := re.search(r":(\d+)/", line)))
            yield Host(int(port), psutil.Process(server.pid))
        finally:
            server.send_signal(signal.SIGINT)


def headers(message: bytes) -> Iterator[tuple[str, Any]]:
    """Each packet's topic and body, without its arrays."""
    at = 0
    while at < len(message):
        (size,) = struct.unpack_from("<I", message, at)
        raw = zlib.decompress(message[at + 4 : at + 4 + size])
        yield json.loads(raw[4 : 4 + struct.unpack_from("<I", raw)[0]])
        at += 4 + size


class Page:
    def __init__(self, socket: ClientConnection, ticket: dict[str, str]) -> None:
        self.socket, self.ticket = socket, ticket
        self.now: dict[str, Any] = {}
        self.arrivals: list[tuple[float, bytes]] = []

    async def send(self, kind: str, **fields: object) -> None:
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def receive(self) -> bytes:
        message = await self.socket.recv()
        assert isinstance(message, bytes)
        await self.socket.send('{"type":"credit"}')
        return message

    async def next(self, topic: str) -> Any:
        async with asyncio.timeout(PATIENCE):
            while topic not in (news := dict(headers(await self.receive()))):
                self.now |= news
        self.now |= news
        return news[topic]

    async def settle(self) -> None:
        """Wait until the server has obeyed all that was said."""
        await self.send("export", what="command")
        await self.next("export")

    async def record(self, seconds: float) -> None:
        """Messages are read afterwards, so that the pages' own work does not count as delay."""
        self.arrivals = []
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while True:
                    message = await self.receive()
                    self.arrivals.append((perf_counter(), message))


@asynccontextmanager
async def visit(
    host: Host, ticket: dict[str, str] | None = None, shelf: str = "explore"
) -> AsyncIterator[Page]:
    ticket = ticket or new_ticket()
    address = f"ws://127.0.0.1:{host.port}/rooms/{ticket['room']}/socket"
    async with connect(address, max_size=None, max_queue=None, proxy=None, close_timeout=1) as socket:
        page = Page(socket, ticket)
        await page.send("hello", key=ticket["key"], shelf=shelf)
        await page.next("welcome")
        yield page

"""The WebSocket route: a page says hello, joins its room, and then sends commands and acknowledgements."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from app.live.protocol.commands import parse
from app.live.protocol.commands.classroom import FollowerCommand
from app.live.protocol.commands.connection import Ack, Hello, Ping, Present
from app.live.protocol.commands.polls import PollCommand, Vote
from app.live.protocol.replies import Reply, notice
from app.live.protocol.wire import packet, with_wording
from app.live.rooms.registry import Rooms
from app.live.rooms.room import Room
from app.live.rooms.tab import Tab
from app.live.rooms.viewer import Viewer
from solvers import limits
from solvers.text import InputError, Text

SAY_HELLO = Text("A connection starts with “hello”, once.", "连接必须以“hello”开始，且只能一次。")
FOLLOWER = Text("Only the presenter controls this run.", "只有演示者可以控制这次运行。")
TOO_FAST = Text(
    "More than {limit} commands a second; some were dropped.", "每秒命令超过 {limit} 条，部分已被丢弃。"
)

_HELLO_SECONDS = 10
_ACK = '{"type":"credit"}'
router = APIRouter()


@router.websocket("/rooms/{name}/socket")
async def room_socket(socket: WebSocket, name: str) -> None:
    rooms: Rooms = socket.app.state.rooms
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            hello = parse(
                await asyncio.wait_for(_receive(socket), _HELLO_SECONDS), limits.FOLLOWER_MESSAGE_BYTES
            )
            if not isinstance(hello, Hello):
                raise InputError(SAY_HELLO())
            tab, room = rooms.to_control(name, hello) if hello.key else rooms.to_follow(name)
        except InputError as error:
            await socket.send_bytes(with_wording(packet("refused", error.message)))
            await socket.close()
            return
        await _Connection(
            socket, Viewer(socket, controls=bool(hello.key)), rooms, tab, room, hello.shelf
        ).serve()


@dataclass
class _Connection:
    socket: WebSocket
    viewer: Viewer
    rooms: Rooms
    tab: Tab
    room: Room
    page: str

    async def serve(self) -> None:
        viewer, room = self.viewer, self.room
        viewer.send(Reply("welcome", {"empty": not room.status.opened, "shelf": self.tab.presented}))
        if not viewer.controls:
            self.tab.send_framing(viewer)
        self.tab.polling.welcome(viewer)
        room.join(viewer)
        sending = asyncio.create_task(viewer.send_forever())
        try:
            while True:
                message = await _receive(self.socket)
                try:
                    self._handle(message)
                except InputError as error:
                    viewer.send(notice(error.message, error=True))
                if await viewer.throttle(len(message)) and sending.done():
                    return  # it has gone, and what it left in the buffers could take minutes to read
        finally:
            room.leave(viewer)
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)

    def _handle(self, message: str | bytes) -> None:
        viewer = self.viewer
        if message == _ACK:  # nearly every message, so it is not parsed
            viewer.acknowledge()
            return
        match parse(message, limits.MESSAGE_BYTES if viewer.controls else limits.FOLLOWER_MESSAGE_BYTES):
            case Ack():
                viewer.acknowledge()
            case Ping():
                viewer.send(Reply("pong", None))
            case Hello():
                raise InputError(SAY_HELLO())
            case command if not viewer.controls and not isinstance(command, FollowerCommand | Vote):
                raise InputError(FOLLOWER())
            case _ if not viewer.command_limit.spend(1):
                raise InputError(TOO_FAST(limit=viewer.command_limit.rate))
            case Present(on=on, lesson=lesson, full_screen=panel):
                self.tab.present(self.page if on else None, lesson, panel)
            case command if isinstance(command, PollCommand):
                self.tab.polling.handle(viewer, command)
            case command:
                self.rooms.admit(command)
                self.room.submit(viewer, command)


async def _receive(socket: WebSocket) -> str | bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = event.get("text") or event.get("bytes") or ""
    return content

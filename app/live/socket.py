"""The WebSocket route: a page says hello, joins its room, and then sends commands and credits."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from app.live.commands import Credit, Hello, parse
from app.live.room import Room
from app.live.viewer import Viewer
from app.live.wire import packet
from solvers import limits
from solvers.text import InputError, Text

SAY_HELLO = Text("A connection starts with “hello”, once.", "连接必须以“hello”开始，且只能一次。")
FOLLOWER = Text("Only the presenter controls this run.", "只有演示者可以控制这次运行。")
TOO_FAST = Text(
    "More than {limit} commands a second; some were dropped.", "每秒命令超过 {limit} 条，部分已被丢弃。"
)

_HELLO_SECONDS = 10
router = APIRouter()


@router.websocket("/rooms/{name}/socket")
async def room_socket(socket: WebSocket, name: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            hello = parse(await asyncio.wait_for(_receive(socket), _HELLO_SECONDS))
            if not isinstance(hello, Hello):
                raise InputError(SAY_HELLO())
            room = socket.app.state.rooms.admit(name, hello.key)
        except InputError as error:
            await socket.send_bytes(packet("refused", error.message))
            await socket.close()
            return
        await _attend(socket, room, Viewer(socket, controls=bool(hello.key)))


async def _attend(socket: WebSocket, room: Room, viewer: Viewer) -> None:
    viewer.tell("welcome", {"empty": room.stage is None})
    room.join(viewer)
    sending = asyncio.create_task(viewer.send_forever(room.bytes_per_second))
    try:
        while True:
            message = await _receive(socket)
            try:
                _handle(message, room, viewer)
            except InputError as error:
                viewer.notify(error.message, error=True)
    finally:
        room.leave(viewer)
        sending.cancel()
        await asyncio.gather(sending, return_exceptions=True)


def _handle(message: str | bytes, room: Room, viewer: Viewer) -> None:
    if not viewer.within_rate():
        viewer.credit()  # it may have been one, and without it the page would stand still for good
        raise InputError(TOO_FAST(limit=limits.MESSAGES_PER_SECOND))
    match parse(message):
        case Credit():
            viewer.credit()
        case Hello():
            raise InputError(SAY_HELLO())
        case command if viewer.controls:
            room.submit(viewer, command)
        case _:
            raise InputError(FOLLOWER())


async def _receive(socket: WebSocket) -> str | bytes:
    event = await socket.receive()
    if event["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = event.get("text") or event.get("bytes") or ""
    return content

"""Running the app under uvicorn."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn

from app.cli.compiling_ahead import compile_ahead
from app.cli.streams import OutputLost
from app.cli.terminal import show
from app.routes.joining import class_addresses
from app.server import create_app
from app.settings import ServerSettings
from solvers import limits
from solvers.runtime.workers import WorkerPool
from solvers.text import Text

RUNNING = Text("Tourscape is at {url} (Ctrl-C stops it).", "Tourscape 已启动：{url} （按 Ctrl-C 停止）。")
FOR_THE_CLASS = Text("Other computers reach it at {url}", "其他设备可以访问：{url}")

_CLOSING_SECONDS = 1  # for sockets to say goodbye
_EXIT_SECONDS = 2
_FIRST_PAGE_SECONDS = 4  # before compiling competes with it
_SWITCH_SECONDS = 0.001
_LOOPBACK_FOR_WILDCARD = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def main_loop(self) -> None:
        with suppress(OutputLost):  # which is reported once the server has shut down
            self._on_ready()
            await super().main_loop()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        # A thread that is compiling cannot be stopped, and Python would wait for it.
        _in_background(_EXIT_SECONDS, lambda: os._exit(0))


def host_app(settings: ServerSettings, listener: socket.socket, open_browser: bool) -> None:
    compiler = WorkerPool(1, background=True)

    def announce() -> None:
        url = _local_url(settings)
        show(RUNNING(url=url))
        for address in class_addresses(settings):
            show(FOR_THE_CLASS(url=address))
        if open_browser:
            _in_background(0, lambda: webbrowser.open(url))  # some browsers return only when closed
        _in_background(_FIRST_PAGE_SECONDS, lambda: compile_ahead(compiler))

    config = uvicorn.Config(
        create_app(settings),
        log_level="warning",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would compress every frame once for each viewer
        timeout_graceful_shutdown=_CLOSING_SECONDS,
    )
    # The loop gives up the GIL at every send, and by default waits 5 ms for a busy room to give it back.
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(KeyboardInterrupt), compiler:
        _Server(config, announce).run([listener])


def _local_url(settings: ServerSettings) -> str:
    host = _LOOPBACK_FOR_WILDCARD.get(settings.host, settings.host)
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.port}/"


def _in_background(delay: float, job: Callable[[], object]) -> None:
    timer = threading.Timer(delay, job)
    timer.daemon = True
    timer.start()

"""`tourscape serve`"""

import os
import re
import socket
from pathlib import Path
from typing import Annotated

from app.cli.options import option
from solvers.own.words import NOT_A_FOLDER
from solvers.text import InputError, Text

HELP = Text("Start the app.", "启动应用。")
NOT_A_PORT = Text(
    "--port must be from 0 to 65535, not {port}.", "--port 必须在 0 到 65535 之间，而不是 {port}。"
)
NOT_A_URL = Text(
    "--public-url must look like https://example.edu/tourscape/, not “{url}”.",
    "--public-url 应形如 https://example.edu/tourscape/，而不是“{url}”。",
)
CANNOT_LISTEN = Text(
    "Cannot use {host}, port {port}: {reason}. Choose another: tourscape serve --port P --host H",
    "无法在 {host} 的端口 {port} 上监听：{reason}。请另选一个：tourscape serve --port P --host H",
)

Host = Annotated[
    str,
    option(
        "--host",
        "H",
        "The address to listen on. 0.0.0.0 lets other computers in.",
        "监听的地址。0.0.0.0 允许其他电脑访问。",
    ),
]
Port = Annotated[int, option("--port", "P", "0 takes any free port.", "0 表示任选一个空闲端口。")]
NoBrowser = Annotated[bool, option("--no-browser", None, "Do not open the browser.", "不打开浏览器。")]
Scheduler = Annotated[
    str | None,
    option("--scheduler", "ADDRESS", "Run experiments on this Dask cluster.", "在这个 Dask 集群上运行实验。"),
]
PublicUrl = Annotated[
    str | None,
    option("--public-url", "URL", "The address of a reverse proxy in front.", "前置反向代理的地址。"),
]
Lessons = Annotated[
    Path | None, option("--lessons", "FOLDER", "Add the lessons in this folder.", "添加这个文件夹中的课程。")
]
Algorithms = Annotated[
    Path | None,
    option(
        "--algorithms",
        "FOLDER",
        "Offer the algorithms in this folder's .py files.",
        "提供这个文件夹中各 .py 文件里的算法。",
    ),
]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    no_browser: NoBrowser = False,
    public_url: PublicUrl = None,
    scheduler: Scheduler = None,
    lessons: Lessons = None,
    algorithms: Algorithms = None,
) -> None:
    if algorithms and not algorithms.is_dir():
        raise InputError(NOT_A_FOLDER(folder=algorithms))
    with _listening(host, port) as listener:
        from app.cli.hosting import host_app
        from app.lessons.folder import existing
        from app.settings import ServerSettings

        settings = ServerSettings(
            host=host,
            port=listener.getsockname()[1],
            public_url=_root(public_url),
            scheduler=scheduler,
            lessons=lessons and existing(lessons),
            algorithms=algorithms,
            in_container=bool(os.environ.get("TOURSCAPE_CONTAINER")),
        )
        host_app(settings, listener, open_browser=not no_browser)


def _root(url: str | None) -> str | None:
    if url is not None and not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url):
        raise InputError(NOT_A_URL(url=url))
    return url and url.rstrip("/") + "/"


def _listening(host: str, port: int) -> socket.socket:
    """Take the port before the slow imports, so that a busy one is refused at once."""
    if not 0 <= port < 2**16:
        raise InputError(NOT_A_PORT(port=port))
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        reason = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise InputError(CANNOT_LISTEN(host=host, port=port, reason=reason)) from None
    # asyncio turns off Nagle's algorithm, and its 40 ms delays, only on sockets that say they are TCP.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())

"""Keeping other web sites out. CORS does not cover WebSockets, so Host and Origin are checked here."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from app.settings import ServerSettings

_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; base-uri 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old and new modules
}
_MACHINE = socket.gethostname().lower().removesuffix(".local")
_MACHINE_NAMES = (_MACHINE, f"{_MACHINE}.local")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host == "localhost" or (address is not None and address.is_loopback)


def answers_to(host: str, settings: ServerSettings) -> bool:
    """Another site can point its own name at this machine, but it cannot be a bare address."""
    if is_loopback(host) or host in (settings.host.lower(), urlsplit(settings.public_url or "").hostname):
        return True
    return not is_loopback(settings.host) and (_address(host) is not None or host in _MACHINE_NAMES)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class Guard:
    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app = app
        self._settings = settings
        public = urlsplit((settings.public_url or "").lower())
        self._public_origin = f"{public.scheme}://{public.netloc}" if public.netloc else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _RESPONSE_HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if scope["type"] == "lifespan" or not (fault := self._fault(Headers(scope=scope))):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose(code=1008)(scope, receive, send)
        else:
            await PlainTextResponse(fault, status_code=403)(scope, receive, send_with_headers)

    def _fault(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "This server does not answer to that Host name."
        if origin is not None and origin.lower() not in (
            f"http://{host}",
            f"https://{host}",
            self._public_origin,
        ):
            return "Requests from another Origin are refused."
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            return answers_to(urlsplit(f"//{host}").hostname or "", self._settings)
        except ValueError:
            return False

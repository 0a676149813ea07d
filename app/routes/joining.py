"""The address at which a class joins a presentation."""

import ipaddress
import re
from typing import Annotated
from urllib.parse import SplitResult, urlsplit

import ifaddr
import segno
from fastapi import APIRouter, Query, Request

from app.guard import answers_to, is_loopback
from app.settings import ServerSettings
from solvers.text import InputError, Text
from solvers.validation import WRONG_VALUE

NOT_AN_ADDRESS = Text(
    "“{address}” is not an address such as 192.168.1.20 or 192.168.1.20:8000.",
    "“{address}”不是 192.168.1.20 或 192.168.1.20:8000 这样的地址。",
)
NOT_OURS = Text(
    "This server does not answer to “{host}”. Give its IP address, or start it with --public-url.",
    "本服务器不响应“{host}”。请填写它的 IP 地址，或用 --public-url 启动它。",
)

router = APIRouter()
_EVERYWHERE = ("", "0.0.0.0", "::")
_ROOT = r"^https?://[\w.:\[\]-]+/[!-~]*$"
# Linux and macOS give an adapter a short name. Windows gives a description of its driver.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|lx[cd]br|veth|virbr|vmnet|vbox|vnic|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|zerotier|anyconnect|bluetooth",
    re.IGNORECASE,
)


def class_addresses(settings: ServerSettings) -> list[str]:
    """Where other computers find this server, the likeliest first. None if it stays on loopback."""
    return list(_adapters_by_root(settings))


def _adapters_by_root(settings: ServerSettings) -> dict[str, str]:
    if settings.public_url:
        return {settings.public_url: ""}
    if is_loopback(settings.host) or settings.in_container:
        return {}
    hosts = _own_addresses() if settings.host in _EVERYWHERE else [(settings.host, "")]
    return {f"http://{_in_url(host)}:{settings.port}/": adapter for host, adapter in hosts}


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _own_addresses() -> list[tuple[str, str]]:
    """Each with its adapter's name. An address ending in .1 is mostly a network that this computer made."""
    found = [
        (each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (is_loopback(each.ip) or ipaddress.ip_address(each.ip).is_link_local)
    ]
    return sorted(found, key=lambda each: (bool(_VIRTUAL.search(each[1])), each[0].endswith(".1")))


def _chosen_root(address: str, own: SplitResult, settings: ServerSettings) -> str:
    """A host alone takes the port in the presenter's browser, which is the one that a container publishes."""
    whole = "://" in address
    try:
        url = urlsplit(address if whole else f"http://{address}")
        host, port = url.hostname or "", url.port or (None if whole else own.port)
    except ValueError:
        raise InputError(NOT_AN_ADDRESS(address=address)) from None
    root = f"{url.scheme}://{_in_url(host)}{f':{port}' if port else ''}{url.path.rstrip('/')}/"
    if not re.fullmatch(_ROOT, root) or host in _EVERYWHERE:
        raise InputError(NOT_AN_ADDRESS(address=address))
    if not answers_to(host, settings):
        raise InputError(NOT_OURS(host=host))
    return root


@router.get("/api/join")
def join_link(
    request: Request,
    room: Annotated[str, Query(pattern="^[a-z2-7]{8}$")],
    root: Annotated[str, Query(pattern=_ROOT, max_length=300)],
    address: Annotated[str, Query(max_length=300)] = "",
) -> dict[str, object]:
    """`root` is the app's address as the presenter's browser has it, which is right unless it is loopback.

    `address` is one that the presenter picked or typed.
    """
    settings: ServerSettings = request.app.state.settings
    try:
        own = urlsplit(root)
    except ValueError:
        raise InputError(WRONG_VALUE(name="root", value=root)) from None
    choices = _adapters_by_root(settings)
    if not is_loopback(own.hostname or ""):
        choices = {root: ""} | choices
    chosen = _chosen_root(address.strip(), own, settings) if address.strip() else next(iter(choices), root)
    link = f"{chosen}j/{room}"
    return {
        "link": link,
        "code": segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True),
        "local": is_loopback(urlsplit(chosen).hostname or ""),
        "open": not is_loopback(settings.host),
        "root": chosen,
        "choices": choices | {chosen: choices.get(chosen, "")},
    }

"""The address at which a class joins a presentation."""

import ipaddress
from typing import Annotated
from urllib.parse import urlsplit

import ifaddr
import segno
from fastapi import APIRouter, Query, Request

from app.guard import is_loopback
from app.settings import ServerSettings
from solvers.text import InputError
from solvers.validation import WRONG_VALUE

router = APIRouter()
_EVERYWHERE = ("", "0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "utun", "tun")


def class_addresses(settings: ServerSettings) -> list[str]:
    """Where other computers find this server, the likeliest first. None if it stays on loopback."""
    if settings.public_url:
        return [settings.public_url]
    if is_loopback(settings.host):
        return []
    hosts = _own_addresses() if settings.host in _EVERYWHERE else [settings.host]
    return [f"http://{f'[{host}]' if ':' in host else host}:{settings.port}/" for host in hosts]


def _own_addresses() -> list[str]:
    adapters = sorted(ifaddr.get_adapters(), key=lambda each: each.nice_name.lower().startswith(_VIRTUAL))
    found = (
        ipaddress.ip_address(each.ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    )
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


@router.get("/api/join")
def join_link(
    request: Request,
    room: Annotated[str, Query(pattern="^[a-z2-7]{8}$")],
    root: Annotated[str, Query(pattern=r"^https?://[\w.:\[\]-]+/[!-~]*$", max_length=300)],
) -> dict[str, object]:
    """`root` is the app's address as the presenter's browser has it, which is right unless it is loopback."""
    settings: ServerSettings = request.app.state.settings
    try:
        only_here = is_loopback(urlsplit(root).hostname or "")
    except ValueError:
        raise InputError(WRONG_VALUE(name="root", value=root)) from None
    others = class_addresses(settings)
    link = f"{others[0] if only_here and others else root}j/{room}"
    code = segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff", omitsize=True)
    return {"link": link, "code": code, "local": only_here and not others}

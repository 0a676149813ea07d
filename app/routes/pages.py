"""The HTML pages."""

from typing import Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from app.embedding import Framing
from app.live.rooms.tab import new_ticket
from app.templating import Page, filled, page_context
from solvers.text import LANGUAGES, Language

router = APIRouter()


def language_of(request: Request) -> Language:
    """Asked for in the link, chosen earlier, or the browser's own."""
    wishes = (
        request.query_params.get("lang"),
        request.cookies.get("language"),
        request.headers.get("accept-language"),
    )
    return next((known for wish in wishes for known in LANGUAGES if (wish or "").startswith(known)), "en")


def render(request: Request, template: str, framing: Framing | None = None, **context: Any) -> HTMLResponse:
    root = "../" * (request.url.path.count("/") - 1) or "./"
    framing = framing or Framing.asked_by(request.query_params)
    html = filled(template, language_of(request), framing, new_ticket(), root=root, **context)
    return HTMLResponse(html, headers={"Cache-Control": "no-store"})


def live_page(request: Request, page: Page, framing: Framing | None = None) -> HTMLResponse:
    return render(request, f"{page}.html", framing, **page_context(page))


@router.get("/")
def explore(request: Request) -> HTMLResponse:
    return live_page(request, "explore")


@router.get("/network")
def network(request: Request) -> HTMLResponse:
    return live_page(request, "network")


@router.get("/race")
def race(request: Request) -> HTMLResponse:
    return live_page(request, "race")


@router.get("/experiment")
def experiment(request: Request) -> HTMLResponse:
    return live_page(request, "experiment")


@router.get("/j/{room}")
def follow(request: Request, room: str, page: Page | Literal["lessons"] = "explore") -> HTMLResponse:
    framing = Framing.following(room.lower())
    if page == "lessons":
        return render(request, "lessons-followed.html", framing=framing)
    return live_page(request, page, framing)

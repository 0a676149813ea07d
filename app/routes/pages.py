"""The HTML pages."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from fastapi.templating import Jinja2Templates

from app.catalogue import catalogue, page_words
from app.embedding import Framing
from app.live.protocol.commands.playback import FLAT_OUT, SLOWEST
from app.live.rooms.tab import new_ticket
from app.live.stages.comparison.matches import MATCHES
from app.live.stages.describe import solver_menu
from solvers import limits
from solvers.discrete.examples import EXAMPLES
from solvers.problems.editing import no_cities
from solvers.problems.presets import PRESETS
from solvers.problems.samples import THREE_NEURONS
from solvers.roles import Role
from solvers.text import LANGUAGES, Language

Page = Literal["explore", "network", "race", "experiment"]

router = APIRouter()
_templates = Jinja2Templates(Path(__file__).parents[1] / "templates")
_templates.env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
_THUMBNAIL_CITIES = 16


def language_of(request: Request) -> Language:
    """Asked for in the link, chosen earlier, or the browser's own."""
    wishes = (
        request.query_params.get("lang"),
        request.cookies.get("language"),
        request.headers.get("accept-language"),
    )
    return next((known for wish in wishes for known in LANGUAGES if (wish or "").startswith(known)), "en")


def render(
    request: Request,
    template: str,
    boot: dict[str, object] | None = None,
    framing: Framing | None = None,
    **context: Any,
) -> HTMLResponse:
    """`boot` is what the page's scripts start from. Links are relative, so any path prefix works."""
    language = language_of(request)
    words = catalogue(language)
    framing = framing or Framing.asked_by(request.query_params)
    shared = {
        "embedded": framing.embedded,
        "followed": framing.followed,
        "shown": sorted(framing.shown),
        "onlyParameters": framing.only_parameters,
        "words": words,
        "roles": [role.name.lower() for role in Role],
        "ticket": new_ticket(),
        "limits": {
            "file": limits.FILE_BYTES,
            "message": limits.MESSAGE_BYTES,
            "poll": limits.POLL_CHARACTERS,
            "choices": limits.POLL_CHOICES,
        },
    }
    context |= {
        "root": "../" * (request.url.path.count("/") - 1) or "./",
        "language": language,
        "languages": LANGUAGES,
        "old_browser": page_words()["old-browser"],
        "t": words.__getitem__,
        "boot": shared | (boot or {}),
        "speeds": (SLOWEST, FLAT_OUT),
        "presets": _thumbnails(language),
        "framing": framing,
    }
    return _templates.TemplateResponse(request, template, context, headers={"Cache-Control": "no-store"})


@cache
def _thumbnails(language: Language) -> list[dict[str, object]]:
    thumbnails: list[dict[str, object]] = []
    for name, preset in PRESETS.items():
        layout = preset.make(_THUMBNAIL_CITIES, 1).layout
        dots = (layout - (layout.min(axis=0) + layout.max(axis=0)) / 2) / (layout.max() - layout.min())
        thumbnails.append({"name": name, "title": preset.title[language], "dots": dots.round(2).tolist()})
    return thumbnails


def live_page(request: Request, page: Page, framing: Framing | None = None) -> HTMLResponse:
    matches = {name: [each.model_dump() for each in match.contenders] for name, match in MATCHES.items()}
    problem = THREE_NEURONS if page == "network" else no_cities()
    context = {
        "solvers": solver_menu(problem),
        "examples": EXAMPLES,
        "known_matches": MATCHES,
        "limits": limits,
    }
    return render(request, f"{page}.html", {"matches": matches}, framing, **context)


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

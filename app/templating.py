"""Filling the page's templates, for the server and for files alike."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment, FileSystemLoader

from app.catalogue import catalogue, page_words
from app.embedding import Framing
from app.live.protocol.commands.playback import FLAT_OUT, SLOWEST
from app.live.stages.comparison.matches import MATCHES
from app.live.stages.describe import solver_menu
from solvers import limits
from solvers.discrete.examples import EXAMPLES
from solvers.discrete.puzzles import PUZZLES
from solvers.problems.editing import no_cities
from solvers.problems.presets import PRESETS
from solvers.problems.samples import THREE_NEURONS
from solvers.roles import Role
from solvers.text import LANGUAGES, Language

Page = Literal["explore", "network", "race", "experiment"]

TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True)
TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
_THUMBNAIL_CITIES = 16


def filled(template: str, language: Language, framing: Framing, ticket: object = None, **context: Any) -> str:
    """`context` has `root`, the relative path to the site's root, so that any path prefix works."""
    words = catalogue(language)
    boot = {
        "embedded": framing.embedded,
        "followed": framing.followed,
        "recorded": framing.recorded,
        "shown": sorted(framing.shown),
        "onlyParameters": framing.only_parameters,
        "words": words,
        "roles": [role.name.lower() for role in Role],
        "ticket": ticket,
        "limits": {
            "file": limits.FILE_BYTES,
            "message": limits.MESSAGE_BYTES,
            "poll": limits.POLL_CHARACTERS,
            "choices": limits.POLL_CHOICES,
        },
    }
    context |= {
        "language": language,
        "languages": LANGUAGES,
        "old_browser": page_words()["old-browser"],
        "t": words.__getitem__,
        "boot": boot | context.get("boot", {}),
        "speeds": (SLOWEST, FLAT_OUT),
        "presets": _thumbnails(language),
        "framing": framing,
    }
    return TEMPLATES.get_template(template).render(context)


def page_context(page: Page) -> dict[str, Any]:
    """What the menus of a page with a run need."""
    matches = {name: [each.model_dump() for each in match.contenders] for name, match in MATCHES.items()}
    return {
        "boot": {"matches": matches},
        "solvers": solver_menu(THREE_NEURONS if page == "network" else no_cities()),
        "examples": {**EXAMPLES, **PUZZLES},
        "known_matches": MATCHES,
        "puzzles": PUZZLES,
        "limits": limits,
    }


@cache
def _thumbnails(language: Language) -> list[dict[str, object]]:
    thumbnails: list[dict[str, object]] = []
    for name, preset in PRESETS.items():
        layout = preset.make(_THUMBNAIL_CITIES, 1).layout
        dots = (layout - (layout.min(axis=0) + layout.max(axis=0)) / 2) / (layout.max() - layout.min())
        thumbnails.append({"name": name, "title": preset.title[language], "dots": dots.round(2).tolist()})
    return thumbnails

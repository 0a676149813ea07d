"""Which controls a page shows when it is embedded in another, or when it follows a presenter."""

from collections.abc import Mapping
from dataclasses import dataclass

_TRANSPORT = (
    "algorithm",
    "seed",
    "reset",
    "step-back",
    "play",
    "step",
    "unit",
    "next-minimum",
    "finish",
    "speed",
)
_EDITING = ("cities", "draw", "neurons", "parameters", "polish", "lineup", "plan", "ready-made")
_WATCHING = ("count", "mechanism", "landscape", "explanation", "chart", "score", "optimum")
CONTROLS = (*_TRANSPORT, *_EDITING, *_WATCHING)
# Those that only move along a run or show it, and so work without a server.
RECORDED = frozenset(("reset", "step-back", "play", "step", "next-minimum", "finish", "speed", *_WATCHING))
PARAMETER = "parameter:"  # before the name of a single one

# What Share offers to keep in an embedded run, with the key of each one's caption.
CAPTIONS = {name: name for name in _TRANSPORT} | {
    "seed": "new-seed",
    "count": "step-count",
    "cities": "edit-problem",
    "draw": "draw",
    "neurons": "edit-neurons",
    "parameters": "parameters",
    "polish": "polish",
    "mechanism": "how-it-works",
    "landscape": "where-does-it-roll",
    "explanation": "what-is-happening",
    "chart": "figure-chart",
    "score": "how-good",
    "optimum": "optimum-pending",
}


@dataclass(frozen=True)
class Framing:
    embedded: str | None = None  # "lesson" inside a lesson, and otherwise empty, when it is embedded
    followed: str | None = None  # the name of the room
    shown: frozenset[str] = frozenset(CONTROLS)
    only_parameters: tuple[str, ...] = ()
    recorded: bool = False  # the page is a file, and has no server

    @classmethod
    def asked_by(cls, query: Mapping[str, str]) -> "Framing":
        """`?embed&hide=a,b` or `?embed&show=a,b`."""
        if "embed" not in query:
            return cls()
        show, hide = (query[name].split(",") if name in query else None for name in ("show", "hide"))
        single = tuple(name.removeprefix(PARAMETER) for name in show or () if name.startswith(PARAMETER))
        shown = set(CONTROLS if show is None else show) | ({"parameters"} if single else set())
        shown |= {"score"} if shown & {"optimum", "polish"} else set()  # the panel that holds them
        return cls(query["embed"], None, frozenset(shown - set(hide or ())), single)

    @classmethod
    def following(cls, room: str) -> "Framing":
        return cls(followed=room, shown=frozenset(_WATCHING))

    @classmethod
    def replaying(cls) -> "Framing":
        return cls(shown=RECORDED, recorded=True)

    def withheld(self, *controls: str) -> str:
        """The attribute that hides an element, if none of its controls is shown."""
        return "data-withheld" if self.shown.isdisjoint(controls) else ""

    @property
    def in_control(self) -> bool:
        """Whether the page has a room of its own."""
        return not (self.followed or self.recorded)

    @property
    def captions(self) -> dict[str, str]:
        return CAPTIONS

    @property
    def toolbar_withheld(self) -> str:
        return self.withheld(*_TRANSPORT, "count")

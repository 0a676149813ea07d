"""What a page can take away from a run, as text."""

from collections.abc import Callable

from app.live.protocol.commands.run import Export
from solvers import exports, stored
from solvers.problems.cities import Cities
from solvers.runs.drawing import Drawing
from solvers.runs.result import Result
from solvers.runs.solving import result_of
from solvers.runs.timeline import Timeline
from solvers.text import InputError, Text

UNFINISHED = Text(
    "Your tour must visit every city before it can be exported.", "你的回路须访问所有城市后才能导出。"
)


def page_of(result: Result) -> str:
    """The path of the page that shows this kind of problem."""
    return "" if isinstance(result.run.problem, Cities) else "network"


def link_of(result: Result) -> str | None:
    """Relative to the server's root."""
    link = stored.to_link(result)
    return link and page_of(result) + link


def exported(
    timeline: Timeline, recorded: Result | None, drawing: Drawing | None, command: Export
) -> dict[str, object]:
    present = result_of(timeline.playhead).model_copy(update={"drawing": drawing})
    result = recorded if recorded and command.recorded else present
    makers: dict[str, tuple[str, Callable[[], str | None]]] = {
        "link": ("", lambda: link_of(result)),
        "run": (exports.RUN_FILE, lambda: stored.to_file(result)),
        "tour-csv": ("tour.csv", lambda: exports.tour_csv(result)),
        "tour-tsplib": ("best.tour", lambda: exports.tour_tsplib(result)),
        "hand-csv": ("my-tour.csv", lambda: exports.tour_csv(_with_drawn_tour(present))),
        "hand-tsplib": ("my.tour", lambda: exports.tour_tsplib(_with_drawn_tour(present))),
        "trace": (
            "trace.csv",
            lambda: exports.trace_csv(timeline.run.solver, timeline.trace, command.language),
        ),
        "python": ("", lambda: exports.as_python(result)),
        "command": ("", lambda: exports.as_command(result)),
    }
    file, make = makers[command.what]
    return {"what": command.what, "file": file, "text": make()}


def _with_drawn_tour(result: Result) -> Result:
    cities, tour = result.cities, list(result.drawing.order if result.drawing else ())
    if not tour or len(tour) < len(cities):
        raise InputError(UNFINISHED())
    return result.model_copy(update={"tour": tour, "length": cities.length(tour)})

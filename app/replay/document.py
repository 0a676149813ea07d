"""A replay as one HTML file: the live page itself, with a tape in place of its server."""

import math

from app.embedding import Framing
from app.live.protocol.commands.run import Open
from app.replay.inlining import one_file
from app.replay.recorder import FRAMES, Extent, Recorder
from app.replay.tape import tape_of
from app.templating import Page, filled, page_context
from solvers.clock import STEP
from solvers.runs.playhead import Playhead
from solvers.runs.result import Result
from solvers.runs.revisions import is_outdated
from solvers.runs.solving import result_of
from solvers.stored import difference, to_file

_BRIEF_FRAMES = 100


def of_result(result: Result, brief: bool = False) -> str:
    """What `Result.html` returns. If playing does not give the saved tour, that is shown beside it."""
    playhead = Playhead(result.run)
    playhead.advance({STEP: result.steps})
    differs = is_outdated(result.run) or difference(result, result_of(playhead))
    opening = Open(type="open", run=result.run, stored=to_file(result) if differs else "")
    return replay(opening, result.steps, brief=brief)


def replay(opening: Open, last: int | None, seconds: float = math.inf, brief: bool = False) -> str:
    """A run or a race, from its start to its `last` step."""
    extent = Extent(last, seconds, _BRIEF_FRAMES if brief else FRAMES)
    take = Recorder(with_landscapes=not brief).run(opening, extent)
    return document(page_of(opening), Framing.replaying(), tape_of([take]))


def page_of(opening: Open) -> Page:
    if opening.run:
        return "explore" if opening.run.problem.kind == "cities" else "network"
    return "race" if opening.race else "experiment"


def document(page: Page, framing: Framing, tape: bytes) -> str:
    context = page_context(page)
    return one_file(lambda language: filled(f"{page}.html", language, framing, root="", **context), tape)

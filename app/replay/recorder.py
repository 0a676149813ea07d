"""Playing a stage with no room round it, and keeping what it publishes. It knows no solver and no layer."""

import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from time import perf_counter

from app.live.optimum.worker import OptimumSearch
from app.live.protocol.commands import Command
from app.live.protocol.commands.run import Open
from app.live.protocol.topics import Topics
from app.live.protocol.wire import Packets, packet
from app.live.stages.comparison.race import RaceStage
from app.live.stages.curves import curves_body
from app.live.stages.explore.stage import ExploreStage
from app.live.stages.opening import open_stage
from app.live.stages.player import Player, Track
from app.live.stages.stage import Services, Stage
from app.replay.moments import Moments, Rank, advance_by, moments_of
from app.replay.tape import Frame, Take
from solvers import limits
from solvers.bounds import optimum
from solvers.clock import MINIMUM, MOMENT, REST, STEP
from solvers.problems.cities import Cities
from solvers.runs.playhead import Goal, Playhead
from solvers.runs.precompiling import precompile
from solvers.text import InputError, Text

TOO_LONG = Text(
    "This takes too long to record here. Save the run, and give the file to tourscape solve with --html.",
    "这次运行太长，无法在这里录制。请把它保存为文件，再用 tourscape solve 加 --html 处理。",
)

FRAMES = 300
_OPTIMUM_SECONDS = 2
_SLICE_SECONDS, _POLL_SECONDS = 0.02, 0.05
_CURVE_GROWTH = 8  # a trace thins its start as it grows, so it is kept anew whenever it is this much longer
# What only a live page needs, and what is kept once for the whole run.
_NOT_IN_FRAMES = ("problem", "stored", "rounds", "repeat", "hand", "curves", "milestones")


@dataclass(frozen=True)
class Extent:
    """How much of a run to record."""

    last: int | None = None  # the step; without one, the solver's own rule decides
    seconds: float = math.inf  # in which it must get to that step
    frames: int = FRAMES
    plays_on: bool = False  # after the solver's own stop, for as many steps again

    @property
    def deadline(self) -> float:
        return perf_counter() + (limits.REPLAY_SECONDS if self.last is None else self.seconds)


class Recorder:
    """Its takes share their cities, whose optimum is found once."""

    def __init__(self, with_optimum: bool = True, with_landscapes: bool = True) -> None:
        self._with_optimum, self._with_landscapes = with_optimum, with_landscapes
        self._search: OptimumSearch | None = None

    def run(self, opening: Open, extent: Extent, *commands: Command) -> Take:
        """A run or a race, which the reader meets at the step of `opening`."""
        stage = open_stage(None, opening.model_copy(update={"step": 0}), self._services())
        assert isinstance(stage, ExploreStage | RaceStage)
        stage.player.halt()
        if isinstance(stage, RaceStage):
            trace, stops = stage.race.trace, _race_stops(stage, extent)
        else:
            stage.shows_landscapes = self._with_landscapes
            trace, stops = stage.timeline.trace, _run_stops(stage, opening.step, extent)
        topics, frames = Topics(), []
        curves: list[tuple[int, Packets]] = []
        for command in commands:
            stage.publish(topics)  # a choice of view applies to what has been shown
            stage.handle(command)
        for rank, met in stops:
            frames.append(Frame(rank, _place(stage.player, met), _published(stage, topics)))
            step = stage.player.track.count(STEP)
            if not curves or step > _CURVE_GROWTH * curves[-1][0]:
                curves.append((step, packet("curves", curves_body(trace))))
        curves.append((step, packet("curves", curves_body(trace))))
        axis = topics.contents().get("milestones")
        return Take(frames, curves, axis.packets if axis else (), opening.step, stage.player.unit.pace)

    def experiment(self, opening: Open, *commands: Command) -> Take:
        """One frame, once all that the commands have started is done."""
        topics = Topics()
        with ThreadPoolExecutor(1) as executor:
            stage = open_stage(None, opening, self._services(executor))
            try:
                for command in commands:
                    stage.handle(command)
                while (published := _published(stage, topics)) and stage.busy:
                    time.sleep(_POLL_SECONDS)
            finally:
                stage.close()
        return Take([Frame(Rank.ESSENTIAL, {"step": 0}, published)])

    def _services(self, executor: ThreadPoolExecutor | None = None) -> Services:
        return Services(precompile, self._find_optimum, (executor or ThreadPoolExecutor(1), 1))

    def _find_optimum(self, cities: Cities) -> OptimumSearch:
        """Not for cities that were dragged on the way: each of their places would need a search."""
        if self._search is None:
            found = optimum(cities, _OPTIMUM_SECONDS) if self._with_optimum else None
            self._search = OptimumSearch(cities, found, done=True)
        return self._search if self._search.cities == cities else OptimumSearch(cities, done=True)


def _published(stage: Stage, topics: Topics) -> list[Packets]:
    stage.publish(topics)
    return [each.packets[0] for name, each in topics.contents().items() if name not in _NOT_IN_FRAMES]


def _place(player: Player, met: set[int]) -> dict[str, int]:
    marks = {"minimum": MINIMUM, "moment": MOMENT, "rest": REST}
    counts = {"step": player.track.count(STEP), "count": player.track.count(player.unit.counter)}
    return counts | {name: 1 for name, counter in marks.items() if counter in met}


def _advance(track: Track, goal: Goal) -> None:
    while not track.reached(goal):
        track.advance(goal, _SLICE_SECONDS)


def _run_stops(stage: ExploreStage, first: int, extent: Extent) -> Iterator[tuple[Rank, set[int]]]:
    """Stop at each moment that is worth a frame, and say which counters made it one."""
    timeline, deadline = stage.timeline, extent.deadline
    opening = Playhead(timeline.run)
    opening.advance({STEP: first})
    end = opening.copy()
    if extent.last is None:
        advance_by(end, {REST: end.count(REST) + 1}, deadline)
    elif not advance_by(end, {STEP: extent.last}, deadline):
        raise InputError(TOO_LONG())
    if extent.plays_on:
        advance_by(end, {REST: end.count(REST) + 1, STEP: 2 * end.step}, deadline)
    waiting: Moments = moments_of(opening, end, stage.player.unit.counter, extent.frames)
    if extent.last is not None:  # Play and Finish lead to that step, past any stop of the solver's own
        waiting.pop((REST, opening.count(REST) + 1), None)
    while waiting:
        _advance(timeline, dict(sorted(waiting, reverse=True)))  # each counter's lowest count
        met = [(counter, at) for counter, at in waiting if timeline.count(counter) >= at]
        yield min(map(waiting.pop, met), default=Rank.ESSENTIAL), {counter for counter, _ in met}
        if timeline.ended:
            return


def _race_stops(stage: RaceStage, extent: Extent) -> Iterator[tuple[Rank, set[int]]]:
    """Laps grow, so even a long race has few."""
    race, deadline, known = stage.race, extent.deadline, None
    for lap in count(0, max(1, FRAMES // extent.frames)):
        _advance(race, {STEP: lap if extent.last is None else min(lap, extent.last)})
        late = perf_counter() > deadline
        if late and extent.last is not None:
            raise InputError(TOO_LONG())
        over = late or race.ended or race.lap == extent.last
        bests = race.scores
        rank = Rank.KEY if lap % 16 == 0 else Rank.FILL if bests == known else Rank.BEST
        yield Rank.ESSENTIAL if over or not lap else rank, set()
        if over:
            return
        known = bests

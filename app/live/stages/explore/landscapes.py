"""Publishing a run's landscapes: the ground when it changes, and the ball on it with every frame."""

from time import perf_counter

import numpy as np

from app.live.protocol.topics import Same, Topics
from app.live.stages.player import Player
from solvers.landscapes import whole
from solvers.landscapes.valleys import PLACES, Ball, Ground, Valleys, has_valleys
from solvers.landscapes.whole import RecentPath, WholeLandscape
from solvers.runs.timeline import Timeline
from solvers.search.labels import MOVES
from solvers.search.neighbourhoods import Moves

_WORK_PER_PICTURE = 50  # while someone waits for a run, it gets this many times the time of its landscapes
_CONTENDED_WORK_PER_PICTURE = 300  # and while many rooms play, since each of them takes its share
_CROWD_SECONDS = 1.0  # between a crowd's grounds, each of which is larger than a frame
_LONGEST_WAIT_SECONDS = 3.0
_COLUMNS = 600


class LandscapeFeed:
    def __init__(self) -> None:
        self.moves: Moves | None = None  # the user's choice, until the run's own move changes
        self._own_moves: Moves | None = None
        self._run = Same()
        self._valleys: Valleys | None = None
        self._path: RecentPath | None = None
        self._whole: WholeLandscape | None = None
        self._due_at = self._crowd_due_at = 0.0
        self._crowds_ground: Ground | None = None

    def publish(self, topics: Topics, timeline: Timeline, player: Player) -> None:
        started, contended = perf_counter(), topics.contended and player.moving
        if self._run != Same(timeline.run):
            self._follow(timeline)
        elif (player.behind or contended) and started < self._due_at:
            return
        self._publish_valleys(topics, timeline, player.moving)
        self._publish_whole(topics, timeline)
        share = _CONTENDED_WORK_PER_PICTURE if contended else _WORK_PER_PICTURE
        self._due_at = started + min(share * (perf_counter() - started), _LONGEST_WAIT_SECONDS)

    def _follow(self, timeline: Timeline) -> None:
        playhead, self._run = timeline.playhead, Same(timeline.run)
        self._valleys = Valleys() if has_valleys(playhead) else None
        shown = whole.is_small(timeline.run.problem) and not playhead.solver.holds_ring
        self._path = RecentPath() if shown else None

    def _publish_valleys(self, topics: Topics, timeline: Timeline, moving: bool) -> None:
        ground, ball = self._valleys.at(timeline) if self._valleys else (None, None)
        if ground and ball and not np.isfinite([*ground.energies, *ground.span, *ball]).all():
            ground = ball = None  # the network has diverged
        _publish_ground(topics, ground, ball)
        if topics.for_crowd:
            if ground is not self._crowds_ground and (not moving or perf_counter() >= self._crowd_due_at):
                self._crowds_ground, self._crowd_due_at = ground, perf_counter() + _CROWD_SECONDS
            if ground is self._crowds_ground:  # a ball belongs on its own ground
                _publish_ground(topics.for_crowd, ground, ball)

    def _publish_whole(self, topics: Topics, timeline: Timeline) -> None:
        landscape = self._whole = self._landscape(timeline) if self._path else None
        topics.publish_if_new("tours", Same(landscape), lambda: landscape and _tours_body(landscape))
        path = self._path.at(timeline) if self._path else None
        topics.publish_if_new(
            "path", (Same(landscape), path), lambda: landscape and path and _path_body(landscape, *path)
        )

    def _landscape(self, timeline: Timeline) -> WholeLandscape:
        if (own := whole.own_moves(timeline.playhead)) != self._own_moves:
            self.moves, self._own_moves = None, own
        cities, moves, known = timeline.playhead.solver.problem, self.moves or own, self._whole
        return (
            known
            if known and known.cities is cities and known.moves == moves
            else WholeLandscape(cities, moves)
        )


def _publish_ground(topics: Topics, ground: Ground | None, ball: Ball | None) -> None:
    topics.publish_if_new("valleys", Same(ground), lambda: ground and _ground_body(ground))
    topics.publish_if_new("ball", ball, lambda: ball and ball._asdict())


def _ground_body(ground: Ground) -> dict[str, object]:
    return {**vars(ground), "places": PLACES.astype(np.float32)}


def _tours_body(landscape: WholeLandscape) -> dict[str, object]:
    places, lengths = landscape.outline(_COLUMNS)
    minima = landscape.profile.minima
    return {
        "count": len(landscape.lengths),
        "moves": landscape.moves,
        "choices": MOVES.choices,
        "outline": {"places": places.astype(np.float32), "lengths": lengths},
        "minima": {"places": landscape.places[minima], "lengths": landscape.lengths[minima]},
    }


def _path_body(landscape: WholeLandscape, path: list[int], present: int | None) -> dict[str, object]:
    return {"places": landscape.places[path], "lengths": landscape.lengths[path], "held": present is not None}

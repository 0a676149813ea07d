"""All that a page needs for one run's chart: its curves, its ghost, its axis and its zoomed window."""

from time import perf_counter

from app.live.protocol.topics import Same, Topics
from app.live.stages.curves import CurveFeed, curves_body
from app.live.stages.player import FRAME_SECONDS, SLICE_SECONDS, Player
from solvers.runs.excerpt import Excerpt
from solvers.runs.milestones import Milestones
from solvers.runs.timeline import Timeline
from solvers.trace import CAPACITY

_RESEND_SECONDS = 0.4  # an excerpt is sent whole, so only this often while it grows
_AXIS_SECONDS = 1.0  # so is the axis, where bytes or time are short


class ChartFeed:
    def __init__(self) -> None:
        self.pending = False  # there is more of the excerpt to replay or to send
        self._curves = CurveFeed("curves")
        self._excerpt: Excerpt | None = None
        self._excerpt_of: object = None
        self._sent_at = self._axis_sent_at = 0.0

    def publish(self, topics: Topics, timeline: Timeline, player: Player) -> None:
        ghost, unit, milestones = timeline.ghost, player.unit.counter, timeline.milestones
        topics.publish_if_new("ghost", Same(ghost), lambda: ghost and curves_body(ghost))
        self._curves.publish(topics, timeline.trace, player.moving)
        sparing = player.moving and (topics.contended or topics.for_crowd)
        if not sparing or perf_counter() > self._axis_sent_at + _AXIS_SECONDS:
            source, self._axis_sent_at = (
                (Same(milestones), unit, len(milestones.passed.get(unit, ()))),
                perf_counter(),
            )
            topics.publish_if_new("milestones", source, lambda: _axis(milestones, unit))
        self._publish_excerpt(topics, timeline, player)

    def _publish_excerpt(self, topics: Topics, timeline: Timeline, player: Player) -> None:
        wanted, unit = (Same(timeline, timeline.run), player.window), player.unit.counter
        if wanted != self._excerpt_of:
            self._excerpt_of, self._sent_at = wanted, perf_counter()
            self._excerpt = player.window and Excerpt(timeline, *player.window)
            topics.publish_if_new("excerpt", None, lambda: None)
        excerpt, self.pending = self._excerpt, False
        if not excerpt:
            return
        excerpt.advance(SLICE_SECONDS if player.moving else FRAME_SECONDS)
        self.pending = not excerpt.complete
        if (self.pending or player.playing) and perf_counter() < self._sent_at + _RESEND_SECONDS:
            return
        self._sent_at = perf_counter()
        source = (Same(excerpt), excerpt.reached, unit)
        topics.publish_if_new("excerpt", source, lambda: _excerpt_body(excerpt, unit))


def _axis(milestones: Milestones, unit: int) -> list[tuple[int, int]] | None:
    """None where the unit is the step itself."""
    return milestones.passed.get(unit)


def _excerpt_body(excerpt: Excerpt, unit: int) -> dict[str, object]:
    return {
        "first": excerpt.first,
        "last": excerpt.reached,
        "curves": curves_body(excerpt.trace, CAPACITY),
        "milestones": _axis(excerpt.milestones, unit),
    }

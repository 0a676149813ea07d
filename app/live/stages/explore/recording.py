"""A stored run's own result, held beside its replay."""

from app.live.protocol.topics import Same, Topics
from solvers.runs.result import Result
from solvers.runs.revisions import lacks_code, renewed, rule_change
from solvers.runs.run import Run
from solvers.runs.solving import result_of
from solvers.runs.timeline import Timeline
from solvers.stored import difference, to_file
from solvers.text import Message, Text

SET_ASIDE = Text(
    "The saved tour belongs to the earlier cities. Undo shows it again, and Share still offers it.",
    "保存的回路属于之前的城市。撤销后会重新显示，也仍可通过“分享”取得。",
)


class Recording:
    """The page shows the recorded tour until the replay has come to the same, and for good if it does not.

    A run of an earlier rule is not expected to. While the cities are others, the tour is only set aside.
    """

    def __init__(self, opened: Run, result: Result | None = None) -> None:
        """`opened` is the result's run, or what a restored tab had made of it."""
        self._result = result
        self._problem = opened.problem if result is None or result.run.problem == opened.problem else None
        self.run = renewed(opened)
        self._replay = self.run if result and renewed(result.run) == self.run else None
        self._restored = result is not None and opened is not result.run  # a tab keeps only what differs
        self._difference: Message | None = None
        self._unplayable = lacks_code(self.run)  # its explanation says so
        change = (result and rule_change(result.run, result.length)) or rule_change(opened)
        self.outdated = None if self._unplayable else change

    @property
    def kept(self) -> Result | None:
        """The recorded result, if playing does not give it."""
        differs = self.outdated or self._difference or self._restored or self._unplayable
        return self._result if differs else None

    def in_place_of(self, timeline: Timeline) -> Result | None:
        """The recorded result, while the run on view is its own and has no code to be played with."""
        return self._result if self._unplayable and timeline.run is self.run else None

    def fits(self, timeline: Timeline) -> bool:
        return timeline.run.problem is self._problem

    def publish(self, topics: Topics, timeline: Timeline, seeking: bool) -> None:
        arrived = self._arrived(timeline)
        if self._result and not self.kept and (arrived or not self.fits(timeline)):
            self._difference = difference(self._result, result_of(timeline.playhead)) if arrived else None
            self._result = self.kept
        shown, kept = self._result if self.fits(timeline) else None, self.kept
        offer = kept and {"untouched": arrived or (seeking and timeline.run is self._replay)}
        outdated = self.outdated if self.fits(timeline) else None
        topics.publish_if_new("recorded", Same(shown, self._difference), lambda: shown and self._body(shown))
        topics.publish_if_new("outdated", Same(outdated), lambda: outdated)
        topics.publish_if_new("offer", offer, lambda: offer)
        topics.publish_if_new("stored", Same(kept), lambda: kept and to_file(kept))

    def _arrived(self, timeline: Timeline) -> bool:
        if not self._result or timeline.run is not self._replay:
            return False
        return timeline.playhead.step == self._result.steps or timeline.ended

    def _body(self, result: Result) -> dict[str, object]:
        return {
            "tour": result.tour,
            "length": result.length,
            "steps": result.steps,
            "difference": self._difference,
        }

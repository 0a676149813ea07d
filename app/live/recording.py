"""A stored run's own result, held beside its replay."""

from app.live.board import Board, Same
from solvers.result import Result
from solvers.solving import result_of
from solvers.stored import difference
from solvers.text import Message
from solvers.timeline import Timeline


class Recording:
    """The page shows the recorded tour until the replay has come to the same, and for good if it does not."""

    def __init__(self, result: Result | None = None) -> None:
        self._result = result
        self._compared = False
        self._difference: Message | None = None

    def post(self, board: Board, timeline: Timeline) -> None:
        result = self._result
        if result and timeline.run.problem is not result.run.problem:
            result = self._result = None
        if result and not self._compared and timeline.run is result.run:
            if timeline.playhead.step == result.steps or timeline.ended:
                self._compared, self._difference = True, difference(result, result_of(timeline.playhead))
            if self._compared and not self._difference:
                result = self._result = None
        board.post_if_new("recorded", Same(result, self._difference), lambda: result and self._body(result))

    def _body(self, result: Result) -> dict[str, object]:
        return {"tour": result.tour, "length": result.length, "difference": self._difference}

"""The tour that the user draws. The room holds it, so that it outlasts a reload and can be shared."""

import numpy as np

from app.live.protocol.topics import Same, Topics
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.runs.drawing import Drawing


class Hand:
    """While the cities are others the drawing is only set aside, so Undo brings it back."""

    def __init__(self) -> None:
        self._problem: Problem | None = None
        self._drawing = Drawing()
        self._stamp = ""

    def draw(self, problem: Problem, drawing: Drawing, stamp: str = "") -> None:
        drawing.check(len(problem))
        self._problem, self._drawing, self._stamp = problem, drawing, stamp

    def hide(self) -> None:
        """Give the map back to the solver."""
        self._drawing, self._stamp = self._drawing.model_copy(update={"shown": False}), ""

    def drawing_on(self, problem: Problem) -> Drawing | None:
        return self._drawing if problem is self._problem and self._drawing != Drawing() else None

    def tour_of(self, problem: Problem) -> tuple[int, ...] | None:
        """The drawing, once it visits every city."""
        drawing = self.drawing_on(problem)
        return drawing.order if drawing and 0 < len(drawing.order) == len(problem) else None

    def publish(self, topics: Topics, problem: Problem) -> None:
        topics.publish_if_new("hand", Same(problem, self._drawing), lambda: self._body(problem))

    def _body(self, problem: Problem) -> dict[str, object]:
        drawing, tour = self.drawing_on(problem) or Drawing(), self.tour_of(problem)
        return {
            "order": np.array(drawing.order, np.int64),
            "shown": drawing.shown,
            "length": problem.length(tour) if tour and isinstance(problem, Cities) else None,
            "stamp": self._stamp if problem is self._problem else "",
        }

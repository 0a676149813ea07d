"""Undo and redo for changes to the cities. An entry is the whole run, so undoing brings the run back."""

import pickle

from solvers import limits
from solvers.runs.timeline import Timeline


class History:
    def __init__(self) -> None:
        self.past: list[tuple[Timeline, int]] = []
        self.future: list[tuple[Timeline, int]] = []

    def remember(self, shelved: Timeline) -> None:
        self.future.clear()
        self.past.append(_weighed(shelved))
        del self.past[: -limits.UNDO_STEPS]
        while len(self.past) > 1 and sum(size for _, size in self.past) > limits.UNDO_BYTES:
            del self.past[0]

    def travel(self, present: Timeline, back: bool) -> Timeline:
        source, sink = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return present
        sink.append(_weighed(present.shelved()))
        return source.pop()[0]


def _weighed(timeline: Timeline) -> tuple[Timeline, int]:
    curves = int(timeline.trace.sizes.sum()) * timeline.trace.points.itemsize
    return timeline, 2 * timeline.state_bytes + len(pickle.dumps(timeline.run.problem)) + curves

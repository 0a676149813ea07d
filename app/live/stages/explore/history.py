"""Undo and redo. An entry holds the whole run, so undoing brings it back at the step where it stood."""

import pickle
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from app.live.stages.explore.recording import Recording
from solvers import limits
from solvers.runs.timeline import Timeline


@dataclass(frozen=True)
class Version:
    """All that Undo brings back."""

    timeline: Timeline
    recording: Recording
    framing: int = 0  # when this number changes, the page fits its map to the cities again
    choice: int = 0  # the number of the latest choice of a solver, a seed or settings that it reflects
    replaced_by: str = ""  # in the history, the stamp of the change that followed it

    def light_copy(self) -> Self:
        return replace(self, timeline=self.timeline.shelved())

    @cached_property
    def size(self) -> int:
        """In bytes, for a light copy."""
        timeline = self.timeline
        curves = int(timeline.trace.sizes.sum()) * timeline.trace.points.itemsize
        return 2 * timeline.state_bytes + len(pickle.dumps(timeline.run.problem)) + curves


class History:
    def __init__(self) -> None:
        self.past: list[Version] = []
        self.future: list[Version] = []

    @property
    def size(self) -> int:
        return sum(version.size for version in (*self.past, *self.future))

    def remember(self, light_copy: Version, stamp: str = "") -> None:
        """A change with the same stamp as the last one corrects it, and adds no entry."""
        self.future.clear()
        if stamp and self.past and self.past[-1].replaced_by == stamp:
            return
        self.past.append(replace(light_copy, replaced_by=stamp))
        del self.past[: -limits.UNDO_STEPS]
        while len(self.past) > 1 and self.size > limits.UNDO_BYTES:
            del self.past[0]

    def travel(self, present: Version, back: bool) -> Version:
        source, sink = (self.past, self.future) if back else (self.future, self.past)
        if not source:
            return present
        sink.append(present.light_copy())
        return source.pop()

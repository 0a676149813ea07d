"""Several runs abreast. Their steps differ, so they advance by work: distances or weights read.

By the end of lap k each has been allowed 30·1.04^k of it. The laps grow because one solver may need a
thousand times another's work, and both should be worth watching.
"""

import math
from collections.abc import Sequence

from solvers import limits
from solvers.clock import NEVER, REST, ROUND, STEP, WORK, Clock
from solvers.roles import Role
from solvers.runs.playhead import Goal, Status
from solvers.runs.run import Run
from solvers.runs.scoring import Score, measure_of, score_of
from solvers.runs.timeline import Timeline
from solvers.trace import new_trace, record

_FIRST_WORK, _GROWTH = 30, 1.04


def work_by(lap: int) -> int:
    return math.ceil(_FIRST_WORK * _GROWTH**lap) if lap else 0


def lap_of(work: float) -> float:
    return math.log(work / _FIRST_WORK, _GROWTH)


class Race:
    """Its steps and rounds are both laps. Each lane stops by its solver's own rule."""

    def __init__(self, runs: Sequence[Run]) -> None:
        self.lanes = [Timeline(run, budget=limits.TIMELINE_BYTES // len(runs), charted=False) for run in runs]
        self.lap = self.frontier = 0
        self.measure = measure_of(runs[0].problem)
        self.trace = new_trace(len(runs))  # each lane's best, in that measure, by lap
        self._at_line = True  # every lane stands where `lap` ends
        self._record()

    @property
    def ended(self) -> bool:
        return self._at_line and all(lane.status != "running" for lane in self.lanes)

    @property
    def status(self) -> Status:
        return "finished" if self.ended else "running"

    @property
    def scores(self) -> list[Score]:
        return [score_of(lane.playhead) for lane in self.lanes]

    def count(self, counter: int) -> int:
        return {STEP: self.lap, ROUND: self.lap, REST: int(self.ended)}.get(counter, 0)

    def reached(self, goal: Goal) -> bool:
        return self.ended or (
            self._at_line and self.lap >= min(goal.get(STEP, NEVER), goal.get(ROUND, NEVER))
        )

    def advance(self, goal: Goal, seconds: float) -> None:
        if self.reached(goal):
            return
        if self._at_line:
            self.lap, self._at_line = self.lap + 1, False
        line = {WORK: work_by(self.lap), REST: 1}
        for lane in self.lanes:
            if not lane.reached(line):
                lane.advance(line, seconds / len(self.lanes))
        self._at_line = all(lane.reached(line) for lane in self.lanes)
        if self._at_line and self.lap > self.frontier:
            self.frontier = self.lap
            self._record()

    def jump_before(self, counter: int, value: int) -> None:
        self.lap = self.frontier if counter == REST else min(value, self.frontier)
        self._at_line = self.lap == 0
        for lane in self.lanes:
            lane.jump_before(WORK, work_by(self.lap))

    def _record(self) -> None:
        clock = Clock()
        clock.counts[STEP] = self.lap
        for series, score in enumerate(self.scores):
            if (best := self.measure.of(score)) is not None:
                record(self.trace, clock, series, float(best), Role.VALID.value)

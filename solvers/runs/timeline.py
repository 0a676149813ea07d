"""A run that can be rewound: checkpoints plus replay, within a fixed memory budget."""

import copy
import pickle
from bisect import insort
from functools import cached_property
from time import perf_counter
from typing import Self

from solvers import limits
from solvers.clock import NEVER, STEP
from solvers.registry import solver_class
from solvers.runs.milestones import Milestones
from solvers.runs.playhead import Goal, Playhead, Status
from solvers.runs.run import Edit, Run
from solvers.runs.slicing import Slicer
from solvers.trace import NO_TRACE, Trace, new_trace

_FIRST_SPACING = 0.005  # seconds of computing between checkpoints, which is what a seek must replay
_WORK_PER_CHECKPOINT = 50  # in a hurry, computing should take this many times as long as saving
_MOST_CHECKPOINTS = 1024
_UNHURRIED_SECONDS = 0.04  # a goal that is reached within this time is charted in full


class Timeline:
    def __init__(
        self, run: Run, ghost: Trace | None = None, budget: int = limits.TIMELINE_BYTES, charted: bool = True
    ) -> None:
        self.trace = new_trace(len(solver_class(run.solver).series) if charted else 0)
        self.playhead = Playhead(run, self.trace)
        self.milestones = Milestones(unit.counter for unit in solver_class(run.solver).units if charted)
        self.ghost = ghost  # the curves of the run that this one branched from
        self.frontier = 0  # the furthest step reached, and so the end of the curves
        self.budget = budget
        self.checkpoints = [self.playhead.copy()]
        self._slicer = Slicer()
        self._spacing, self._unsaved_seconds = _FIRST_SPACING, 0.0
        self._goal: Goal = {}
        self._seconds_on_goal = self._saving_seconds = 0.0

    @property
    def run(self) -> Run:
        return self.playhead.run

    @property
    def status(self) -> Status:
        return self.playhead.status

    @property
    def ended(self) -> bool:
        return self.playhead.ended

    @cached_property
    def state_bytes(self) -> int:
        return len(pickle.dumps(self.playhead.state))

    def count(self, counter: int) -> int:
        return self.playhead.count(counter)

    def reached(self, goal: Goal) -> bool:
        return self.playhead.reached(goal)

    def advance(self, goal: Goal, seconds: float) -> None:
        """Move toward `goal` for one slice of time."""
        started = perf_counter()
        if goal != self._goal:
            self._goal, self._seconds_on_goal = goal, 0.0
        hurried = self._seconds_on_goal > _UNHURRIED_SECONDS
        self.trace.hurry(hurried)
        try:
            if self.playhead.step < self.frontier:
                known = {**goal, STEP: min(goal.get(STEP, NEVER), self.frontier)}
                self._slicer.advance(self.playhead, known, seconds)
            else:
                self._extend(goal, started + seconds)
        finally:  # a stored edit may be refused on the way
            self.frontier = max(self.frontier, self.playhead.step)
        spent = perf_counter() - started
        self._unsaved_seconds += spent
        self._seconds_on_goal += spent
        affordable = min(_WORK_PER_CHECKPOINT * self._saving_seconds, _UNHURRIED_SECONDS) if hurried else 0.0
        if self._unsaved_seconds >= max(self._spacing, affordable):
            self._save_checkpoint()

    def jump_before(self, counter: int, value: int) -> None:
        """Go to the latest known state from which advancing meets the first step with that count."""

        def leads_there(playhead: Playhead) -> bool:
            return playhead.count(counter) < value + (counter == STEP)

        best = next(filter(leads_there, reversed(self.checkpoints)), self.checkpoints[0])
        if leads_there(self.playhead) and self.playhead.step >= best.step:
            return
        self.playhead, self._unsaved_seconds = _resumed(best, self.run, NO_TRACE), 0.0

    def replay_before(self, step: int) -> Playhead:
        """A second playhead, at the last checkpoint that is not after `step`."""
        earlier = [each for each in self.checkpoints if each.step <= step]
        return _resumed(earlier[-1], self.run, NO_TRACE)

    def copy_at(self, counter: int, value: int) -> Playhead:
        """A playhead of its own, at the first step with that count."""
        twin = copy.copy(self)
        twin.jump_before(counter, value)
        playhead = twin.playhead.copy()
        playhead.advance({counter: value})
        return playhead

    def edit(self, edit: Edit) -> None:
        """Change the run at the present step. What lay ahead becomes the ghost. A refusal changes nothing."""
        run = self.run.changed(edits=(*self.run.edits[: self.playhead.edits_applied], edit))
        branches = self.playhead.step < self.frontier
        trace = self.trace.until(edit.step) if branches else self.trace
        self.playhead = _resumed(self.playhead, run, trace)
        if branches:
            self.ghost, self.trace, self.frontier = self.trace, trace, edit.step
            self.checkpoints = [each for each in self.checkpoints if each.step <= edit.step]
            self.milestones = self.milestones.until(edit.step)

    def fit(self, budget: int) -> None:
        """From now on, keep the checkpoints within so many bytes."""
        self.budget = budget
        room_for = max(2, min(_MOST_CHECKPOINTS, budget // self.state_bytes))
        while len(self.checkpoints) > room_for:
            self.checkpoints, self._spacing = self.checkpoints[::2], 2 * self._spacing

    def shelved(self) -> Self:
        """A light copy to come back to. Its checkpoints grow again as it is replayed."""
        twin = copy.copy(self)
        twin.playhead, twin.trace = self.playhead.copy(), self.trace.until(self.frontier)
        twin.milestones = self.milestones.until(self.frontier)
        twin.checkpoints, twin._spacing = self.checkpoints[:1], _FIRST_SPACING
        return twin

    def _extend(self, goal: Goal, deadline: float) -> None:
        """Take steps that are not on the chart yet."""
        while True:
            seconds = max(0.0, deadline - perf_counter())
            self._slicer.advance(self.playhead, self.milestones.before(goal), seconds, self.trace)
            if not self.milestones.note(self.playhead) or self.reached(goal) or perf_counter() > deadline:
                return

    def _save_checkpoint(self) -> None:
        started = perf_counter()
        insort(self.checkpoints, self.playhead.copy(), key=lambda each: each.step)
        self._unsaved_seconds, self._saving_seconds = 0.0, perf_counter() - started
        self.fit(self.budget)


def _resumed(playhead: Playhead, run: Run, trace: Trace) -> Playhead:
    """A copy that follows `run`, whose edits up to that step are the same, or begin the same."""
    twin = playhead.copy()
    twin.run = run
    twin.apply_due_edits(trace)
    return twin

"""Running a solver to its end."""

import math
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from solvers.clock import REST, STEP
from solvers.own.errors import AlgorithmError
from solvers.problems.cities import Cities
from solvers.runs.playhead import Goal, Playhead
from solvers.runs.precompiling import precompile_for_solving
from solvers.runs.result import Outcome, Result
from solvers.runs.run import Run, Step, check_fit
from solvers.runs.slicing import SLICE_SECONDS, Slicer
from solvers.runtime.pausing import give_way, own_time
from solvers.text import InputError, Text
from solvers.validation import Model

NO_CITIES = Text("There are no cities to visit.", "没有要访问的城市。")

_RESERVE_SECONDS = 0.002  # a slice may overrun its estimate, and must still end within the limit

Progress = Callable[[Playhead, float], None]  # called between slices, with the seconds used


class Budget(Model):
    """Where a run stops. With neither limit, the solver's own rule decides."""

    time_limit: Annotated[float, Field(ge=0)] | None = None
    steps: Step | None = None

    @property
    def goal(self) -> Goal:
        if self.steps is not None:
            return {STEP: self.steps}
        return {REST: 1} if self.time_limit is None else {}


def execute(run: Run, budget: Budget, progress: Progress | None = None) -> Result:
    if budget == Budget() and (seconds := check_fit(run.problem, run.solver).default_time_limit):
        budget = Budget(time_limit=seconds)
    timed = TimedRun(run, _patience_seconds(run) if budget == Budget() else budget.time_limit, progress)
    timed.advance(budget.goal)
    return timed.result()


def _patience_seconds(run: Run) -> float | None:
    """A patience that the user chose is waited out."""
    kind = check_fit(run.problem, run.solver)
    chosen = (
        kind.patience_seconds and run.parameters.get("patience") != kind.defaults(run.problem)["patience"]
    )
    return None if chosen else kind.patience_seconds


class TimedRun:
    """A run against the clock, which starts once the kernels are loaded and stops while it gives way."""

    def __init__(self, run: Run, time_limit: float | None, progress: Progress | None = None) -> None:
        if not len(run.problem):
            raise InputError(NO_CITIES())
        check_fit(run.problem, run.solver)
        precompile_for_solving(run)
        self._started, self._slicer, self._progress = own_time(), Slicer(), progress
        self._deadline = math.inf if time_limit is None else self._started + time_limit - _RESERVE_SECONDS
        self._stopped_by: Outcome = "step-limit"
        self.playhead = Playhead(run)

    def advance(self, goal: Goal) -> None:
        """To the goal, or until the time is up."""
        while not self.playhead.reached(goal) and (left := self._deadline - own_time()) > 0:
            self._slicer.advance(self.playhead, goal, min(SLICE_SECONDS, left / 3))
            if self._progress:
                self._progress(self.playhead, own_time() - self._started)
            give_way()
        self._stopped_by = "step-limit" if self.playhead.reached(goal) else "time-limit"

    def result(self) -> Result:
        raise_failure(self.playhead)
        return result_of(self.playhead, self._stopped_by, own_time() - self._started)


def raise_failure(playhead: Playhead) -> None:
    if playhead.failed and (failure := playhead.solver.fault(playhead.state)):
        raise AlgorithmError(failure)


def result_of(playhead: Playhead, stopped_by: Outcome = "step-limit", seconds: float = 0.0) -> Result:
    status, tour = playhead.status, playhead.best_tour
    fault = playhead.solver.fault(playhead.state)
    return Result(
        run=playhead.run,
        status=stopped_by if status == "running" else status,
        tour=None if tour is None else tour.tolist(),
        length=playhead.best_length,
        neurons=None if isinstance(playhead.run.problem, Cities) else playhead.state.best.ravel().tolist(),
        steps=playhead.step,
        seconds=seconds,
        fault=str(fault) if fault else None,
    )

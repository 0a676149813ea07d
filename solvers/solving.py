"""Running a solver to its end."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from time import perf_counter
from typing import Annotated

from numpy.typing import ArrayLike
from pydantic import Field

from solvers.clock import REST, STEP, WORK
from solvers.playhead import Goal, Playhead
from solvers.problems.cities import Cities
from solvers.problems.samples import sample
from solvers.registry import DEFAULT_SOLVER, solver_class
from solvers.result import Outcome, Result
from solvers.run import Problem, Run, Step, check_fit, new_run
from solvers.slicing import Slicer
from solvers.text import InputError, Text
from solvers.validation import Model

NO_CITIES = Text("There are no cities to visit.", "没有要访问的城市。")

_SLICE_SECONDS = 0.02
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


def solve(
    problem: Problem | ArrayLike,
    solver: str = DEFAULT_SOLVER,
    *,
    seed: int = 0,
    time_limit: float | None = None,
    steps: int | None = None,
    **parameters: object,
) -> Result:
    """Solve cities, given as `Cities` or as rows of coordinates. Other keywords are solver parameters."""
    if not isinstance(problem, Problem):
        problem = Cities.checked({"points": problem})
    budget = Budget.checked({"time_limit": time_limit, "steps": steps})
    return execute(new_run(problem, solver, parameters, seed), budget)


def execute(run: Run, budget: Budget, progress: Progress | None = None) -> Result:
    if not len(run.problem):
        raise InputError(NO_CITIES())
    check_fit(run.problem, run.solver)
    _load_kernels(run.solver, _choices(run))
    started, slicer, goal = perf_counter(), Slicer(), budget.goal
    deadline = math.inf if budget.time_limit is None else started + budget.time_limit - _RESERVE_SECONDS
    playhead = Playhead(run)
    while not playhead.reached(goal) and (left := deadline - perf_counter()) > 0:
        slicer.advance(playhead, goal, min(_SLICE_SECONDS, left / 3))
        if progress:
            progress(playhead, perf_counter() - started)
    seconds = perf_counter() - started
    return result_of(playhead, "step-limit" if playhead.reached(goal) else "time-limit", seconds)


def result_of(playhead: Playhead, stopped_by: Outcome = "step-limit", seconds: float = 0.0) -> Result:
    status, tour = playhead.status, playhead.best_tour
    return Result(
        run=playhead.run,
        status=stopped_by if status == "running" else status,
        tour=None if tour is None else tour.tolist(),
        length=playhead.best_length,
        neurons=None if isinstance(playhead.run.problem, Cities) else playhead.state.best.ravel().tolist(),
        steps=playhead.step,
        seconds=seconds,
    )


def _choices(run: Run) -> tuple[tuple[str, str], ...]:
    """The parameters that may pick another kernel."""
    return tuple((name, value) for name, value in run.parameters.items() if isinstance(value, str))


@cache
def _load_kernels(solver: str, choices: tuple[tuple[str, str], ...]) -> None:
    """Compiling is not solving: a toy run does it before the clock starts."""
    settings: Mapping[str, object] = dict(choices)
    Playhead(new_run(sample(solver_class(solver).problem_kinds[0]), solver, settings)).advance({WORK: 2000})

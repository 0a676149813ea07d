"""A run at one of its steps. The page, the command line and experiments all move forward through this."""

import copy
import math
from collections.abc import Mapping
from time import perf_counter
from typing import Literal, Self, TypeAlias

import numpy as np

from solvers.arrays import Ints
from solvers.clock import CYCLING, DIVERGED, FAILED, NEVER, RUNNING, STEP, set_limits
from solvers.problems.cities import Cities
from solvers.problems.editing import with_city_moved
from solvers.runs.revisions import renewed
from solvers.runs.run import Edit, Run, check_fit, is_trivial, resolve_parameters
from solvers.runs.trivial import OnlyTour
from solvers.runtime.generator import new_generator
from solvers.solver import NO_SUCH_ACTION, AnySolver, State
from solvers.text import InputError
from solvers.trace import NO_TRACE, Trace

Goal: TypeAlias = Mapping[int, int]  # met when any of these counters reaches its value
Status: TypeAlias = Literal["running", "finished", "invalid", "diverged", "cycling"]


class Playhead:
    def __init__(self, run: Run, trace: Trace = NO_TRACE) -> None:
        kind = check_fit(run.problem, run.solver)
        if is_trivial(run.problem):
            kind = OnlyTour
        self.run = run = renewed(run)
        parameters = resolve_parameters(run.problem, run.solver, run.parameters)
        self.solver: AnySolver = kind(run.problem, parameters)
        self.state: State = self.solver.start(new_generator(run.seed), trace)
        self.edits_applied = 0
        self.apply_due_edits(trace)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state = copy.deepcopy(self.state)
        return twin

    def count(self, counter: int) -> int:
        return int(self.state.clock.counts[counter])

    @property
    def step(self) -> int:
        return self.count(STEP)

    @property
    def ended(self) -> bool:
        return bool(self.state.clock.status != RUNNING)

    @property
    def failed(self) -> bool:
        """Whether a user's algorithm has raised an exception or been stopped."""
        return bool(self.state.clock.status == FAILED)

    @property
    def status(self) -> Status:
        """Where the solver's own rule has stopped it: with a result, or "invalid" without one."""
        clock = self.state.clock
        if clock.status in (DIVERGED, CYCLING):
            return "diverged" if clock.status == DIVERGED else "cycling"
        if self.failed:
            return "invalid"
        if not self.ended and clock.rested_at != self.step:
            return "running"
        is_tour = isinstance(self.run.problem, Cities)
        found = self.best_tour is not None if is_tour else self.solver.has_result(self.state)
        return "finished" if found else "invalid"

    @property
    def best_tour(self) -> Ints | None:
        return self.state.best if np.isfinite(self.state.clock.best_length) else None

    @property
    def best_length(self) -> float | None:
        """Measured afresh, which also checks that the tour visits every city once."""
        tour = self.best_tour
        return None if tour is None else self.solver.problem.length(tour)

    @property
    def has_result(self) -> bool:
        """Whether there is a best tour that the solver has worked for."""
        return self.best_tour is not None and self.solver.has_result(self.state)

    def reached(self, goal: Goal) -> bool:
        counts = self.state.clock.counts.tolist()
        return self.ended or any(counts[counter] >= value for counter, value in goal.items())

    def advance(self, goal: Goal, trace: Trace = NO_TRACE, deadline: float = math.inf) -> None:
        """`deadline` ends the wait for a solver in another process. A kernel is not interrupted."""
        while not self.reached(goal):
            set_limits(self.state.clock, {**goal, STEP: min(goal.get(STEP, NEVER), self.next_edit_step)})
            self.solver.advance(self.state, trace)
            self.apply_due_edits(trace)
            if perf_counter() > deadline:
                return

    def apply_due_edits(self, trace: Trace) -> None:
        while self.next_edit_step <= self.step:
            self._apply(self.run.edits[self.edits_applied], trace)
            self.edits_applied += 1

    @property
    def next_edit_step(self) -> int:
        return self.run.edits[self.edits_applied].step if self.edits_applied < len(self.run.edits) else NEVER

    def _apply(self, edit: Edit, trace: Trace) -> None:
        if is_trivial(self.run.problem):
            return
        self.state.clock.status, self.state.clock.rested_at = RUNNING, -1
        if edit.parameters or edit.move:
            previous, problem = self.solver, self.solver.problem
            if edit.move and not previous.follows_cities:
                raise InputError(NO_SUCH_ACTION(name="move"))
            if edit.move:
                problem = with_city_moved(problem, edit.move.city, edit.move.place)
            kept = {name: value for name, value in edit.parameters.items() if not self._restarts(name)}
            parameters = resolve_parameters(problem, self.run.solver, {**dict(previous.parameters), **kept})
            self.solver = type(previous)(problem, parameters)
            self.solver.adapt(self.state, previous, trace)
        if edit.action:
            self.solver.act(self.state, edit.action, trace)

    def _restarts(self, name: str) -> bool:
        """A parameter that only acts at the start must not change under a running state."""
        control = self.solver.parameters_model.controls().get(name)
        return control is not None and control.restarts

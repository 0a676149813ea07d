"""A run that a script steps, rewinds and changes, as the page's buttons and sliders do."""

import math
import operator
from time import perf_counter
from typing import Literal, TypeAlias

from solvers.clock import MINIMUM, REST, ROUND, STEP
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.registry import solver_class
from solvers.runs.playhead import Goal, Playhead, Status
from solvers.runs.reading import present_levels, present_neurons, present_tour
from solvers.runs.result import Result
from solvers.runs.run import Edit, Run, resolve_parameters
from solvers.runs.slicing import SLICE_SECONDS
from solvers.runs.solving import NO_CITIES, raise_failure, result_of
from solvers.runs.timeline import Timeline
from solvers.solver import Neurons
from solvers.text import InputError, Text, quoted

UnitName: TypeAlias = Literal["step", "round", "minimum"]
_COUNTERS = {"step": STEP, "round": ROUND, "minimum": MINIMUM}

NO_SUCH_UNIT = Text(
    "This solver has no unit {unit}. It has: {units}.", "该算法没有步长单位 {unit}。可用的单位有：{units}。"
)
NEGATIVE = Text("A number of steps cannot be negative.", "步数不能为负。")
ONLY_AT_START = Text(
    "“{name}” acts only at the start of a run. Start a new run to change it.",
    "“{name}”只在运行开始时起作用。要修改它，请开始一次新的运行。",
)


class Stepper:
    """A run at one of its steps. What it hands out is a copy, which later steps leave alone."""

    def __init__(self, run: Run) -> None:
        if not len(run.problem):
            raise InputError(NO_CITIES())
        self._timeline = Timeline(run, charted=False)

    def step(self, count: int = 1, unit: UnitName = "step") -> None:
        """Go forward by so many units, or until the run ends."""
        counter = self._counter(unit)
        self._advance({counter: self._playhead.count(counter) + _checked(count)})

    def back(self, count: int = 1, unit: UnitName = "step") -> None:
        """Go back by so many units, or to the start. From the middle of a unit, its start is one back."""
        counter = self._counter(unit)
        if _checked(count) and self.steps:
            self._seek(STEP, self.steps - 1)
            self._seek(counter, max(0, self._playhead.count(counter) - count + 1))

    def go_to(self, step: int) -> None:
        self._seek(STEP, _checked(step))

    def finish(self) -> None:
        """Go on until the solver's own rule next stops it."""
        seconds = self._playhead.solver.default_time_limit or math.inf
        self._advance({REST: self._playhead.count(REST) + 1}, perf_counter() + seconds)

    def set(self, **parameters: object) -> None:
        """Change parameters from this step on. Changes that were made at later steps are forgotten."""
        solver, settings = self._timeline.run.solver, {**self.parameters, **parameters}
        resolved = resolve_parameters(self._playhead.solver.problem, solver, settings)
        changes = {name: value for name, value in resolved if value != self.parameters[name]}
        for name in changes:
            if resolved.controls()[name].restarts:
                raise InputError(ONLY_AT_START(name=name))
        if changes:
            self._timeline.edit(Edit(step=self.steps, parameters=changes))

    def result(self) -> Result:
        """The run so far, with its changes: to show, save or plot."""
        return result_of(self._playhead)

    @property
    def steps(self) -> int:
        return self._playhead.step

    @property
    def status(self) -> Status:
        return self._playhead.status

    @property
    def parameters(self) -> Settings:
        return self._playhead.solver.parameters.model_dump()  # type: ignore[no-any-return]

    @property
    def neurons(self) -> "Neurons | list[int] | None":
        return present_neurons(self._playhead)

    @property
    def tour(self) -> list[int] | None:
        """The tour that the state holds now, which need not be the best so far."""
        tour = present_tour(self._playhead) if isinstance(self._timeline.run.problem, Cities) else None
        return None if tour is None else tour.tolist()

    @property
    def length(self) -> float | None:
        tour = self.tour
        return None if tour is None else self._playhead.solver.problem.length(tour)

    @property
    def values(self) -> dict[str, float]:
        """Each curve's value at this step, if it has one."""
        return present_levels(self._playhead)

    @property
    def energy(self) -> float | None:
        return self.values.get("energy")

    @property
    def sentence(self) -> str:
        """What the page says of this step, in English."""
        return str(self._playhead.solver.observe(self._playhead.state, None).sentence)

    def __repr__(self) -> str:
        return f"Stepper({self._timeline.run.solver}, step {self.steps:,}: {self.sentence})"

    @property
    def _playhead(self) -> Playhead:
        return self._timeline.playhead

    def _counter(self, unit: str) -> int:
        """Only one that the solver counts, since waiting for another might never end."""
        counted = {STEP, *(each.counter for each in solver_class(self._timeline.run.solver).units)}
        units = [name for name, counter in _COUNTERS.items() if counter in counted]
        if unit not in units:
            raise InputError(NO_SUCH_UNIT(unit=quoted(unit), units=", ".join(units)))
        return _COUNTERS[unit]

    def _seek(self, counter: int, value: int) -> None:
        self._timeline.jump_before(counter, value)
        self._advance({counter: value})

    def _advance(self, goal: Goal, deadline: float = math.inf) -> None:
        while not self._timeline.reached(goal) and perf_counter() < deadline:
            self._timeline.advance(goal, SLICE_SECONDS)
        raise_failure(self._playhead)


def _checked(count: int) -> int:
    if operator.index(count) < 0:
        raise InputError(NEGATIVE())
    return count

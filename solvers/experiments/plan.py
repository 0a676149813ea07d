"""What an experiment is to run. A plan that validates has nothing left to refuse."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Annotated, Self

from pydantic import Field, model_validator

from solvers import limits
from solvers.parameters import Settings, Value
from solvers.problems import presets
from solvers.problems.binary.base import Formulated
from solvers.problems.cities import Cities, Name
from solvers.runs.run import Run, Seed, SolverName, check_fit, new_run
from solvers.runs.scoring import Comparable, Measure, TaggedComparable, measure_of
from solvers.runs.solving import NO_CITIES, Budget
from solvers.text import InputError, Text
from solvers.validation import Model

ONE_SOURCE = Text(
    "An experiment needs either cities or a number of fresh cities, and not both.",
    "实验需要给定城市，或给定随机城市的数量，二者只能选其一。",
)
ONLY_FOR_TOURS = Text(
    "Learning steps are counted only for cities. Limit the time or the steps instead.",
    "只有城市问题才统计学习次数。请改为限定时间或步数。",
)
NO_CONTENDER = Text("An experiment needs at least one solver.", "实验至少需要一个算法。")
NO_VALUES = Text("The sweep over “{name}” has no values.", "“{name}”的扫描没有取值。")
SWEPT_TWICE = Text("“{name}” is swept twice.", "“{name}”被扫描了两次。")
TOO_MANY_CELLS = Text(
    "A sweep has at most {limit} cells, counting each solver's, and this has {count}.",
    "扫描最多 {limit} 格（各算法分别计数），而现在有 {count} 格。",
)
TOO_MANY_RUNS = Text(
    "An experiment of this size can keep {limit} runs in all, and this asks for {count}.",
    "这种规模的实验总共最多保存 {limit} 次运行，而现在要求 {count} 次。",
)
LAST_SEED = Text("The last run's seed would be above {limit}.", "最后一次运行的种子将超过 {limit}。")
SWEEP_OVERRULED = Text(
    "“{name}” says when a run stops, so sweeping it changes nothing under a limit on time, steps or "
    "learning steps. Remove the limit.",
    "“{name}”决定运行何时停止；限定了时间、步数或学习次数后，扫描它不会有任何区别。请去掉该限制。",
)

_LEARNING_STEPS = "learning_steps"  # a solver's parameter of this name is the same count as the plan's
# Each of these solvers has a parameter that does nothing but say when it rests.
_STOPPING = {
    "hopfield-abd": _LEARNING_STEPS,
    "hopfield-learning": "patience",
    "iterated": "effort",
    "binary-learning": "patience",
    "queens": "patience",
}
LearningSteps = Annotated[int, Field(ge=0, le=limits.LEARNING_STEPS)]


class Contender(Model):
    solver: SolverName
    settings: Settings = Field(default_factory=dict)


class Axis(Model):
    parameter: Name
    values: Annotated[tuple[Value, ...], Field(max_length=limits.EXPERIMENT_CELLS)]


@dataclass(frozen=True)
class Group:
    """One contender in one cell of the sweep. Values are as the solver's parameter model reads them."""

    contender: int
    settings: Settings  # its own, and any that tell it from another with its solver; not the swept ones
    cell: tuple[Value, ...]
    first_run: Run


class Plan(Model):
    """Run `index` belongs to group `index // runs`. Groups go by contender, then by each axis in turn."""

    problem: TaggedComparable | None = None
    fresh_cities: Annotated[int, Field(ge=1, le=limits.CITIES)] | None = None
    contenders: Annotated[tuple[Contender, ...], Field(max_length=limits.CONTENDERS)]
    runs: Annotated[int, Field(ge=1, le=limits.EXPERIMENT_RUNS)]
    seed: Seed = 0
    budget: Budget = Budget()
    sweep: Annotated[tuple[Axis, ...], Field(max_length=2)] = ()
    learning_steps: LearningSteps | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.problem is None) == (self.fresh_cities is None):
            raise InputError(ONE_SOURCE())
        if not self.city_count:
            raise InputError(NO_CITIES())
        if self.binary is not None and self.learning_steps is not None:
            raise InputError(ONLY_FOR_TOURS())
        if not self.contenders:
            raise InputError(NO_CONTENDER())
        self._check_sweep()
        self._check_size()
        assert self.groups  # making them checks every solver and parameter
        return self

    def _check_sweep(self) -> None:
        for position, axis in enumerate(self.sweep):
            if not axis.values:
                raise InputError(NO_VALUES(name=axis.parameter))
            if position and axis.parameter == self.sweep[0].parameter:
                raise InputError(SWEPT_TWICE(name=axis.parameter))
            stopping = any(_STOPPING.get(each.solver) == axis.parameter for each in self.contenders)
            if stopping and (self.minima or self.budget != Budget()):
                raise InputError(SWEEP_OVERRULED(name=axis.parameter))

    def _check_size(self) -> None:
        if (cells := self.total // self.runs) > limits.EXPERIMENT_CELLS:
            raise InputError(TOO_MANY_CELLS(limit=limits.EXPERIMENT_CELLS, count=cells))
        most = min(
            limits.EXPERIMENT_RUNS,
            limits.EXPERIMENT_STOPS // self.state_size,
            limits.EXPERIMENT_MINIMA // max(self.minima, 1),
        )
        if self.total > most:
            raise InputError(TOO_MANY_RUNS(limit=f"{most:,}", count=f"{self.total:,}"))
        if self.seed + self.runs - 1 > limits.SEED:
            raise InputError(LAST_SEED(limit=limits.SEED))

    @property
    def city_count(self) -> int:
        return (self.fresh_cities or 0) if self.problem is None else len(self.problem)

    @property
    def binary(self) -> Formulated | None:
        """The problem, unless it is about tours."""
        return self.problem if isinstance(self.problem, Formulated) else None

    @property
    def measure(self) -> Measure:
        return measure_of(self.problem)

    @property
    def state_size(self) -> int:
        """How many numbers hold a run's best tour or neurons."""
        return self.city_count if self.binary is None else len(self.binary.formulation)

    @property
    def instance_count(self) -> int:
        return self.runs if self.problem is None else 1

    @property
    def total(self) -> int:
        return len(self.contenders) * math.prod(len(axis.values) for axis in self.sweep) * self.runs

    @property
    def minima(self) -> int:
        """How many are recorded in each run: one before learning, and one after each learning step."""
        return 0 if self.counted_steps is None else self.counted_steps + 1

    @property
    def counted_steps(self) -> int | None:
        """The learning steps of every run. A sweep over them takes the place of the plan's own number."""
        swept = any(axis.parameter == _LEARNING_STEPS for axis in self.sweep)
        return None if swept else self.learning_steps

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        problem = self.instance(0)
        cells = list(product(*(axis.values for axis in self.sweep)))
        runs = [[self._first_run(problem, each, cell) for cell in cells] for each in self.contenders]
        differing = differences([first for first, *_ in runs])
        return tuple(
            self._group(position, [*contender.settings, *differing[position]], run)
            for position, contender in enumerate(self.contenders)
            for run in runs[position]
        )

    def _first_run(self, problem: Comparable, contender: Contender, cell: tuple[Value, ...]) -> Run:
        check_fit(problem, contender.solver)
        swept = {axis.parameter: value for axis, value in zip(self.sweep, cell, strict=True)}
        run = new_run(problem, contender.solver, contender.settings | swept, self.seed)
        if self.counted_steps is None or _LEARNING_STEPS not in run.parameters:
            return run
        return new_run(problem, run.solver, run.parameters | {_LEARNING_STEPS: self.counted_steps}, self.seed)

    def _group(self, position: int, named: list[str], run: Run) -> Group:
        swept = [axis.parameter for axis in self.sweep]
        own = {name: run.parameters[name] for name in named if name not in swept}
        return Group(position, own, tuple(run.parameters[name] for name in swept), run)

    def instance(self, offset: int) -> Comparable:
        """The problem of each group's run at this offset from its first."""
        return fresh_instance(self.city_count, self.seed + offset) if self.problem is None else self.problem

    def run(self, index: int) -> Run:
        group, offset = divmod(index, self.runs)
        return reseeded(self.groups[group].first_run, self.seed + offset, self.instance(offset))


def differences(runs: Sequence[Run]) -> list[Settings]:
    """For each run, the parameters in which it differs from any other run of the same solver."""
    return [
        {
            name: value
            for name, value in run.parameters.items()
            if any(other.solver == run.solver and other.parameters.get(name) != value for other in runs)
        }
        for run in runs
    ]


def reseeded(run: Run, seed: int, problem: Comparable | None) -> Run:
    return run.model_copy(update={"seed": seed, "problem": problem})


def fresh_instance(count: int, seed: int) -> Cities:
    """From a stream that no run uses, lest a solver's random start repeat the coordinates."""
    return presets.uniform(count, limits.SEED + 1 + seed)

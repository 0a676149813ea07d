"""What an experiment is to run. A plan that validates has nothing left to refuse."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Annotated, Self

from pydantic import Field, model_validator

from solvers import limits
from solvers.parameters import Settings, Value
from solvers.problems import presets
from solvers.problems.cities import Cities, Name
from solvers.runs.run import Run, Seed, check_fit, new_run
from solvers.runs.solving import NO_CITIES, Budget
from solvers.text import InputError, Text
from solvers.validation import Model

ONE_SOURCE = Text(
    "An experiment needs either cities or a number of fresh cities, and not both.",
    "实验需要给定城市，或给定随机城市的数量，二者只能选其一。",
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

LearningSteps = Annotated[int, Field(ge=0, le=limits.LEARNING_STEPS)]


class Contender(Model):
    solver: Name
    settings: Settings = Field(default_factory=dict)


class Axis(Model):
    parameter: Name
    values: Annotated[tuple[Value, ...], Field(max_length=limits.EXPERIMENT_CELLS)]


@dataclass(frozen=True)
class Group:
    """One contender in one cell of the sweep. Values are as the solver's parameter model reads them."""

    contender: int
    settings: Settings  # the contender's own, without the swept ones
    cell: tuple[Value, ...]
    first_run: Run


class Plan(Model):
    """Run `index` belongs to group `index // runs`. Groups go by contender, then by each axis in turn."""

    problem: Cities | None = None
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

    def _check_size(self) -> None:
        if (cells := self.total // self.runs) > limits.EXPERIMENT_CELLS:
            raise InputError(TOO_MANY_CELLS(limit=limits.EXPERIMENT_CELLS, count=cells))
        most = min(
            limits.EXPERIMENT_RUNS,
            limits.EXPERIMENT_STOPS // self.city_count,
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
    def instance_count(self) -> int:
        return self.runs if self.problem is None else 1

    @property
    def total(self) -> int:
        return len(self.contenders) * math.prod(len(axis.values) for axis in self.sweep) * self.runs

    @property
    def minima(self) -> int:
        """How many are recorded in each run: one before learning, and one after each learning step."""
        return 0 if self.learning_steps is None else self.learning_steps + 1

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        cities = self.instance(0)
        cells = list(product(*(axis.values for axis in self.sweep)))
        return tuple(
            self._group(cities, each, cell) for each in range(len(self.contenders)) for cell in cells
        )

    def _group(self, cities: Cities, position: int, cell: tuple[Value, ...]) -> Group:
        contender, swept = self.contenders[position], [axis.parameter for axis in self.sweep]
        check_fit(cities, contender.solver)
        settings = contender.settings | dict(zip(swept, cell, strict=True))
        run = new_run(cities, contender.solver, settings, self.seed)
        own = {name: run.parameters[name] for name in contender.settings if name not in swept}
        return Group(position, own, tuple(run.parameters[name] for name in swept), run)

    def instance(self, offset: int) -> Cities:
        """The cities of each group's run at this offset from its first."""
        return fresh_instance(self.city_count, self.seed + offset) if self.problem is None else self.problem

    def run(self, index: int) -> Run:
        group, offset = divmod(index, self.runs)
        return reseeded(self.groups[group].first_run, self.seed + offset, self.instance(offset))


def reseeded(run: Run, seed: int, cities: Cities | None) -> Run:
    return run.model_copy(update={"seed": seed, "problem": cities})


def fresh_instance(count: int, seed: int) -> Cities:
    """From a stream that no run uses, lest a solver's random start repeat the coordinates."""
    return presets.uniform(count, limits.SEED + 1 + seed)

"""A step's TOML block: what the live page opens, which controls it shows, and what the step claims."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.embedding import CONTROLS, PARAMETER
from app.live.protocol.commands.fields import Word
from app.live.protocol.commands.playback import Speed
from app.live.protocol.lineup import MOST_CONTENDERS
from app.live.stages.examples import example
from solvers import limits
from solvers.clock import MINIMUM, ROUND, STEP, WORK
from solvers.experiments.plan import ONLY_FOR_TOURS
from solvers.limits import LEARNING_STEPS
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.problems.presets import PRESETS
from solvers.registry import DEFAULT_SOLVER
from solvers.runs.result import Result
from solvers.runs.revisions import acting, renewed, retirement, rule_change
from solvers.runs.run import Place, Run, Seed, check_fit, new_run, resolve_parameters
from solvers.runs.scoring import NOT_COMPARABLE, Comparable
from solvers.stored import from_link
from solvers.text import InputError, Message, Text
from solvers.validation import Model

ONE_SOURCE = Text(
    "A step needs exactly one of cities, link and example.", "每一步必须给出 cities、link、example 中的一个。"
)
ONE_PAGE = Text("A step is a race or an experiment, not both.", "一步只能是比赛或实验，不能兼有。")
NO_SUCH_PRESET = Text(
    "There are no cities called “{name}”. Choose from: {names}.", "没有名为“{name}”的城市。可选：{names}。"
)
NO_SUCH_CONTROL = Text(
    "There is no control “{name}”. Choose from: {names}.", "没有控件“{name}”。可选：{names}。"
)
NOT_A_POSITION = Text(
    "“{name}” is no place in a run. Write one like “minimum 1”, “round 20”, “step +1” or “end”.",
    "“{name}”不是运行中的位置。请写成“minimum 1”、“round 20”、“step +1”或“end”这样的形式。",
)
NAME_TAKEN = Text("The name “{name}” is taken.", "名称“{name}”已被占用。")

COUNTERS = {"step": STEP, "round": ROUND, "minimum": MINIMUM, "work": WORK}
END = "end"
POSITION = re.compile(rf"({'|'.join(COUNTERS)}) (\+?)([0-9]{{1,15}})")
LANES = "abcd"

Runs = Annotated[int, Field(ge=1, le=limits.LESSON_RUNS)]
Tab = Annotated[int, Field(ge=1, le=9)]


class ContenderConfig(Model):
    solver: Word
    parameters: Settings = Field(default_factory=dict)


class Variant(Model):
    """The step's run with something changed, to state facts about. Several runs take successive seeds."""

    solver: Word = ""
    parameters: Settings = Field(default_factory=dict)
    seed: Seed | None = None
    until: Word = END
    runs: Runs = 1


Contenders = Annotated[tuple[ContenderConfig, ...], Field(max_length=MOST_CONTENDERS)]


class StepConfig(Model):
    cities: Word | Annotated[tuple[Place, ...], Field(max_length=limits.LESSON_CITIES)] = ""
    count: Annotated[int, Field(ge=1, le=limits.LESSON_CITIES)] = 12
    cities_seed: Seed = 1
    link: str = ""
    example: Word = ""

    solver: Word = ""
    parameters: Settings = Field(default_factory=dict)
    seed: Seed | None = None
    at: Word = ""

    race: Contenders = ()
    experiment: Contenders = ()
    runs: Runs = 100
    learning_steps: Annotated[int, Field(ge=0, le=LEARNING_STEPS)] | None = None

    show: tuple[Word, ...] = ("reset", "play", "step", "finish", "mechanism", "explanation", "chart", "score")
    unit: Literal["step", "round", "minimum"] | None = None
    speed: Speed = 0.0
    chart: Tab = 1
    curve: Tab = 1  # of that chart: the one that facts are about
    panel: Tab = 1

    also: dict[Word, Variant] = Field(default_factory=dict)
    claims: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(map(bool, (self.cities, self.link, self.example))) != 1:
            raise InputError(ONE_SOURCE())
        if self.race and self.experiment:
            raise InputError(ONE_PAGE())
        if self.contenders and not isinstance(self.run.problem, Comparable):
            raise InputError(NOT_COMPARABLE())
        if self.experiment and self.learning_steps is not None and not isinstance(self.run.problem, Cities):
            raise InputError(ONLY_FOR_TOURS())
        for name in self.also.keys() & {"start", END, *LANES}:
            raise InputError(NAME_TAKEN(name=name))
        for variant in self.variants.values():
            if variant.until != END and not POSITION.fullmatch(variant.until):
                raise InputError(NOT_A_POSITION(name=variant.until))
            self.run_of(variant)
        for name in self.show:
            if name.startswith(PARAMETER):
                self._check_parameter(name.removeprefix(PARAMETER))
            elif name not in CONTROLS:
                raise InputError(NO_SUCH_CONTROL(name=name, names=", ".join(CONTROLS)))
        return self

    def _check_parameter(self, name: str) -> None:
        run = self.run
        resolve_parameters(run.problem, run.solver, acting(run.solver, {name: run.parameters.get(name, 0)}))

    @property
    def contenders(self) -> tuple[ContenderConfig, ...]:
        return self.race or self.experiment

    @cached_property
    def shared(self) -> Result | None:
        return from_link(self.link) if self.link else None

    @cached_property
    def run(self) -> Run:
        if self.shared or self.example:
            given = renewed(self.shared.run) if self.shared else example(self.example)
            return _varied(given, Variant(solver=self.solver, parameters=self.parameters, seed=self.seed))
        solver = self.solver or DEFAULT_SOLVER
        return new_run(self._cities(), solver, acting(solver, self.parameters), self.seed or 0)

    @cached_property
    def outdated(self) -> list[Message]:
        """What to say if a solver's rule has changed since the step was written."""
        run, variants = self.run, self.variants.values()
        sliders = [name.removeprefix(PARAMETER) for name in self.show if name.startswith(PARAMETER)]
        written = [(run.solver, dict.fromkeys(sliders, "…") | self.parameters)]
        written += [(each.solver or run.solver, each.parameters) for each in variants]
        remarks = (self.shared and rule_change(self.shared.run, self.shared.length), retirement(written))
        return [remark for remark in remarks if remark]

    def _cities(self) -> Cities:
        if not isinstance(self.cities, str):
            return Cities.checked({"points": self.cities})
        if self.cities not in PRESETS:
            raise InputError(NO_SUCH_PRESET(name=self.cities, names=", ".join(PRESETS)))
        return PRESETS[self.cities].make(self.count, self.cities_seed)

    @cached_property
    def variants(self) -> dict[str, Variant]:
        """Everything that facts can be stated about, by name."""
        if not self.contenders:
            at = self.at or f"step {self.shared.steps if self.shared else 0}"
            return {"start": Variant(until=at.replace("+", "")), END: Variant(), **self.also}
        counted = self.experiment and self.learning_steps is not None
        until = f"minimum {(self.learning_steps or 0) + 1}" if counted else END
        runs = self.runs if self.experiment else 1
        lanes = [Variant(**dict(each), until=until, runs=runs) for each in self.contenders]
        return {**dict(zip(LANES, lanes, strict=False)), **self.also}

    def run_of(self, variant: Variant) -> Run:
        run = _varied(self.run, variant)
        check_fit(run.problem, run.solver)
        return run


def _varied(run: Run, variant: Variant) -> Run:
    """Naming a solver starts from its defaults; otherwise the run's parameters and edits stay."""
    seed = run.seed if variant.seed is None else variant.seed
    settings = acting(variant.solver or run.solver, variant.parameters)
    if variant.solver:
        return new_run(run.problem, variant.solver, settings, seed)
    return new_run(run.problem, run.solver, run.parameters | settings, seed).changed(edits=run.edits)

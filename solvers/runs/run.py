"""A run is a value: a problem, a solver, every parameter, a seed, and the edits made on the way."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, WrapValidator, model_validator

from solvers import limits
from solvers.own.name import OwnName
from solvers.own.program import FIRST_REVISION
from solvers.parameters import Parameters, Settings
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem, TaggedProblem
from solvers.registry import SOLVERS, served, solver_class
from solvers.solver import Action, AnySolver
from solvers.text import InputError, Text
from solvers.validation import Model

Seed = Annotated[int, Field(ge=0, le=limits.SEED)]
Step = Annotated[int, Field(ge=0, le=limits.STEPS)]
SolverName = Annotated[
    str,
    Field(max_length=limits.NAME_CHARACTERS),
    WrapValidator(lambda name, as_text: name if isinstance(name, OwnName) else as_text(name)),
]
Place = Annotated[tuple[float, ...], Field(min_length=2, max_length=3)]

TOO_LARGE = Text(
    "“{solver}” takes at most {limit} cities, and there are {count}. These would fit: {others}.",
    "“{solver}”最多处理 {limit} 个城市，而现在有 {count} 个。可以改用：{others}。",
)
WRONG_PROBLEM = Text(
    "“{solver}” does not solve this kind of problem. These do: {others}.",
    "“{solver}”不能求解这类问题。可以改用：{others}。",
)
NO_SUCH_PARAMETER = Text(
    "“{solver}” has no parameter “{name}”. It has: {names}.",
    "“{solver}”没有参数“{name}”。它的参数有：{names}。",
)
RETIRED_PARAMETER = Text(
    "The parameter “{name}” is gone, since the rule of “{solver}” has changed. Leave it out.",
    "“{solver}”的规则已经改变，参数“{name}”已取消。请去掉它。",
)
EDITS_OUT_OF_ORDER = Text(
    "A run's edits must be in the order of their steps.", "运行中的修改必须按步数排列。"
)
TOO_MANY_EDITS = Text(
    "A run of this size keeps {limit} edits at most. Reset it to make more.",
    "这种规模的运行最多保存 {limit} 次修改。重置后可以继续修改。",
)
CROWDED_STEP = Text(
    "One step takes {limit} edits at most. Take a step to make more.",
    "同一步最多修改 {limit} 次。前进一步后可以继续修改。",
)


class CityMove(Model):
    city: Annotated[int, Field(ge=0, le=limits.CITIES)]
    place: Place


class Edit(Model):
    """A change made on arriving at `step`."""

    step: Step
    parameters: Settings = Field(default_factory=dict)
    move: CityMove | None = None
    action: Action | None = None


class Run(Model):
    format: Literal[1] = 1
    problem: TaggedProblem
    solver: SolverName
    revision: int
    parameters: Settings
    seed: Seed
    edits: Annotated[tuple[Edit, ...], Field(max_length=limits.EDITS)] = ()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if any(earlier.step > later.step for earlier, later in pairwise(self.edits)):
            raise InputError(EDITS_OUT_OF_ORDER())
        if len(self.edits) * len(self.problem) > limits.EDITED_CITIES:
            raise InputError(TOO_MANY_EDITS(limit=limits.EDITED_CITIES // len(self.problem)))
        if max(Counter(edit.step for edit in self.edits).values(), default=0) > limits.EDITS_AT_ONE_STEP:
            raise InputError(CROWDED_STEP(limit=limits.EDITS_AT_ONE_STEP))
        return self

    def model_post_init(self, context: object) -> None:
        """A stored run of a user's algorithm gets the served one of that name, or else a stand-in."""
        if self.revision >= FIRST_REVISION and not isinstance(self.solver, OwnName):
            from solvers.own.algorithm import absent

            vars(self)["solver"] = served.get(self.solver) or absent(
                self.solver, self.revision, self.parameters
            )

    def changed(self, **fields: object) -> Self:
        return self.checked({**dict(self), **fields})


def new_run(problem: Problem, solver: str, settings: Mapping[str, object] = {}, seed: int = 0) -> Run:
    """A run with every parameter resolved: `settings` over the solver's defaults for this problem."""
    parameters = resolve_parameters(problem, solver, settings).model_dump()
    revision = solver_class(solver).revision
    return Run.checked(
        {"problem": problem, "solver": solver, "revision": revision, "parameters": parameters, "seed": seed}
    )


def resolve_parameters(problem: Problem, solver: str, settings: Mapping[str, object]) -> Parameters:
    kind = solver_class(solver)
    known = kind.parameters_model.model_fields
    for name in settings:
        if name in kind.retired_parameters:
            raise InputError(RETIRED_PARAMETER(solver=solver, name=name))
        if name not in known:
            raise InputError(NO_SUCH_PARAMETER(solver=solver, name=name, names=", ".join(known)))
    needs_defaults = len(settings) < len(known) and kind.takes(problem) and not is_trivial(problem)
    return kind.parameters_model.checked({**(kind.defaults(problem) if needs_defaults else {}), **settings})


def is_trivial(problem: Problem) -> bool:
    """Up to three cities have only one tour."""
    return isinstance(problem, Cities) and len(problem) <= 3


def fits(problem: Problem, solver: str) -> bool:
    return solver_class(solver).takes(problem)


def check_fit(problem: Problem, solver: str) -> type[AnySolver]:
    """The solver's class. A refusal comes before anything is allocated, and names those that would do."""
    if (kind := solver_class(solver)).takes(problem):
        return kind
    others = ", ".join(name for name in SOLVERS if fits(problem, name))
    if problem.kind not in kind.problem_kinds:
        raise InputError(WRONG_PROBLEM(solver=solver, others=others))
    raise InputError(TOO_LARGE(solver=solver, limit=kind.max_cities, count=len(problem), others=others))

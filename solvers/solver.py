"""The one interface: a solver is a state and three functions, `start`, `advance` and `observe`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

import numpy as np
from pydantic import Field

from solvers import limits
from solvers.arrays import Floats, Ints
from solvers.clock import Clock
from solvers.parameters import Parameters, Settings
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.roles import Role
from solvers.text import InputError, Message, Text
from solvers.trace import Trace
from solvers.validation import Model
from solvers.view import Focus, Matrix, Ring, View

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Neurons: TypeAlias = "Floats | csr_array[np.float64]"

NO_SUCH_ACTION = Text("This solver cannot “{name}”.", "该算法不支持“{name}”。")


@dataclass(kw_only=True)
class State:
    """All that changes during a run. A deep copy of it is a checkpoint, so keep constants in the solver."""

    rng: np.random.Generator
    best: Ints  # the best valid tour, once the clock's `best_length` is finite; without cities, the neurons
    clock: Clock = field(default_factory=Clock)


class Action(Model):
    """Something that the user does to the state by hand, such as setting a neuron."""

    name: Annotated[str, Field(max_length=40)]
    values: Annotated[tuple[float, ...], Field(max_length=limits.CITIES)] = ()
    label: Annotated[str, Field(max_length=limits.NAME_CHARACTERS)] = ""


@dataclass(frozen=True)
class Unit:
    """A size of step that the user can choose."""

    counter: int  # of the clock
    name: Text
    pace: float  # how many of them a second are comfortable to watch


@dataclass(frozen=True)
class Series:
    label: Text
    role: Role | None = None  # None colours each stretch by the role that it was recorded with
    style: Literal["line", "dots", "stairs", "marks"] = "line"  # marks are ticks along the bottom
    own_scale: bool = False  # such series share a second plot, under the first
    steep_start: bool = True  # its first values may lie off the chart, where they would flatten the rest
    key: str = field(default="", kw_only=True)  # its name in `Result.curves`; by default, the English label


class SeriesList(list[Series]):
    """A solver's series. Declaring one gives the index under which kernels record it."""

    def declare(self, series: Series) -> int:
        self.append(series)
        return len(self) - 1


@dataclass(frozen=True)
class Chart:
    name: Text
    question: Text
    series: Sequence[int]  # indices into the solver's `series`, the leading one first
    legend: Mapping[Role, Text] = field(default_factory=dict)  # for a series coloured by stretch
    extra: Sequence[int] = ()  # those of `series` that the page draws only when more are asked for


ProblemType = TypeVar("ProblemType")
ParametersType = TypeVar("ParametersType", bound=Parameters)
StateType = TypeVar("StateType", bound=State)


class Solver(ABC, Generic[ProblemType, ParametersType, StateType]):
    """An algorithm bound to a problem and parameters. Changing either makes a new one for the same state."""

    title: ClassVar[Text]
    summary: ClassVar[Text | None] = None  # its line in the Algorithm menu
    question: ClassVar[Text]  # the title of the mechanism panel
    parameters_model: ClassVar[type[Parameters]]
    units: ClassVar[Sequence[Unit]]  # the default first
    phases: ClassVar[Sequence[tuple[Text, Role]]]
    series: ClassVar[Sequence[Series]]
    charts: ClassVar[Sequence[Chart]]
    energy_key: ClassVar[str] = "energy"  # of the series that it tries to lower
    holds_ring: ClassVar[bool] = False  # its state is no tour until it is read
    presets: ClassVar[Mapping[Text, Settings]] = {}
    problem_kinds: ClassVar[Sequence[str]] = ("cities",)
    max_cities: ClassVar[int] = limits.CITIES
    follows_cities: ClassVar[bool] = False  # a dragged city is an edit of the run, not a new run
    revision: ClassVar[int] = 1  # raise it when the same seed no longer gives the same run
    retired_parameters: ClassVar[Sequence[str]] = ()  # stored runs may hold these, to no effect
    compiled: ClassVar[bool] = True  # it has kernels, which a run on a sample makes ready
    default_time_limit: ClassVar[float | None] = None  # for one that may never stop by itself
    patience_seconds: ClassVar[float | None] = None  # `solve`'s longest run with the default patience

    def __init__(self, problem: ProblemType, parameters: ParametersType) -> None:
        """Keep this quick: it runs at every move of a slider. A tour solver gets at least four cities."""
        self.problem = problem
        self.parameters = parameters

    @classmethod
    def takes(cls, problem: Problem) -> bool:
        return problem.kind in cls.problem_kinds and len(problem) <= cls.max_cities

    @classmethod
    def defaults(cls, problem: ProblemType) -> Settings:
        """The defaults that depend on the problem's size."""
        return {}

    @abstractmethod
    def start(self, rng: np.random.Generator, trace: Trace) -> StateType:
        """The state at step 0, with its first samples recorded."""

    @abstractmethod
    def advance(self, state: StateType, trace: Trace) -> None:
        """Take base steps while `running(state.clock)`. One that waits for a process may return sooner."""

    @abstractmethod
    def observe(self, state: StateType, focus: Focus | None) -> View:
        """Describe the state without changing it. `focus` may lie outside the solver's matrix."""

    def read_neurons(self, state: StateType) -> "Neurons | None":
        """For the user's script: the matrix that the view shows, or else the points of its ring."""
        layers = self.observe(state, None).layers
        matrices = [layer.values for layer in layers if isinstance(layer, Matrix)]
        return next(iter(matrices + [layer.points for layer in layers if isinstance(layer, Ring)]), None)

    def has_result(self, state: StateType) -> bool:
        """False while `state.best` is only a stand-in for a run cut short, which the page does not score."""
        return True

    def fault(self, state: StateType) -> Message | None:
        """Why the run has failed, or has no tour, where the solver can tell."""
        return None

    @classmethod
    def load(cls) -> None:
        """Get ready before a clock starts, if there are no kernels to compile."""

    def precompile(self) -> None:
        """Call the kernels that Python calls only for larger problems. `self` holds a small sample."""

    def adapt(self, state: StateType, previous: Self, trace: Trace) -> None:
        """Take over a state from a solver with other parameters or cities. A finished run runs again."""

    def act(self, state: StateType, action: Action, trace: Trace) -> None:
        """Apply a user's action, or raise `InputError`. A finished run runs again."""
        raise InputError(NO_SUCH_ACTION(name=action.name))


TourSolver: TypeAlias = Solver[Cities, ParametersType, StateType]
AnySolver: TypeAlias = Solver[Any, Any, Any]

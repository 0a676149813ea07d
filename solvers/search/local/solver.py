"""Local search: move to a shorter neighbour until there is none."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self, TypeAlias, get_args

import numpy as np

from solvers.arrays import AnyRecord, Ints, new_record
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.problems.cities import Cities
from solvers.problems.city_checks import checked_tour
from solvers.roles import Role
from solvers.search import neighbourhoods, starts
from solvers.search.local import narration
from solvers.search.local.dynamics import LENGTH, NONE, SEARCH, Rules, descend, move_on
from solvers.search.moves import moved
from solvers.search.neighbourhoods import KINDS, Moves, neighbourhood_size, nth_move
from solvers.solver import Action, Chart, Series, State, TourSolver, Unit
from solvers.text import InputError, Message, Text
from solvers.trace import Trace, record
from solvers.view import Focus, View

Subset: TypeAlias = Literal["whole", "first", "random"]

NO_SUCH_MOVE = Text("A move is one whole number from 0 to {last}.", "移动的编号应是 0 到 {last} 的一个整数。")
BY_HAND = Text("your own tour", "你画的回路")
POLISHING = Text("polishing {solver}'s tour", "改进 {solver} 的回路")
START = Control(
    Text("Start", "初始回路"),
    Text("The tour that the search begins with.", "搜索从哪条回路开始。"),
    restarts=True,
    choices=starts.CAPTIONS,
)


def given_tour(cities: Cities, action: Action, state: State, trace: Trace) -> Ints:
    """The tour of a "start-tour" action. At step 0, the start that it replaces leaves no mark."""
    tour = starts.from_first_city(checked_tour(action.values, len(cities)))
    if state.clock.counts[STEP] == 0:
        state.clock.best_length, trace.sizes[:] = np.inf, 0
    return tour


def origin_of(start: starts.Start, label: str | None) -> Message:
    """Where a search began. Only a start that the user gave has a label."""
    if label is None:
        return starts.CAPTIONS[start]()
    return BY_HAND() if label in ("hand", "") else POLISHING(solver=label)


class LocalParameters(Parameters):
    moves: Moves = parameter(
        "2-opt",
        Control(
            Text("Moves", "移动方式"),
            Text("Which tours count as neighbours of a tour.", "哪些回路算作一条回路的邻居。"),
            main=True,
            choices=neighbourhoods.CAPTIONS,
        ),
    )
    subset: Subset = parameter(
        "first",
        Control(
            Text("Compare", "比较范围"),
            Text("Which untried neighbours are compared before moving.", "移动之前比较哪些还没试过的邻居。"),
            symbol="S",
            main=True,
            choices={
                "whole": Text("Whole neighbourhood", "整个邻域"),
                "first": Text("First improvement", "首次改进"),
                "random": Text("A random k", "随机 k 个"),
            },
        ),
    )
    start: starts.Start = parameter("random", replace(START, main=True))
    k: int = parameter(
        1,
        Control(
            Text("Random neighbours", "随机邻居数"),
            Text("How many are drawn at a time with “A random k”.", "选择“随机 k 个”时，每次抽取多少个。"),
            symbol="k",
            log=True,
        ),
        between=(1, 1000),
    )


@dataclass(kw_only=True)
class LocalState(State):
    tour: Ints
    search: AnyRecord
    origin: str | None = None  # the label of a start that the user gave


class LocalSearch(TourSolver[LocalParameters, LocalState]):
    title = Text("Local search", "局部搜索")
    question = Text("Which neighbour is shorter?", "哪个邻居更短？")
    parameters_model = LocalParameters
    units = (
        Unit(ROUND, Text("accepted move", "接受的移动"), 1.5),
        Unit(STEP, Text("candidate", "候选"), 4),
        Unit(MINIMUM, Text("minimum", "极小值"), 1),
    )
    phases = narration.PHASES
    series = (Series(Text("Tour length", "回路长度"), Role.STATE, "stairs"),)
    charts = (
        Chart(Text("Length", "长度"), Text("Is the tour getting shorter?", "回路在变短吗？"), [LENGTH]),
    )
    presets: ClassVar[dict[Text, Settings]] = {
        Text("Textbook", "教材"): {"moves": "swap", "subset": "whole", "start": "file"},
        Text("One at random", "每次随机一个"): {"moves": "swap", "subset": "random", "k": 1, "start": "file"},
    }
    max_cities = 10_000  # where 2-opt has 50 million neighbours

    def __init__(self, problem: Cities, parameters: LocalParameters) -> None:
        super().__init__(problem, parameters)
        kind = KINDS.index(parameters.moves)
        size = neighbourhood_size(kind, len(problem))
        subset_size = {"whole": size, "first": 1, "random": parameters.k}[parameters.subset]
        self.rules = Rules(kind, size, get_args(Subset).index(parameters.subset), subset_size)

    def start(self, rng: np.random.Generator, trace: Trace) -> LocalState:
        tour = starts.start_tour(self.problem, self.parameters.start, rng)
        state = LocalState(rng=rng, best=tour.copy(), tour=tour, search=new_record(SEARCH))
        self._stand_on(state, tour, trace)
        return state

    def advance(self, state: LocalState, trace: Trace) -> None:
        space = self.problem.space
        descend(space, self.rules, state.tour, state.best, state.search, state.rng, state.clock, trace)

    def observe(self, state: LocalState, focus: Focus | None) -> View:
        scene = narration.Scene(self.problem, self.rules, state.tour, state.search)
        return scene.view(origin_of(self.parameters.start, state.origin))

    def adapt(self, state: LocalState, previous: Self, trace: Trace) -> None:
        if self.rules != previous.rules or state.search["tried"] == self.rules.size:
            move_on(self.problem.space, previous.rules, state.tour, state.search, state.rng)
            self._stand_on(state, state.tour, trace)

    def act(self, state: LocalState, action: Action, trace: Trace) -> None:
        if action.name == "start-tour":
            self._start_from(state, action, trace)
        elif action.name == narration.TAKE_MOVE:
            self._take_move(state, action, trace)
        else:
            super().act(state, action, trace)

    def _start_from(self, state: LocalState, action: Action, trace: Trace) -> None:
        tour = given_tour(self.problem, action, state, trace)
        state.origin = action.label
        self._stand_on(state, tour, trace)

    def _take_move(self, state: LocalState, action: Action, trace: Trace) -> None:
        """Any row of the table may be taken, uphill too, and instead of one that the search chose."""
        number = action.values[0] if len(action.values) == 1 else NONE
        if number != int(number) or not 0 <= number < self.rules.size:
            raise InputError(NO_SUCH_MOVE(last=self.rules.size - 1))
        move = nth_move(self.rules.kind, len(self.problem), int(number))
        self._stand_on(state, moved(state.tour, move), trace)

    def _stand_on(self, state: LocalState, tour: Ints, trace: Trace) -> None:
        """Make this the present tour, with all its neighbours untried."""
        search, length = state.search, self.problem.length(tour)
        state.tour, search["length"], search["measured"] = tour, length, length
        search["chosen"], search["leader"] = 0, NONE
        move_on(self.problem.space, self.rules, tour, search, state.rng)
        if length < state.clock.best_length:
            state.best, state.clock.best_length = tour.copy(), length
        record(trace, state.clock, LENGTH, length, Role.STATE.value)

"""Simulated annealing: local search that also climbs, ever less often as it cools."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal, Self

import numpy as np

from solvers.arrays import AnyRecord, Ints, new_record
from solvers.clock import ROUND, STEP
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.search import starts
from solvers.search.annealing import dynamics, narration
from solvers.search.annealing.calibration import Terrain, temperature_for
from solvers.search.annealing.dynamics import (
    ACCEPTANCE,
    BEST,
    LENGTH,
    STAGE,
    TEMPERATURE,
    UNTRIED,
    WALK,
    Schedule,
)
from solvers.search.annealing.proposals import NO_PAIRS, Proposer
from solvers.search.annealing.route import Route, new_route
from solvers.search.local.solver import START, LocalParameters, given_tour, origin_of
from solvers.search.moves import moved
from solvers.search.neighbourhoods import KINDS, Moves, neighbourhood_size
from solvers.solver import Action, Chart, Series, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, View

_ACCEPTANCE = Control(
    Text("Starting heat", "初始热度"),
    Text(
        "The share of uphill moves from a good tour that the first temperature would let through.",
        "在初始温度下，从一条较好的回路出发的上坡移动有多大比例会被接受。",
    ),
    symbol="p₀",
    main=True,
    log=True,
)
_COOLING = Control(
    Text("Cooling", "降温幅度"),
    Text(
        "The fraction of the temperature lost after each stage. Slower tends to give shorter tours.",
        "每个阶段之后温度下降的比例。降得越慢，回路往往越短。",
    ),
    symbol="1−α",
    main=True,
    log=True,
)
_CANDIDATES = Control(
    Text("Candidates per city", "每个城市的候选数"),
    Text("Moves tried at each temperature, for each city.", "每个温度下为每个城市尝试的移动次数。"),
    log=True,
)
_PROPOSALS = Control(
    Text("Draw moves from", "候选的来源"),
    Text(
        "Among many cities, nearly every move between far ones is refused.",
        "城市很多时，远处城市之间的移动几乎都会被拒绝。",
    ),
    choices={"any": Text("The whole neighbourhood", "整个邻域"), "near": Text("Near cities", "邻近的城市")},
)
_FEW = 30  # cities: up to here the textbook's plain form does well


class AnnealingParameters(Parameters):
    moves: Moves = parameter("2-opt", LocalParameters.controls()["moves"])
    acceptance: float = parameter(0.2, _ACCEPTANCE, (0.001, 0.95))
    cooling: float = parameter(0.04, _COOLING, (0.001, 0.9))
    candidates: int = parameter(100, _CANDIDATES, (1, 10_000))
    proposals: Literal["any", "near"] = parameter("any", _PROPOSALS)
    start: starts.Start = parameter("random", START)


@dataclass(kw_only=True)
class AnnealingState(State):
    route: Route
    walk: AnyRecord
    origin: str | None = None  # the label of a start that the user gave


class Annealing(TourSolver[AnnealingParameters, AnnealingState]):
    title = Text("Simulated annealing", "模拟退火")
    question = Text("How likely is a move uphill?", "上坡移动的可能性有多大？")
    parameters_model = AnnealingParameters
    units = (
        Unit(STAGE, Text("stage of T", "温度阶段"), 5),
        Unit(ROUND, Text("accepted move", "接受的移动"), 1.5),
        Unit(STEP, Text("candidate", "候选"), 2),
    )
    phases = narration.PHASES
    series = (
        Series(Text("Tour length", "回路长度"), Role.STATE),
        Series(Text("Best", "最优"), Role.VALID, "stairs"),
        Series(narration.TEMPERATURE, Role.HEAT, "stairs"),
        Series(Text("Uphill moves taken, %", "被接受的上坡移动，%"), Role.HEAT),
    )
    charts = (
        Chart(
            Text("Length", "长度"),
            Text("Does climbing lead to shorter tours?", "上坡能带来更短的回路吗？"),
            [LENGTH, BEST],
        ),
        Chart(narration.TEMPERATURE, Text("How cold is it?", "温度降到多低了？"), [TEMPERATURE]),
        Chart(Text("Acceptance", "接受率"), Text("How often does it climb?", "多久上一次坡？"), [ACCEPTANCE]),
    )
    presets: ClassVar[dict[Text, Settings]] = {
        Text("Quenched: cooled too fast", "淬火：降温过快"): {"cooling": 0.5, "candidates": 3},
        Text("Too hot: a random walk", "温度过高：随机游走"): {"acceptance": 0.95, "cooling": 0.01},
    }
    max_cities = 20_000  # a move turns up to half the tour, so time grows faster than the cities

    def __init__(self, problem: Cities, parameters: AnnealingParameters) -> None:
        super().__init__(problem, parameters)
        self.terrain = Terrain(problem)

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        if len(problem) <= _FEW:
            return {}
        candidates = min(200, math.ceil(6000 / math.sqrt(len(problem))))
        return {"moves": "3-opt", "proposals": "near", "candidates": candidates}

    @cached_property
    def proposer(self) -> Proposer:
        kind = KINDS.index(self.parameters.moves)
        pairs = self.terrain.pairs if self.parameters.proposals == "near" else NO_PAIRS
        return Proposer(kind, neighbourhood_size(kind, len(self.problem)), pairs)

    @cached_property
    def schedule(self) -> Schedule:
        first = temperature_for(self.terrain.climbs(self.proposer), self.parameters.acceptance)
        return Schedule(first, self.parameters.cooling, self.parameters.candidates * len(self.problem))

    def start(self, rng: np.random.Generator, trace: Trace) -> AnnealingState:
        tour = starts.start_tour(self.problem, self.parameters.start, rng)
        state = AnnealingState(rng=rng, best=tour, route=new_route(tour), walk=new_record(WALK))
        state.walk["warmth"] = 1.0
        self._stand_on(state, tour, trace)
        return state

    def advance(self, state: AnnealingState, trace: Trace) -> None:
        rules = self.problem.space, self.proposer, self.schedule
        dynamics.wander(*rules, state.route, state.best, state.walk, state.rng, state.clock, trace)

    def observe(self, state: AnnealingState, focus: Focus | None) -> View:
        best, origin = float(state.clock.best_length), origin_of(self.parameters.start, state.origin)
        return narration.view(self.problem, self.schedule, state.route.tour, state.walk, best, origin)

    def adapt(self, state: AnnealingState, previous: Self, trace: Trace) -> None:
        """The last candidate was judged at another temperature, so it is no longer shown."""
        self.terrain, tour = previous.terrain, state.route.tour
        taken = dynamics.is_taken(int(state.walk["verdict"]))
        self._stand_on(state, moved(tour, dynamics.last_move(state.walk)) if taken else tour, trace)

    def act(self, state: AnnealingState, action: Action, trace: Trace) -> None:
        if action.name != "start-tour":
            return super().act(state, action, trace)
        tour = given_tour(self.problem, action, state, trace)
        state.origin = action.label
        return self._stand_on(state, tour, trace)

    def _stand_on(self, state: AnnealingState, tour: Ints, trace: Trace) -> None:
        walk, length = state.walk, self.problem.length(tour)
        state.route, walk["verdict"] = new_route(tour), UNTRIED
        walk["length"] = walk["measured"] = length
        if length < state.clock.best_length:
            state.best, state.clock.best_length = tour.copy(), length
        dynamics.sample(self.schedule, walk, state.clock, trace)

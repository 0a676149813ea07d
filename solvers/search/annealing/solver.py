"""Simulated annealing as a solver."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers.arrays import Ints
from solvers.clock import ROUND, STEP
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.search import labels
from solvers.search.annealing import narration, sampling
from solvers.search.annealing.calibration import Calibration, temperature_for
from solvers.search.annealing.dynamics import UNTRIED, Schedule, Walk, is_taken, last_move
from solvers.search.annealing.parameters import PRESETS, AnnealingParameters, defaults_for
from solvers.search.annealing.proposals import NO_PAIRS, Proposer
from solvers.search.annealing.route import Route, new_route
from solvers.search.moves import moved
from solvers.search.neighbourhoods import KINDS, neighbourhood_size
from solvers.search.neighbours.nearest import is_slow_to_search, precompile_searches
from solvers.search.single_moves import SingleMoveSearch, SingleMoveState
from solvers.search.stepwise import Stepwise
from solvers.solver import Unit
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import View


@dataclass(kw_only=True)
class AnnealingState(SingleMoveState):
    route: Route
    walk: Walk


class Annealing(SingleMoveSearch[AnnealingParameters, AnnealingState]):
    title = Text("Simulated annealing", "模拟退火")
    question = Text("How likely is a move uphill?", "上坡移动的可能性有多大？")
    parameters_model = AnnealingParameters
    energy_key = "length"
    units = (
        Unit(sampling.STAGE, Text("stage of T", "温度阶段"), 5),
        Unit(ROUND, labels.ACCEPTED_MOVE, 1.5),
        Unit(STEP, labels.CANDIDATE, 2),
    )
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS
    presets = PRESETS
    max_cities = 20_000  # a move turns up to half the tour, so time grows faster than the cities

    def __init__(self, problem: Cities, parameters: AnnealingParameters) -> None:
        super().__init__(problem, parameters)
        self.start_kind, self.calibration = parameters.start, Calibration(problem)

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        return defaults_for(len(problem))

    @cached_property
    def proposer(self) -> Proposer:
        kind = KINDS.index(self.parameters.moves)
        pairs = self.calibration.pairs if self.parameters.proposals == "near" else NO_PAIRS
        return Proposer(kind, neighbourhood_size(kind, len(self.problem)), pairs)

    @cached_property
    def schedule(self) -> Schedule:
        first = temperature_for(self.calibration.climbs(self.proposer), self.parameters.acceptance)
        return Schedule(first, self.parameters.cooling, self.parameters.candidates * len(self.problem))

    def precompile(self) -> None:
        precompile_searches(self.problem)

    def adapt(self, state: AnnealingState, previous: Self, trace: Trace) -> None:
        """The last candidate was judged at another temperature, so it is no longer shown."""
        super().adapt(state, previous, trace)
        self.calibration, tour = previous.calibration, state.route.tour
        taken = is_taken(int(state.walk.verdict))
        self._set_tour(state, moved(tour, last_move(state.walk)) if taken else tour, trace)

    def _set_up(self) -> Stepwise[Ints | None]:
        yield from self.calibration.prepare(with_pairs=self.parameters.proposals == "near")
        return (yield from super()._set_up())

    def _is_slow_to_set_up(self) -> bool:
        return is_slow_to_search(self.problem) or super()._is_slow_to_set_up()

    def _new_state(self, rng: np.random.Generator, tour: Ints) -> AnnealingState:
        return AnnealingState(rng=rng, best=tour, route=new_route(tour), walk=Walk())

    def _set_tour(self, state: AnnealingState, tour: Ints, trace: Trace) -> None:
        state.route, state.walk.verdict = new_route(tour), UNTRIED
        state.walk.length = state.walk.measured = self._keep_if_best(state, tour)
        sampling.record_levels(self.schedule, state.walk, state.clock, trace)

    def _search(self, state: AnnealingState, trace: Trace) -> None:
        rules = self.problem.space, self.proposer, self.schedule
        sampling.anneal(*rules, state.route, state.best, state.walk, state.rng, state.clock, trace)

    def _view(self, state: AnnealingState, origin: Message) -> View:
        best = float(state.clock.best_length)
        return narration.view(self.problem, self.schedule, state.route.tour, state.walk, best, origin)

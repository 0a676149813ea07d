"""Iterated Lin–Kernighan search: the solver to use when only the tour matters."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.arrays import Ints
from solvers.clock import ROUND, STEP, running, tick
from solvers.parameters import Control, Parameters, parameter
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.search import iterated_view
from solvers.search.candidates import Candidates
from solvers.search.draft import MOST_EDGES
from solvers.search.iteration import BEST, LENGTH, NEW_BEST, Rules, Search, iterate, new_search
from solvers.search.survey import Survey, strip_tour
from solvers.solver import Chart, Series, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace, record
from solvers.view import Focus, View

GREEDY, NEAR, FIRST_DESCENT, TOLLS, KICKING = range(5)  # the stages of a run
_AT_ONCE_UP_TO = 300  # cities: their greedy tour is there at step 0


class IteratedParameters(Parameters):
    depth: int = parameter(
        30,
        Control(
            Text("Move depth", "移动深度"),
            Text("The most edges that one move may replace.", "一次移动最多替换多少条边。"),
            main=True,
        ),
        between=(3, MOST_EDGES),
    )
    reach: int = parameter(
        50,
        Control(
            Text("Kick reach", "扰动范围"),
            Text(
                "The steps of a random walk between near cities, from one cut of a kick to the next.",
                "扰动的一个切口到下一个切口之间，在邻近城市间随机游走的步数。",
            ),
            main=True,
            log=True,
        ),
        between=(1, 1000),
    )
    temperature: float = parameter(
        0.3,
        Control(
            Text("Temperature", "温度"),
            Text(
                "How much longer a tour may be and still be kept once progress stalls, in average edges.",
                "停滞之后，回路变长多少仍可能被保留，以平均边长为单位。",
            ),
            symbol="T",
            main=True,
        ),
        between=(0, 3),
    )
    effort: float = parameter(
        1.0,
        Control(
            Text("Effort", "投入"),
            Text("Scales the number of kicks before the search rests.", "按比例调整搜索停下之前的扰动次数。"),
            log=True,
        ),
        between=(0.01, 100),
    )


@dataclass(kw_only=True)
class IteratedState(State):
    search: Search
    stage: int
    stage_steps: int = 0


class Iterated(TourSolver[IteratedParameters, IteratedState]):
    title = Text("Iterated Lin–Kernighan", "迭代 Lin–Kernighan")
    question = Text("Which edges changed?", "哪些边变了？")
    parameters_model = IteratedParameters
    units = (Unit(STEP, Text("move", "移动"), 3), Unit(ROUND, Text("kick cycle", "扰动周期"), 2))
    phases = iterated_view.PHASES
    series = (Series(Text("Tour length", "回路长度")), Series(Text("Best", "最优"), Role.VALID, "stairs"))
    charts = (
        Chart(
            Text("Length", "长度"),
            Text("Do the kicks lead to shorter tours?", "扰动带来更短的回路了吗？"),
            [LENGTH, BEST],
            {Role.STATE: Text("improving", "改进"), Role.LIFT: Text("kick", "扰动")},
        ),
    )

    def __init__(self, problem: Cities, parameters: IteratedParameters) -> None:
        super().__init__(problem, parameters)
        n = len(problem)
        kicks = math.ceil(parameters.effort * min(2 * n * n, 700 * math.sqrt(n)))
        self.rules = Rules(parameters.depth, parameters.reach, float(parameters.temperature), kicks)
        self.survey = Survey(problem)

    def start(self, rng: np.random.Generator, trace: Trace) -> IteratedState:
        at_once = len(self.problem) <= _AT_ONCE_UP_TO
        tour = self.survey.greedy.product if at_once else strip_tour(self.problem)
        search = new_search(tour, self.problem.length(tour))
        state = IteratedState(rng=rng, best=tour, search=search, stage=NEAR if at_once else GREEDY)
        self._offer(state, tour, trace)
        return state

    def advance(self, state: IteratedState, trace: Trace) -> None:
        while running(state.clock):
            if state.stage == KICKING:
                self._iterate(state, self.survey.promising.product, trace)
            elif state.stage == FIRST_DESCENT:
                self._iterate(state, self.survey.near.product[1], trace)
                state.stage += int(state.search.cycle["event"] >= NEW_BEST)
            else:
                self._survey(state, trace)

    def observe(self, state: IteratedState, focus: Focus | None) -> View:
        preparing = {
            GREEDY: iterated_view.BUILDING,
            TOLLS: iterated_view.RANKING if state.stage_steps else None,
            KICKING: None if state.search.cycle["kicks"] else iterated_view.RANKING,
        }
        return iterated_view.view(self.problem, state.search, state.clock, preparing.get(state.stage))

    def adapt(self, state: IteratedState, previous: Self, trace: Trace) -> None:
        self.survey = previous.survey

    def _iterate(self, state: IteratedState, near: Candidates, trace: Trace) -> None:
        space, spare = self.problem.space, np.empty(len(self.problem), np.uint32)
        iterate(space, near, self.rules, state.search, spare, state.best, state.rng, state.clock, trace)

    def _survey(self, state: IteratedState, trace: Trace) -> None:
        survey = self.survey
        job = (
            survey.greedy
            if state.stage == GREEDY
            else survey.near
            if state.stage == NEAR
            else survey.promising
        )
        work, last = job.step(state.stage_steps)
        tick(state.clock, work)
        state.stage_steps += 1
        if last and state.stage == GREEDY:
            state.search = new_search(survey.greedy.product, self.problem.length(survey.greedy.product))
            self._offer(state, survey.greedy.product, trace)
        if last:
            state.stage, state.stage_steps = state.stage + 1, 0

    def _offer(self, state: IteratedState, tour: Ints, trace: Trace) -> None:
        length = float(state.search.cycle["length"])
        if length < state.clock["best_length"]:
            state.best, state.clock["best_length"] = tour.copy(), length
        record(trace, state.clock, LENGTH, length, Role.STATE.value)
        record(trace, state.clock, BEST, float(state.clock["best_length"]), Role.VALID.value)

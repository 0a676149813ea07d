"""Iterated Lin–Kernighan search: the solver to use when only the tour matters."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.arrays import Ints
from solvers.clock import ROUND, STEP, running, tick
from solvers.parameters import Control, Parameters, parameter
from solvers.problems.cities import Cities
from solvers.problems.metric import tour_length
from solvers.roles import Role
from solvers.search.iterated import narration
from solvers.search.iterated.circuit import new_circuit
from solvers.search.iterated.dynamics import (
    BEGAN,
    BEST,
    LENGTH,
    MERGED,
    NEW_BEST,
    RESTARTED,
    RESUMED,
    UNDONE,
    Rules,
    Search,
    iterate,
    new_search,
)
from solvers.search.iterated.preprocessing import Survey, strip_tour
from solvers.search.iterated.restart import fresh_tour, offspring
from solvers.search.iterated.segments import MOST_EDGES
from solvers.search.moves import shortens
from solvers.search.neighbours.candidates import Candidates
from solvers.solver import Chart, Series, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace, record
from solvers.view import Focus, View

GREEDY, NEAR, FIRST_DESCENT, TOLLS, KICKING = range(5)  # the stages of a run
_PYTHON_WORK = 20_000  # what a step made of NumPy calls costs at the least
_FEW = 300  # cities: their greedy tour is there at step 0, and tolls are so quick that they come next


class IteratedParameters(Parameters):
    depth: int = parameter(
        MOST_EDGES,
        Control(
            Text("Move depth", "移动深度"),
            Text("The most edges that one move may replace.", "一次移动最多替换多少条边。"),
            main=True,
        ),
        between=(3, MOST_EDGES),
    )
    reach: int = parameter(
        100,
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
    patience: float = parameter(
        1.0,
        Control(
            Text("Patience", "耐心"),
            Text(
                "Scales how many kicks in a row may gain nothing before the search starts afresh.",
                "按比例调整连续多少次扰动没有收获之后重新开始。",
            ),
            main=True,
            log=True,
        ),
        between=(0.01, 100),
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
    champion: Ints | None = None  # the best tour at the last merge
    restarts: int = 0
    earlier_kicks: int = 0  # before the last restart


class Iterated(TourSolver[IteratedParameters, IteratedState]):
    title = Text("Iterated Lin–Kernighan", "迭代 Lin–Kernighan")
    question = Text("Which edges changed?", "哪些边变了？")
    parameters_model = IteratedParameters
    units = (Unit(STEP, Text("move", "移动"), 3), Unit(ROUND, Text("kick cycle", "扰动周期"), 2))
    phases = narration.PHASES
    series = (Series(Text("Tour length", "回路长度")), Series(Text("Best", "最优"), Role.VALID, "stairs"))
    charts = (
        Chart(
            Text("Length", "长度"),
            Text("Do the kicks lead to shorter tours?", "扰动带来更短的回路了吗？"),
            [LENGTH, BEST],
            {
                Role.STATE: Text("improving", "改进"),
                Role.LIFT: Text("kick", "扰动"),
                Role.HEAT: Text("restart", "重新开始"),
            },
        ),
    )

    def __init__(self, problem: Cities, parameters: IteratedParameters) -> None:
        super().__init__(problem, parameters)
        self.survey = Survey(problem)

    def start(self, rng: np.random.Generator, trace: Trace) -> IteratedState:
        few = len(self.problem) <= _FEW
        tour = self.survey.greedy.product if few else strip_tour(self.problem)
        state = IteratedState(
            rng=rng, best=tour, search=new_search(tour, 0.0, BEGAN), stage=NEAR if few else GREEDY
        )
        self._stand_on(state, tour, BEGAN, trace)
        return state

    def advance(self, state: IteratedState, trace: Trace) -> None:
        while running(state.clock):
            cycle, rules = state.search.cycle, self._rules(state)
            if state.stage == FIRST_DESCENT:
                self._iterate(state, self.survey.near.product[1], rules, trace)
                state.stage += int(cycle["event"] >= NEW_BEST)
            elif state.stage != KICKING:
                self._prepare(state, trace)
            elif cycle["event"] == MERGED:
                self._go_on(state, trace)
            elif cycle["event"] >= NEW_BEST and cycle["stagnant"] >= rules.patience:
                self._merge(state, trace)
            else:
                self._iterate(state, self.survey.promising.product, rules, trace)

    def observe(self, state: IteratedState, focus: Focus | None) -> View:
        preparing = None
        if state.stage == GREEDY:
            preparing = narration.BUILDING
        elif state.stage == TOLLS and (state.stage_steps or state.search.cycle["event"] == BEGAN):
            preparing = narration.RANKING
        elif state.stage == KICKING and state.search.cycle["event"] == BEGAN:
            preparing = narration.RANKED
        kicks = state.earlier_kicks + int(state.search.cycle["kicks"])
        return narration.view(self.problem, state.search, state.clock, preparing, kicks, state.restarts)

    def adapt(self, state: IteratedState, previous: Self, trace: Trace) -> None:
        self.survey = previous.survey

    def _rules(self, state: IteratedState) -> Rules:
        """Patience grows with each restart: short tries find the right valley, long ones its floor."""
        n, chosen = len(self.problem), self.parameters
        patience = chosen.patience * (50 + n / 10) * math.sqrt(1 + state.restarts)
        cycles = chosen.effort * min(2 * n * n, 1000 * math.sqrt(n))
        return Rules(chosen.depth, chosen.reach, math.ceil(patience), math.ceil(cycles))

    def _iterate(self, state: IteratedState, near: Candidates, rules: Rules, trace: Trace) -> None:
        space, spare = self.problem.space, np.empty(len(self.problem), np.uint32)
        iterate(space, near, rules, state.search, spare, state.best, state.rng, state.clock, trace)

    def _prepare(self, state: IteratedState, trace: Trace) -> None:
        survey, stage = self.survey, state.stage
        job = survey.greedy if stage == GREEDY else survey.near if stage == NEAR else survey.promising
        work, last = job.step(state.stage_steps)
        tick(state.clock, work)
        state.stage_steps += 1
        if last:
            skip = stage == NEAR and len(self.problem) <= _FEW
            state.stage, state.stage_steps = TOLLS if skip else stage + 1, 0
            self._stand_on(state, state.best if stage == TOLLS else survey.greedy.product, BEGAN, trace)

    def _merge(self, state: IteratedState, trace: Trace) -> None:
        """Shown as a change from the champion to its offspring with the present tour."""
        search, before = state.search, state.champion
        present = (search.kept if search.cycle["event"] == UNDONE else search.now).tour.astype(np.int64)
        before = state.best if before is None else before
        tick(state.clock, _PYTHON_WORK + 30 * len(before))
        self._stand_on(state, offspring(self.problem, before, present), MERGED, trace)
        state.search = state.search._replace(kept=new_circuit(before))
        state.search.cycle["kept_length"] = tour_length(self.problem.space, before)
        state.champion = state.best.copy()

    def _go_on(self, state: IteratedState, trace: Trace) -> None:
        """A champion that has just improved gets kicks of its own. Otherwise start afresh."""
        cycle = state.search.cycle
        if shortens(float(cycle["kept_length"]), float(cycle["length"])):
            tick(state.clock, _PYTHON_WORK)
            self._stand_on(state, state.best, RESUMED, trace)
        else:
            tick(state.clock, _PYTHON_WORK + 60 * len(state.best))
            tour = fresh_tour(self.problem, self.survey.promising.product, state.best, state.rng)
            self._stand_on(state, tour, RESTARTED, trace)
            state.restarts += 1

    def _stand_on(self, state: IteratedState, tour: Ints, event: int, trace: Trace) -> None:
        length = tour_length(self.problem.space, tour)
        state.earlier_kicks += int(state.search.cycle["kicks"])
        state.search = new_search(tour, length, event)
        if length < state.clock.best_length:
            state.best, state.clock.best_length = tour.copy(), length
        record(trace, state.clock, LENGTH, length, (Role.HEAT if event == RESTARTED else Role.STATE).value)
        record(trace, state.clock, BEST, float(state.clock.best_length), Role.VALID.value)

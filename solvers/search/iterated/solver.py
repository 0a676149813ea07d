"""Iterated Lin–Kernighan search as a solver."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.arrays import Ints
from solvers.clock import ROUND, STEP, running, tick
from solvers.problems.cities import Cities
from solvers.problems.metric import tour_length
from solvers.roles import Role
from solvers.search.iterated import narration, sampling
from solvers.search.iterated.circuit import new_circuit
from solvers.search.iterated.dynamics import (
    BEGAN,
    MERGED,
    NEW_BEST,
    RESTARTED,
    RESUMED,
    UNDONE,
    IteratedSearch,
    IterationRules,
    new_search,
)
from solvers.search.iterated.parameters import IteratedParameters
from solvers.search.iterated.preprocessing import Preprocessing, strip_tour
from solvers.search.iterated.restart import fresh_tour, offspring
from solvers.search.iterated.sampling import BEST, LENGTH, iterate
from solvers.search.moves import shortens
from solvers.search.neighbours.candidates import Candidates
from solvers.solver import State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace, record
from solvers.view import Focus, View

GREEDY, NEAR, FIRST_DESCENT, CANDIDATE_EDGES, KICKING = range(5)  # the stages of a run
_PYTHON_WORK = 20_000  # what a step made of NumPy calls costs at the least
_FEW = 300  # cities: their greedy tour is there at step 0, and the α-nearest edges come next


@dataclass(kw_only=True)
class IteratedState(State):
    search: IteratedSearch
    stage: int
    stage_steps: int = 0
    incumbent: Ints | None = None  # the best tour at the last merge
    restarts: int = 0
    earlier_kicks: int = 0  # before the last restart


class Iterated(TourSolver[IteratedParameters, IteratedState]):
    title = Text("Iterated Lin–Kernighan", "迭代 Lin–Kernighan")
    question = Text("Which edges changed?", "哪些边变了？")
    parameters_model = IteratedParameters
    energy_key = "length"
    units = (Unit(STEP, Text("move", "移动"), 3), Unit(ROUND, Text("kick cycle", "扰动周期"), 2))
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS

    def __init__(self, problem: Cities, parameters: IteratedParameters) -> None:
        super().__init__(problem, parameters)
        self.preprocessing = Preprocessing(problem)

    def start(self, rng: np.random.Generator, trace: Trace) -> IteratedState:
        few = len(self.problem) <= _FEW
        tour = self.preprocessing.greedy.product if few else strip_tour(self.problem)
        state = IteratedState(
            rng=rng, best=tour, search=new_search(tour, 0.0, BEGAN), stage=NEAR if few else GREEDY
        )
        self._set_tour(state, tour, BEGAN, trace)
        return state

    def advance(self, state: IteratedState, trace: Trace) -> None:
        while running(state.clock):
            cycle, rules = state.search.cycle, self._rules(state)
            if state.stage == FIRST_DESCENT:
                self._iterate(state, self.preprocessing.near.product[1], rules, trace)
                state.stage += int(cycle.event >= NEW_BEST)
            elif state.stage != KICKING:
                self._prepare(state, trace)
            elif cycle.event == MERGED:
                self._go_on(state, trace)
            elif cycle.event >= NEW_BEST and cycle.stagnant >= rules.patience:
                self._merge(state, trace)
            else:
                self._iterate(state, self.preprocessing.alpha_nearest.product, rules, trace)

    def observe(self, state: IteratedState, focus: Focus | None) -> View:
        preparing = None
        if state.stage == GREEDY:
            preparing = narration.BUILDING
        elif state.stage == CANDIDATE_EDGES and (state.stage_steps or state.search.cycle.event == BEGAN):
            preparing = narration.RANKING
        elif state.stage == KICKING and state.search.cycle.event == BEGAN:
            preparing = narration.RANKED
        kicks = state.earlier_kicks + int(state.search.cycle.kicks)
        return narration.view(self.problem, state.search, state.clock, preparing, kicks, state.restarts)

    def adapt(self, state: IteratedState, previous: Self, trace: Trace) -> None:
        self.preprocessing = previous.preprocessing

    def _rules(self, state: IteratedState) -> IterationRules:
        """Patience grows with each restart: short tries find the right valley, long ones its floor."""
        n, chosen = len(self.problem), self.parameters
        patience = chosen.patience * (50 + n / 10) * math.sqrt(1 + state.restarts)
        cycles = chosen.effort * min(2 * n * n, 1000 * math.sqrt(n))
        return IterationRules(chosen.depth, chosen.reach, math.ceil(patience), math.ceil(cycles))

    def _iterate(self, state: IteratedState, near: Candidates, rules: IterationRules, trace: Trace) -> None:
        space, spare = self.problem.space, np.empty(len(self.problem), np.uint32)
        iterate(space, near, rules, state.search, spare, state.best, state.rng, state.clock, trace)

    def _prepare(self, state: IteratedState, trace: Trace) -> None:
        known, stage = self.preprocessing, state.stage
        pending = known.greedy if stage == GREEDY else known.near if stage == NEAR else known.alpha_nearest
        work, last = pending.step(state.stage_steps)
        tick(state.clock, work)
        state.stage_steps += 1
        if last:
            skip = stage == NEAR and len(self.problem) <= _FEW
            state.stage, state.stage_steps = CANDIDATE_EDGES if skip else stage + 1, 0
            self._set_tour(
                state, state.best if stage == CANDIDATE_EDGES else known.greedy.product, BEGAN, trace
            )

    def _merge(self, state: IteratedState, trace: Trace) -> None:
        """Shown as a change from the incumbent to its offspring with the present tour."""
        search, before = state.search, state.incumbent
        present = (search.kept if search.cycle.event == UNDONE else search.now).tour.astype(np.int64)
        before = state.best if before is None else before
        tick(state.clock, _PYTHON_WORK + 30 * len(before))
        self._set_tour(state, offspring(self.problem, before, present), MERGED, trace)
        state.search = state.search._replace(kept=new_circuit(before))
        state.search.cycle.kept_length = tour_length(self.problem.space, before)
        state.incumbent = state.best.copy()

    def _go_on(self, state: IteratedState, trace: Trace) -> None:
        """A incumbent that has just improved gets kicks of its own. Otherwise start afresh."""
        cycle = state.search.cycle
        if shortens(float(cycle.kept_length), float(cycle.length)):
            tick(state.clock, _PYTHON_WORK)
            self._set_tour(state, state.best, RESUMED, trace)
        else:
            tick(state.clock, _PYTHON_WORK + 60 * len(state.best))
            tour = fresh_tour(self.problem, self.preprocessing.alpha_nearest.product, state.best, state.rng)
            self._set_tour(state, tour, RESTARTED, trace)
            state.restarts += 1

    def _set_tour(self, state: IteratedState, tour: Ints, event: int, trace: Trace) -> None:
        length = tour_length(self.problem.space, tour)
        state.earlier_kicks += int(state.search.cycle.kicks)
        state.search = new_search(tour, length, event)
        if length < state.clock.best_length:
            state.best, state.clock.best_length = tour.copy(), length
        record(trace, state.clock, LENGTH, length, (Role.HEAT if event == RESTARTED else Role.STATE).value)
        record(trace, state.clock, BEST, float(state.clock.best_length), Role.VALID.value)

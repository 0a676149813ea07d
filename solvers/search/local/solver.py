"""Local search as a solver."""

from dataclasses import dataclass
from typing import Self, get_args

import numpy as np

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.problems.cities import Cities
from solvers.search import labels
from solvers.search.local import narration, sampling
from solvers.search.local.dynamics import NONE, Descent, DescentRules, move_on
from solvers.search.local.parameters import PRESETS, LocalParameters, Subset
from solvers.search.moves import moved
from solvers.search.neighbourhoods import KINDS, neighbourhood_size, nth_move
from solvers.search.single_moves import SingleMoveSearch, SingleMoveState
from solvers.solver import Action, Unit
from solvers.text import InputError, Message, Text
from solvers.trace import Trace
from solvers.view import View

NO_SUCH_MOVE = Text("A move is one whole number from 0 to {last}.", "移动的编号应是 0 到 {last} 的一个整数。")


@dataclass(kw_only=True)
class LocalState(SingleMoveState):
    tour: Ints
    descent: Descent


class LocalSearch(SingleMoveSearch[LocalParameters, LocalState]):
    title = Text("Local search", "局部搜索")
    question = Text("Which neighbour is shorter?", "哪个邻居更短？")
    parameters_model, presets = LocalParameters, PRESETS
    energy_key = "length"
    units = (
        Unit(ROUND, labels.ACCEPTED_MOVE, 1.5),
        Unit(STEP, labels.CANDIDATE, 4),
        Unit(MINIMUM, vocabulary.MINIMUM, 1),
    )
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS
    max_cities = 10_000  # where 2-opt has 50 million neighbours

    def __init__(self, problem: Cities, parameters: LocalParameters) -> None:
        super().__init__(problem, parameters)
        kind = KINDS.index(parameters.moves)
        size = neighbourhood_size(kind, len(problem))
        subset_size = {"whole": size, "first": 1, "random": parameters.k}[parameters.subset]
        self.rules = DescentRules(kind, size, get_args(Subset).index(parameters.subset), subset_size)
        self.start_kind = parameters.start

    def adapt(self, state: LocalState, previous: Self, trace: Trace) -> None:
        super().adapt(state, previous, trace)
        if self.rules != previous.rules or state.descent.tried == self.rules.size:
            move_on(self.problem.space, previous.rules, state.tour, state.descent, state.rng)
            self._set_tour(state, state.tour, trace)

    def act(self, state: LocalState, action: Action, trace: Trace) -> None:
        """Any row of the table may be taken, uphill too, and instead of one that the search chose."""
        if action.name != narration.TAKE_MOVE:
            return super().act(state, action, trace)
        number = action.values[0] if len(action.values) == 1 else NONE
        if number != int(number) or not 0 <= number < self.rules.size:
            raise InputError(NO_SUCH_MOVE(last=self.rules.size - 1))
        self._finish_setup(state, trace)
        move = nth_move(self.rules.kind, len(self.problem), int(number))
        return self._set_tour(state, moved(state.tour, move), trace)

    def _new_state(self, rng: np.random.Generator, tour: Ints) -> LocalState:
        return LocalState(rng=rng, best=tour, tour=tour.copy(), descent=Descent())

    def _set_tour(self, state: LocalState, tour: Ints, trace: Trace) -> None:
        """All its neighbours are untried."""
        length = self._keep_if_best(state, tour)
        state.tour, state.descent = tour, Descent(length=length, measured=length)
        move_on(self.problem.space, self.rules, tour, state.descent, state.rng)
        sampling.record_length(state.descent, state.clock, trace)

    def _search(self, state: LocalState, trace: Trace) -> None:
        rules = self.problem.space, self.rules
        sampling.descend(*rules, state.tour, state.best, state.descent, state.rng, state.clock, trace)

    def _view(self, state: LocalState, origin: Message) -> View:
        return narration.Narration(self.problem, self.rules, state.tour, state.descent).view(origin)

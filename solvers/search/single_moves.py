"""What local search and annealing share: a choice of start, the set-up, and a tour given by the user."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

import numpy as np

from solvers.arrays import Ints
from solvers.clock import STEP, running, tick
from solvers.problems.cities import Cities
from solvers.problems.city_checks import checked_tour
from solvers.search import labels, starts
from solvers.search.neighbours.nearest import precompile_searches
from solvers.search.stepwise import Resumable, Stepwise, completed
from solvers.solver import Action, ParametersType, Solver, State
from solvers.text import Message
from solvers.trace import Trace
from solvers.view import Focus, Tour, View

START_TOUR = "start-tour"


@dataclass(kw_only=True)
class SingleMoveState(State):
    origin: str | None = None  # the label of a start that the user gave
    setup_steps: int | None = 0  # taken so far; None once the set-up is over


StateType = TypeVar("StateType", bound=SingleMoveState)


class SingleMoveSearch(Solver[Cities, ParametersType, StateType]):
    """A quick set-up is over at step 0. A slow one takes the first steps, so a time limit can stop it."""

    start_kind: starts.Start

    @abstractmethod
    def _new_state(self, rng: np.random.Generator, tour: Ints) -> StateType: ...

    @abstractmethod
    def _set_tour(self, state: StateType, tour: Ints, trace: Trace) -> None:
        """Search on from this tour."""

    @abstractmethod
    def _search(self, state: StateType, trace: Trace) -> None: ...

    @abstractmethod
    def _view(self, state: StateType, origin: Message) -> View: ...

    def _set_up(self) -> Stepwise[Ints | None]:
        """All that must be computed before the first move. It returns the start, if it constructs one."""
        return starts.constructed_tour(self.problem, self.start_kind)

    def _is_slow_to_set_up(self) -> bool:
        return starts.is_slow_to_construct(self.problem, self.start_kind)

    @cached_property
    def _setup(self) -> Resumable[Ints | None]:
        return Resumable(self._set_up())

    def precompile(self) -> None:
        if self.start_kind == "greedy":
            precompile_searches(self.problem)

    def start(self, rng: np.random.Generator, trace: Trace) -> StateType:
        state = self._new_state(rng, starts.first_tour(self.problem, self.start_kind, rng))
        if self._is_slow_to_set_up():
            self._keep_if_best(state, state.best)
        else:
            self._begin(state, completed(self._set_up()), trace)
        return state

    def advance(self, state: StateType, trace: Trace) -> None:
        while state.setup_steps is not None and running(state.clock):
            work, last = self._setup.step(state.setup_steps)
            tick(state.clock, work)
            state.setup_steps += 1
            if last:
                self._finish_setup(state, trace)
        if state.setup_steps is None:
            self._search(state, trace)

    def observe(self, state: StateType, focus: Focus | None) -> View:
        if state.setup_steps is not None:
            return View([Tour(state.best)], labels.SETTING_UP())
        return self._view(state, labels.origin_of(self.start_kind, state.origin))

    def adapt(self, state: StateType, previous: Self, trace: Trace) -> None:
        previous._finish_setup(state, trace)

    def act(self, state: StateType, action: Action, trace: Trace) -> None:
        if action.name != START_TOUR:
            return super().act(state, action, trace)
        tour = starts.from_first_city(checked_tour(action.values, len(self.problem)))
        self._finish_setup(state, trace)
        if state.clock.counts[STEP] == 0:  # the start that it replaces leaves no mark
            state.clock.best_length, trace.sizes[:] = np.inf, 0
        state.origin = action.label
        return self._set_tour(state, tour, trace)

    def _finish_setup(self, state: StateType, trace: Trace) -> None:
        if state.setup_steps is not None:
            self._begin(state, self._setup.product, trace)

    def _begin(self, state: StateType, constructed: Ints | None, trace: Trace) -> None:
        state.setup_steps = None
        self._set_tour(state, (state.best if constructed is None else constructed).copy(), trace)

    def _keep_if_best(self, state: StateType, tour: Ints) -> float:
        """Returns the tour's length."""
        length = self.problem.length(tour)
        if length < state.clock.best_length:
            state.best, state.clock.best_length = tour.copy(), length
        return length

"""One run, played to a position, and what can be measured there."""

import math
from collections.abc import Callable
from functools import cached_property
from time import perf_counter
from typing import TypeVar

import numpy as np

from app.lessons.expressions import Value
from solvers import limits
from solvers.arrays import Ints
from solvers.clock import MINIMUM, ROUND, STEP, WORK
from solvers.discrete.rules.solver import RulesSolver
from solvers.hopfield.readout import FIRING
from solvers.landscapes.whole import WholeLandscape, is_small, own_moves
from solvers.problems.binary.base import Formulated
from solvers.registry import solver_class
from solvers.runs.playhead import Goal, Playhead
from solvers.runs.run import Run
from solvers.runs.slicing import Slicer
from solvers.text import InputError, Text
from solvers.trace import NO_TRACE, new_trace
from solvers.view import Matrix, States, View

TOO_SLOW = Text(
    "This step's runs need more than {limit} seconds. Use fewer cities or runs.",
    "这一步的运行需要超过 {limit} 秒。请减少城市数或运行次数。",
)
Layer = TypeVar("Layer")

_SLICE_SECONDS = 0.02
_ROUNDING = 1e-6  # of a curve's 32-bit values


class Unmeasurable(Exception):
    """This kind of run has no such fact."""


class PlayedRun:
    def __init__(self, run: Run, goal: Goal, curve: tuple[int, int] | None, deadline: float) -> None:
        """`curve` is a chart of the solver's and one of its curves, to be recorded."""
        self._curve = curve
        self._trace = new_trace(len(solver_class(run.solver).series)) if curve else NO_TRACE
        self.playhead, slicer = Playhead(run, self._trace), Slicer()
        while not self.playhead.reached(goal):
            if perf_counter() > deadline:
                raise InputError(TOO_SLOW(limit=limits.LESSON_SECONDS))
            slicer.advance(self.playhead, goal, _SLICE_SECONDS, self._trace)

    @cached_property
    def _view(self) -> View:
        return self.playhead.solver.observe(self.playhead.state, None)

    def _layer(self, kind: type[Layer]) -> Layer:
        for layer in self._view.layers:
            if isinstance(layer, kind):
                return layer
        raise Unmeasurable

    def route(self) -> str:
        tour = self.playhead.best_tour
        if not math.isfinite(self.best()) or tour is None:
            return ""
        names = [self.playhead.solver.problem.labels[city] for city in tour]
        return ("" if max(map(len, names)) == 1 else "-").join(names)

    def best(self) -> float:
        if self.playhead.run.problem.kind != "cities":
            raise Unmeasurable
        return math.inf if self.playhead.best_length is None else self.playhead.best_length

    def firing(self) -> Ints:
        return (self._layer(Matrix).values >= FIRING).astype(np.int64)

    def at_minimum(self) -> bool:
        states = self._layer(States)
        return states.present in states.minima

    def _best_state(self) -> tuple[Formulated, list[int]]:
        solver = self.playhead.solver
        if not isinstance(solver, RulesSolver):
            raise Unmeasurable
        return solver.problem, self.playhead.state.best.tolist()

    def fewest_broken(self) -> int:
        problem, neurons = self._best_state()
        return len(problem.broken(neurons))

    def value(self) -> float:
        problem, neurons = self._best_state()
        if (value := problem.value(neurons)) is None:
            raise Unmeasurable
        return value

    def valleys(self) -> int:
        cities = self.playhead.solver.problem
        if not is_small(cities):
            raise Unmeasurable
        return len(WholeLandscape(cities, own_moves(self.playhead)).profile.minima)

    def _series(self) -> int:
        if self._curve is None:
            raise Unmeasurable
        chart, curve = self._curve
        try:
            return self.playhead.solver.charts[chart].series[curve]
        except IndexError:
            raise Unmeasurable from None

    def level(self) -> float:
        if self._series() not in self._view.levels:
            raise Unmeasurable
        return float(self._view.levels[self._series()])

    def rises(self) -> int:
        values = self._trace.curve(self._series())["value"]
        return int((np.diff(values) > _ROUNDING * np.abs(values).max(initial=0)).sum())


OF_ONE_RUN: dict[str, Callable[[PlayedRun], Value]] = {
    "status": lambda played: played.playhead.status,
    "steps": lambda played: played.playhead.count(STEP),
    "rounds": lambda played: played.playhead.count(ROUND),
    "minima": lambda played: played.playhead.count(MINIMUM),
    "work": lambda played: played.playhead.count(WORK),
    "route": PlayedRun.route,
    "curve": PlayedRun.level,
    "rises": PlayedRun.rises,
    "state": lambda played: "".join(map(str, played.firing().ravel())),
    "firing": lambda played: int(played.firing().sum()),
    "fullest_row": lambda played: int(played.firing().sum(axis=1).max()),
    "fullest_column": lambda played: int(played.firing().sum(axis=0).max()),
    "at_minimum": PlayedRun.at_minimum,
    "valleys": PlayedRun.valleys,
    "broken": PlayedRun.fewest_broken,
    "value": PlayedRun.value,
}

"""The facts about a step's runs. Each is worked out when it is first asked for, by playing the run."""

import math
import threading
from collections.abc import Callable
from functools import cached_property
from time import perf_counter

import numpy as np

from app.lessons.expressions import Value
from app.lessons.measures import OF_ONE_RUN, PlayedRun, Unmeasurable
from app.lessons.step_config import COUNTERS, POSITION, StepConfig, Variant
from solvers import limits
from solvers.arrays import Floats
from solvers.bounds import Yardstick, optimum
from solvers.clock import REST, STEP
from solvers.experiments.results import excess, is_optimal
from solvers.problems.cities import Cities
from solvers.runs.playhead import Goal
from solvers.runs.precompiling import precompile
from solvers.text import InputError, Text

NOT_MEASURED = Text("This kind of run has no “{name}”.", "这种运行没有“{name}”。")
NOT_PROVED = Text("The optimum of so many cities could not be proved.", "城市太多，无法证明最优解。")


def _mean(values: Floats) -> float:
    finite = values[np.isfinite(values)]
    return float(finite.mean()) if len(finite) else math.inf


# From each run's best length, and a way to get the optimum's.
_OF_ALL_RUNS: dict[str, Callable[[Floats, Callable[[], Floats]], float]] = {
    "best": lambda lengths, shortest: float(lengths.min()),
    "worst": lambda lengths, shortest: float(lengths.max()),
    "valid": lambda lengths, shortest: round(100 * np.isfinite(lengths).mean(), 1),
    "optimal": lambda lengths, shortest: round(100 * is_optimal(lengths, shortest()).mean(), 1),
    "excess": lambda lengths, shortest: round(_mean(excess(lengths, shortest())), 1),
}


class Facts:
    def __init__(self, config: StepConfig) -> None:
        self._config = config
        self._lock = threading.RLock()  # a whole class asks at once, and one of them works it out
        self._values: dict[str, Value] = {}
        self._played: dict[str, tuple[PlayedRun, Floats]] = {}
        self._seconds_left = float(limits.LESSON_SECONDS)
        measures = (*_OF_ALL_RUNS, *OF_ONE_RUN)
        self.names = ("optimum", "tours", *(f"{run}.{each}" for run in config.variants for each in measures))

    def __call__(self, name: str) -> Value:
        with self._lock:
            if name not in self._values:
                try:
                    self._values[name] = self._measured(name)
                except Unmeasurable:
                    raise InputError(NOT_MEASURED(name=name)) from None
            return self._values[name]

    @property
    def first_step(self) -> int:
        """Where the page opens. Only a position by another counter needs the run played."""
        goal = self._goal(self._config.variants["start"].until)
        return goal[STEP] if STEP in goal else int(self("start.steps"))

    def _measured(self, name: str) -> Value:
        if name == "optimum":
            return self._optimum
        if name == "tours":
            return max(1.0, math.prod(range(1, len(self._cities)), start=0.5))
        variant, _, measure = name.partition(".")
        first, lengths = self._play(variant)
        if measure in OF_ONE_RUN:
            return OF_ONE_RUN[measure](first)
        if not len(lengths):
            raise Unmeasurable
        return float(_OF_ALL_RUNS[measure](lengths, lambda: np.array(self._optimum)))

    @property
    def _cities(self) -> Cities:
        if not isinstance(self._config.run.problem, Cities):
            raise Unmeasurable
        return self._config.run.problem

    @property
    def _optimum(self) -> float:
        if not self._yardstick.proved:
            raise InputError(NOT_PROVED())
        return self._yardstick.length

    @cached_property
    def _yardstick(self) -> Yardstick:
        return optimum(self._cities)

    def _play(self, name: str) -> tuple[PlayedRun, Floats]:
        """The first of a variant's runs, and every run's best length."""
        if name not in self._played:
            variant = self._config.variants[name]
            precompile(self._config.run_of(variant).solver)  # compiling does not count toward the limit
            goal, started = self._goal(variant.until), perf_counter()
            try:
                self._played[name] = self._play_all(variant, goal, started + self._seconds_left)
            finally:
                self._seconds_left -= perf_counter() - started
        return self._played[name]

    def _play_all(self, variant: Variant, goal: Goal, deadline: float) -> tuple[PlayedRun, Floats]:
        run = self._config.run_of(variant)
        first = PlayedRun(run, goal, (self._config.chart - 1, self._config.curve - 1), deadline)
        if not isinstance(run.problem, Cities):
            return first, np.empty(0)
        seeds = range(run.seed + 1, run.seed + variant.runs)
        others = [PlayedRun(run.changed(seed=seed), goal, None, deadline).best() for seed in seeds]
        return first, np.array([first.best(), *others])

    def _goal(self, position: str) -> Goal:
        parts = POSITION.fullmatch(position)
        if not parts:
            return {REST: 1}
        counter = COUNTERS[parts[1]]
        relative = parts[2] and "start" in self._config.variants
        return {counter: int(parts[3]) + (self._play("start")[0].playhead.count(counter) if relative else 0)}

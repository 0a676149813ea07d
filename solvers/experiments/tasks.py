"""What a worker does: a batch of runs, or of yardsticks. The two never meet there."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from time import perf_counter
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.experiments.learning import follow_minima
from solvers.experiments.lease import Abandoned, Lease, Watch
from solvers.experiments.plan import fresh_instance, reseeded
from solvers.optimum.turns import SUBSETS_UP_TO, yardsticks
from solvers.problems import presets
from solvers.problems.cities import Cities
from solvers.run import Run
from solvers.solving import Budget, execute

YARDSTICK_SECONDS, FRESH_YARDSTICK_SECONDS = 5.0, 2.0
_LONGEST_BATCH_SECONDS = 0.5  # a batch that was misjudged hands back the rest
_ERROR_CHARACTERS = 500


class Finding(NamedTuple):
    """A run's result without the run, which the plan knows."""

    status: str
    length: float | None
    tour: Ints | None
    steps: int
    seconds: float
    minima: Floats | None


class Optimum(NamedTuple):
    length: float
    proved: bool


class Failure(NamedTuple):
    error: str

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        return cls(f"{type(error).__name__}: {error}"[:_ERROR_CHARACTERS])


Answer = Finding | Optimum | Failure
Job = Callable[[int, Watch], Answer]  # from a seed


@dataclass(frozen=True)
class Solving:
    run: Run
    fresh: bool
    budget: Budget
    minima: int

    def __call__(self, seed: int, watch: Watch) -> Finding:
        run, minima = reseeded(self.run, seed, self.fresh), None
        if self.minima:
            result, minima = follow_minima(run, self.budget, self.minima, watch)
        else:
            result = execute(run, self.budget, watch)
        tour = None if result.tour is None else np.array(result.tour)
        return Finding(result.status, result.length, tour, result.steps, result.seconds, minima)


@dataclass(frozen=True)
class Measuring:
    cities: Cities | int  # or how many fresh ones

    def __call__(self, seed: int, watch: Watch) -> Optimum:
        if isinstance(self.cities, int):
            cities, seconds = fresh_instance(self.cities, seed), FRESH_YARDSTICK_SECONDS
        else:
            cities, seconds = self.cities, YARDSTICK_SECONDS
        if len(cities) > SUBSETS_UP_TO:
            _load_prover()
        best = Optimum(np.inf, False)
        for found in yardsticks(cities, seconds):
            best = Optimum(found.length, found.proved) if found else best
            watch()
        return best


@cache
def _load_prover() -> None:
    """Importing and compiling must not use up a yardstick's seconds."""
    list(yardsticks(presets.uniform(SUBSETS_UP_TO + 1), seconds=600))


def work(job: Job, seeds: range, lease: Lease) -> tuple[list[Answer], float]:
    """The answers for the first of these seeds, usually for all, and the seconds that they took."""
    started, watch = perf_counter(), Watch(lease)
    answers: list[Answer] = []
    with suppress(Abandoned):
        for seed in seeds:
            try:
                answers.append(job(seed, watch))
            except Exception as error:
                answers.append(Failure.of(error))
            if perf_counter() - started > _LONGEST_BATCH_SECONDS:
                break
    return answers, perf_counter() - started

"""What a worker does: a batch of runs, or of yardsticks. The two never meet there."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from time import perf_counter
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.bounds.turns import SUBSETS_UP_TO, yardsticks
from solvers.experiments.learning import follow_minima
from solvers.experiments.lease import Abandoned, Lease, Watch
from solvers.experiments.plan import Plan, fresh_instance, reseeded
from solvers.problems import presets
from solvers.problems.cities import Cities
from solvers.runs.run import Run
from solvers.runs.solving import Budget, execute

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
class Instances:
    """Each seed's cities. Given ones are packed once, and a worker keeps what it works out from them."""

    count: int
    packed: bytes | None  # None for fresh ones

    def of(self, seed: int) -> Cities:
        return fresh_instance(self.count, seed) if self.packed is None else _unpacked(self.packed)


def _packed(cities: Cities) -> bytes:
    return pickle.dumps({name: getattr(cities, name) for name in Cities.model_fields})


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Cities:
    return Cities(**pickle.loads(packed))


@dataclass(frozen=True)
class Solving:
    instances: Instances
    run: Run  # without its cities
    budget: Budget
    minima: int

    def __call__(self, seed: int, watch: Watch) -> Finding:
        run, minima = reseeded(self.run, seed, self.instances.of(seed)), None
        if self.minima:
            result, minima = follow_minima(run, self.budget, self.minima, watch)
        else:
            result = execute(run, self.budget, watch)
        tour = None if result.tour is None else np.array(result.tour)
        return Finding(result.status, result.length, tour, result.steps, result.seconds, minima)


@dataclass(frozen=True)
class Measuring:
    instances: Instances

    def __call__(self, seed: int, watch: Watch) -> Optimum:
        cities = self.instances.of(seed)
        seconds = FRESH_YARDSTICK_SECONDS if self.instances.packed is None else YARDSTICK_SECONDS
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


def jobs_of(plan: Plan) -> list[tuple[Job, int]]:
    """The yardstick and then each group, with their numbers of seeds."""
    instances = Instances(plan.city_count, None if plan.problem is None else _packed(plan.problem))
    runs = [reseeded(group.first_run, plan.seed, None) for group in plan.groups]
    solving = [(Solving(instances, run, plan.budget, plan.minima), plan.runs) for run in runs]
    return [(Measuring(instances), plan.instance_count), *solving]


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

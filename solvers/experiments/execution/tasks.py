"""What a worker does: a batch of runs, or of searches for the optimum, which no run sees."""

import math
import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.bounds.methods import yardsticks
from solvers.clock import WORK
from solvers.experiments.execution.cancellation import CancellationCheck, CancellationToken, Cancelled
from solvers.experiments.learning_curves import follow_minima
from solvers.experiments.plan import Plan, fresh_instance, reseeded
from solvers.own.errors import AlgorithmError
from solvers.own.name import OwnName
from solvers.own.words import ENDLESS, OUT_OF_TIME
from solvers.problems.binary.base import Formulated
from solvers.problems.cities import Cities
from solvers.runs.playhead import Playhead
from solvers.runs.run import Run
from solvers.runs.scoring import Comparable, binary_score
from solvers.runs.solving import Budget, execute
from solvers.runtime.pausing import give_way, own_time

OPTIMUM_SECONDS, FRESH_OPTIMUM_SECONDS = 5.0, 2.0
_LONGEST_BATCH_SECONDS = 0.5  # a batch that was misjudged hands back the rest
_ERROR_CHARACTERS = 500


class RunRecord(NamedTuple):
    """A run's result without the run, which the plan knows."""

    status: str
    cost: float  # as in a `Score`
    best: Ints | None  # the tour, or the neurons
    steps: int
    seconds: float
    minima: Floats | None
    fault: str | None = None
    endless: bool = False  # it was given no limit, and had to be stopped
    broken: int = 0
    work: int = 0  # of a run on a binary problem


class OptimumRecord(NamedTuple):
    length: float
    proved: bool


class Failure(NamedTuple):
    error: str
    endless: bool = False

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if isinstance(error, AlgorithmError):
            return cls(str(error)[:_ERROR_CHARACTERS], error.was_stopped)
        return cls(f"{type(error).__name__}: {error}"[:_ERROR_CHARACTERS])


TaskResult = RunRecord | OptimumRecord | Failure
Job = Callable[[int, CancellationCheck], TaskResult]  # from a seed


@dataclass(frozen=True)
class Instances:
    """Each seed's problem. A given one is packed once, and a worker keeps what it works out from it."""

    count: int
    packed: bytes | None  # None for fresh cities

    def of(self, seed: int) -> Comparable:
        return fresh_instance(self.count, seed) if self.packed is None else _unpacked(self.packed)


def _packed(problem: Comparable) -> bytes:
    kind = type(problem)
    return pickle.dumps((kind, {name: getattr(problem, name) for name in kind.model_fields}))


@lru_cache(maxsize=2)
def _unpacked(packed: bytes) -> Comparable:
    kind, fields = pickle.loads(packed)
    problem: Comparable = kind(**fields)
    return problem


@dataclass(frozen=True)
class RunJob:
    instances: Instances
    run: Run  # without its problem
    budget: Budget
    minima: int

    def __call__(self, seed: int, check_cancelled: CancellationCheck) -> RunRecord:
        run, minima = reseeded(self.run, seed, self.instances.of(seed)), None
        if isinstance(run.problem, Formulated):
            return self._binary_record(run, run.problem, check_cancelled)
        if self.minima:
            result, minima = follow_minima(run, self.budget, self.minima, check_cancelled)
        else:
            result = execute(run, self.budget, check_cancelled)
        tour = None if result.tour is None else np.array(result.tour)
        endless = result.status == "time-limit" and self.budget.time_limit is None
        fault = result.fault or (str(ENDLESS(seconds=round(result.seconds))) if endless else None)
        if not fault and tour is None and result.status == "time-limit" and has_own_process(self):
            fault = str(OUT_OF_TIME())
        length = math.inf if result.length is None else result.length
        return RunRecord(result.status, length, tour, result.steps, result.seconds, minima, fault, endless)

    def _binary_record(self, run: Run, problem: Formulated, check_cancelled: CancellationCheck) -> RunRecord:
        work = 0

        def between_slices(playhead: Playhead, _: float) -> None:
            nonlocal work
            work = playhead.count(WORK)
            check_cancelled()

        result = execute(run, self.budget, between_slices)
        neurons = np.array(result.final_state)
        broken, cost = binary_score(problem, neurons)
        return RunRecord(
            result.status,
            cost,
            neurons.astype(np.uint8),
            result.steps,
            result.seconds,
            None,
            broken=broken,
            work=work,
        )


@dataclass(frozen=True)
class OptimumJob:
    instances: Instances

    def __call__(self, seed: int, check_cancelled: CancellationCheck) -> OptimumRecord:
        cities = self.instances.of(seed)
        assert isinstance(cities, Cities)
        seconds = FRESH_OPTIMUM_SECONDS if self.instances.packed is None else OPTIMUM_SECONDS
        best = OptimumRecord(np.inf, False)
        for found in yardsticks(cities, seconds):
            best = OptimumRecord(found.length, found.proved) if found else best
            check_cancelled()
            give_way()
        return best


def jobs_of(plan: Plan) -> list[tuple[Job, int]]:
    """The search for the optimal tour and then each group, with their numbers of seeds."""
    instances = Instances(plan.city_count, None if plan.problem is None else _packed(plan.problem))
    runs = [reseeded(group.first_run, plan.seed, None) for group in plan.groups]
    solving = [(RunJob(instances, run, plan.budget, plan.minima), plan.runs) for run in runs]
    return [(OptimumJob(instances), plan.instance_count if plan.binary is None else 0), *solving]


def has_own_process(job: Job) -> bool:
    return isinstance(job, RunJob) and isinstance(job.run.solver, OwnName)


def work(job: Job, seeds: range, token: CancellationToken) -> tuple[list[TaskResult], float]:
    """The answers for the first of these seeds, usually for all, and the seconds that they took."""
    started, check_cancelled = own_time(), CancellationCheck(token)
    answers: list[TaskResult] = []
    with suppress(Cancelled):
        for seed in seeds:
            try:
                answers.append(job(seed, check_cancelled))
            except Exception as error:
                answers.append(Failure.of(error))
            if own_time() - started > _LONGEST_BATCH_SECONDS:
                break
    return answers, own_time() - started

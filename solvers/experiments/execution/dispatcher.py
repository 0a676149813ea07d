"""Keeping an executor fed, with so few batches in flight that others can share it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from typing import TypeAlias

from solvers.experiments.execution.batches import Batch, Batches
from solvers.experiments.execution.cancellation import CancellationToken, FileToken
from solvers.experiments.execution.tasks import Failure, Job, TaskResult, has_own_process, work
from solvers.own.words import GIVEN_UP

_IN_FLIGHT_PER_WORKER = 2  # one at work and one waiting
_MOST_LOSSES = 3  # of one run
_MOST_LOSSES_IN_A_ROW = 30  # in a row, for each worker: the executor itself is gone
_MOST_ENDLESS = 2  # runs of one user's algorithm: each holds a worker up for many seconds
_WAIT_SECONDS = 0.05

BatchResult: TypeAlias = tuple[
    int, int, Sequence[TaskResult]
]  # a job, an offset, and the answers from there on
_Task: TypeAlias = Future[tuple[list[TaskResult], float]]


class Dispatcher:
    def __init__(self, executor: Executor, workers: int, jobs: Sequence[tuple[Job, int]], seed: int) -> None:
        """Each job is done for its number of seeds, from `seed` on."""
        self._executor, self._workers, self._seed = executor, workers, seed
        self._jobs = [job for job, _ in jobs]
        own = [index for index, job in enumerate(self._jobs) if has_own_process(job)]
        self._batches = Batches([count for _, count in jobs], own)
        self._endless: Counter[int] = Counter()  # by job
        self._in_flight: dict[_Task, Batch] = {}
        self.lost_a_worker, self._losses_in_a_row = False, 0
        self._last_failure = Failure("")
        self._token: CancellationToken = getattr(executor, "new_token", FileToken)()

    @property
    def busy(self) -> bool:
        return bool(self._batches or self._in_flight)

    def collect(self) -> Iterator[BatchResult]:
        """Send out more, and wait a moment for what comes back."""
        while self._batches and len(self._in_flight) < _IN_FLIGHT_PER_WORKER * self._workers:
            batch = self._batches.take()
            if self._losses_in_a_row >= _MOST_LOSSES_IN_A_ROW * self._workers:
                self._batches.resize(batch.job, len(batch.offsets), 0)
                yield batch.job, batch.offsets.start, [self._last_failure] * len(batch.offsets)
            elif self._endless[batch.job] >= _MOST_ENDLESS:
                yield batch.job, batch.offsets.start, [Failure(str(GIVEN_UP()))] * len(batch.offsets)
            else:
                self._in_flight[self._submit(batch)] = batch
        wait(self._in_flight, _WAIT_SECONDS, FIRST_COMPLETED)
        for task in [task for task in self._in_flight if task.done()]:
            batch = self._in_flight.pop(task)
            yield batch.job, batch.offsets.start, self._answers(task, batch)

    def close(self) -> None:
        for task in self._in_flight:
            task.cancel()
        self._token.cancel()

    def _submit(self, batch: Batch) -> _Task:
        seeds = range(self._seed + batch.offsets.start, self._seed + batch.offsets.stop)
        try:
            return self._executor.submit(work, self._jobs[batch.job], seeds, self._token)
        except Exception as error:
            refused: _Task = Future()
            refused.set_exception(error)
            return refused

    def _answers(self, task: _Task, batch: Batch) -> Sequence[TaskResult]:
        error = CancelledError("the executor dropped this run") if task.cancelled() else task.exception()
        if error:
            return self._after_loss(batch, Failure.of(error))
        answers, seconds = task.result()
        if not answers:
            return self._after_loss(
                batch, Failure("The worker could not see the experiment's cancellation token.")
            )
        self._losses_in_a_row = 0
        self._endless[batch.job] += sum(getattr(answer, "endless", False) for answer in answers)
        self._batches.resize(batch.job, len(answers), seconds)
        self._batches.requeue(batch.job, batch.offsets[len(answers) :])
        return answers

    def _after_loss(self, batch: Batch, failure: Failure) -> Sequence[TaskResult]:
        self.lost_a_worker = True
        self._losses_in_a_row, self._last_failure = self._losses_in_a_row + 1, failure
        if batch.losses + 1 >= _MOST_LOSSES:
            return [failure] * len(batch.offsets)
        self._batches.requeue(batch.job, batch.offsets, batch.losses + 1)
        return []

"""Where an experiment's work is done."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Annotated

from loky import cpu_count
from pydantic import Field

from solvers import limits
from solvers.experiments.execution.cluster import connected
from solvers.runtime.workers import WorkerPool
from solvers.validation import Model

_HEAD_START_SECONDS = 2.0  # about what it costs to start a process and load its kernels


class _Choice(Model):
    workers: Annotated[int, Field(ge=1, le=limits.WORKERS)] | None


@contextmanager
def engine(
    workers: int | None = None, scheduler: str | None = None, background: bool = False
) -> Iterator[tuple[Executor, int]]:
    """An executor and its number of workers: processes on this machine, or a Dask cluster.

    By default there is a process for each core, but only for work that outlasts a head start in this one.
    """
    workers = _Choice.checked({"workers": workers}).workers
    if scheduler:
        with connected(scheduler) as (executor, threads):
            yield executor, workers or threads
        return
    head_start = _HEAD_START_SECONDS if workers is None and not background else 0
    workers = workers or min(cpu_count(), limits.WORKERS)
    with WorkerPool(workers, background, head_start) as pool:
        yield pool, workers

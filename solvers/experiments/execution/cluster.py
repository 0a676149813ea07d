"""A Dask cluster as an executor. Dask is optional, so it is imported only to connect."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any
from uuid import uuid4

from solvers.runtime.workers import Answer
from solvers.text import InputError, Text

NO_DASK = Text(
    "A cluster needs Dask. Install it in Tourscape's folder: pip install '.[cluster]'",
    "使用集群需要 Dask。请在 Tourscape 的文件夹中安装：pip install '.[cluster]'",
)
NO_ANSWER = Text(
    "No Dask scheduler answers at “{address}”: {reason}", "“{address}”处没有 Dask 调度器响应：{reason}"
)
NO_WORKERS = Text(
    "The scheduler at “{address}” has no workers. Start some with `dask worker`.",
    "“{address}”处的调度器没有工作进程。请用 `dask worker` 启动。",
)

PATIENCE_SECONDS = 5.0
_MOST_WAITED_FOR = 1024


class _EventToken:
    """For workers on other machines: a flag that the scheduler keeps, and cancelling clears."""

    def __init__(self, client: Any) -> None:
        self._event = _dask().Event(f"tourscape-{uuid4().hex}", client)
        with suppress(Exception):  # without a scheduler, each run is reported as failed
            _check_connection(client)
            self._event.set()

    def is_cancelled(self) -> bool:
        return not self._event.is_set()

    def cancel(self) -> None:
        with suppress(Exception):  # nor must that cost the results in hand
            _check_connection(self._event.client)
            self._event.clear()


class _Cluster(Executor):
    """A thread waits for each task. Dask's own executor never answers if fetching a result fails."""

    def __init__(self, client: Any) -> None:
        self._client, self._waiters = client, ThreadPoolExecutor(_MOST_WAITED_FOR, "cluster")
        self._addresses = [address for address, threads in client.nthreads().items() for _ in range(threads)]

    def submit(self, task: Callable[..., Answer], /, *args: Any, **kwargs: Any) -> Future[Answer]:
        return self._waiters.submit(self._run_remotely, task, args, kwargs)

    def call_on(self, worker: int, task: Callable[..., Answer], /, *args: Any) -> Answer:
        """Where this worker's last task ran. If that process has gone, another takes its place."""
        worker %= len(self._addresses)
        wanted = self._addresses[worker]
        placing = {"workers": [wanted], "allow_other_workers": True}
        answer: Answer
        self._addresses[worker], answer = self._run_remotely(_with_address, (partial(task, *args),), placing)
        if self._addresses[worker] != wanted and wanted not in self._client.nthreads():
            raise ConnectionError("The worker was lost.")
        return answer

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._waiters.shutdown(wait=False, cancel_futures=True)

    def new_token(self) -> _EventToken:
        return _EventToken(self._client)

    def _run_remotely(self, task: Callable[..., Answer], args: Any, kwargs: Any) -> Answer:
        remote = self._client.submit(task, *args, pure=False, **kwargs)
        _check_connection(self._client)  # a task given after the scheduler was lost would wait for ever
        answer: Answer = remote.result()
        return answer


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster, and how many tasks it runs at once."""
    dask = _dask()
    try:
        client = dask.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(NO_ANSWER(address=address, reason=error)) from None
    with closing(client):
        try:
            client.wait_for_workers(1, timeout=2 * PATIENCE_SECONDS)
        except TimeoutError:
            raise InputError(NO_WORKERS(address=address)) from None
        with _Cluster(client) as cluster:
            yield cluster, sum(client.nthreads().values())


def _with_address(task: Callable[[], Answer]) -> tuple[str, Answer]:
    return _dask().get_worker().address, task()


def _check_connection(client: Any) -> None:
    if client.status != "running":
        raise ConnectionError("The connection to the scheduler was lost.")


def _dask() -> Any:
    try:
        return import_module("distributed")
    except ImportError:
        raise InputError(NO_DASK()) from None

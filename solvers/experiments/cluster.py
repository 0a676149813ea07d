"""A Dask cluster as an executor. Its workers need the same version of Tourscape."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from uuid import uuid4

from distributed import Client, Event
from distributed.cfexecutor import ClientExecutor

from solvers.text import InputError, Text

NO_ANSWER = Text(
    "No Dask scheduler answers at “{address}”: {reason}", "“{address}”处没有 Dask 调度器响应：{reason}"
)
NO_WORKERS = Text(
    "The scheduler at “{address}” has no workers. Start some with `dask worker`.",
    "“{address}”处的调度器没有工作进程。请用 `dask worker` 启动。",
)

PATIENCE_SECONDS = 5


class _EventLease:
    """For workers on other machines: a flag that the scheduler keeps."""

    def __init__(self, client: Client) -> None:
        self._event = Event(f"tourscape-{uuid4().hex}", client)
        with suppress(OSError, RuntimeError):  # without a scheduler, each run is reported as failed
            self._event.set()

    def holds(self) -> bool:
        return bool(self._event.is_set())

    def end(self) -> None:
        with suppress(OSError, RuntimeError):
            self._event.clear()


class _Cluster(ClientExecutor):  # type: ignore[misc]
    def new_lease(self) -> _EventLease:
        return _EventLease(self._client)


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster, and how many tasks it runs at once."""
    try:
        client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(NO_ANSWER(address=address, reason=error)) from None
    try:
        try:
            client.wait_for_workers(1, timeout=2 * PATIENCE_SECONDS)
        except TimeoutError:
            raise InputError(NO_WORKERS(address=address)) from None
        yield _Cluster(client, pure=False), sum(client.nthreads().values())
    finally:
        client.close()

"""A Dask cluster of two workers on loopback, whose processes a test may kill."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from distributed import Client


@contextmanager
def _dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
    with subprocess.Popen(
        [*command, "--dashboard-address", "127.0.0.1:0"],
        stderr=subprocess.DEVNULL,
        env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def loopback_cluster(folder):
    """Its address, its scheduler and its workers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        scheduler = stack.enter_context(_dask(folder, "scheduler", "--port", str(port)))
        worker = ("worker", address, "--nthreads=1", "--no-nanny")
        workers = [stack.enter_context(_dask(folder, *worker)) for _ in "ab"]
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, scheduler, workers

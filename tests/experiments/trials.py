"""Small plans, and executors that meddle with them."""

import os
import signal
import time
from concurrent.futures import Executor, ThreadPoolExecutor

from solvers.experiments import Experiment, Plan
from solvers.experiments.execution.tasks import RunJob
from solvers.problems import presets


def plan(*solvers, **fields):
    contenders = [{"solver": solver} for solver in solvers or ["hopfield"]]
    cities = None if "fresh_cities" in fields else presets.classic()
    return Plan.checked({"problem": cities, "contenders": contenders, "runs": 20, **fields})


def axes(*sizes):
    names = ("temperature", "bias")
    return [{"parameter": name, "values": [0.5] * size} for name, size in zip(names, sizes, strict=False)]


def carried_out(planned, executor=None, workers=1, on_progress=None):
    with ThreadPoolExecutor(workers) as threads:
        made = Experiment(planned, executor or threads, workers)
        made.run(on_progress)
    return made


def outcomes(made):
    """All but the times."""
    return [made.result(index).summary() | {"seconds": 0} for index in range(made.total)]


def kill_this_process():
    os.kill(os.getpid(), signal.SIGKILL)


def break_down():
    raise ZeroDivisionError("a fault in the solver")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Meddling(Executor):
    """Does some mischief in the worker, before the run with this seed."""

    def __init__(self, executor, seed, mischief):
        self.executor, self.seed, self.mischief = executor, seed, mischief

    def submit(self, work, job, *rest):
        seed, mischief = self.seed, self.mischief

        def meddled(each, check_cancelled):
            if each == seed and isinstance(job, RunJob):
                mischief()
            return job(each, check_cancelled)

        return self.executor.submit(work, meddled, *rest)

import os
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from solvers import InputError
from solvers.experiments import Experiment, engine
from solvers.experiments.execution import cluster
from solvers.runtime.workers import WorkerPool
from tests.clusters import loopback_cluster
from tests.experiments.trials import (
    Meddling,
    break_down,
    carried_out,
    kill_this_process,
    outcomes,
    plan,
    wait_until,
)

PLAN = plan("hopfield", "hopfield-abd", runs=60)
ENDLESS = plan("hopfield-abd", budget={"time_limit": 1e6})


@pytest.fixture(scope="module")
def expected():
    return outcomes(carried_out(PLAN))


@pytest.fixture(scope="module")
def pool():
    with engine(2) as (executor, _):
        yield executor


def test_results_are_the_same_for_any_number_of_workers(pool, expected):
    assert outcomes(carried_out(PLAN, pool, 2)) == expected
    assert outcomes(carried_out(PLAN, None, 5)) == expected


def test_a_killed_worker_costs_neither_of_two_experiments_a_run(pool, expected, tmp_path):
    def kill_once():
        if not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            kill_this_process()

    with ThreadPoolExecutor(2) as threads:
        both = list(
            threads.map(lambda each: carried_out(PLAN, each, 2), [Meddling(pool, 30, kill_once), pool])
        )
    assert (tmp_path / "killed").exists()
    assert list(map(outcomes, both)) == [expected, expected]


@pytest.mark.parametrize(
    ("mischief", "cause"), [(break_down, "a fault in the solver"), (kill_this_process, "TerminatedWorker")]
)
def test_a_run_that_fails_is_reported_alone(pool, mischief, cause):
    made = carried_out(plan(), Meddling(pool, 12, mischief), 2)
    [failed] = [row for row in made.rows(0) if row["status"] == "failed"]
    assert failed["seed"] == 12
    assert cause in failed["error"]
    [group] = made.summary()["groups"]
    assert (group["runs"], group["failed"], group["valid"]["count"] + group["invalid"]["count"]) == (
        20,
        1,
        19,
    )
    with pytest.raises(InputError, match=cause):
        made.result(12)


def test_an_executor_that_is_gone_fails_every_run():
    with engine(1) as (gone, _):
        pass
    made = carried_out(plan(runs=5000), gone)
    assert made.summary()["groups"][0]["failed"] == 5000


def test_cancelling_keeps_what_is_done_of_every_group(pool):
    def cancel_soon(made):
        if all(group["runs"] for group in made.summary()["groups"]):
            made.cancel()

    made = carried_out(plan("hopfield", "hopfield-abd", runs=100_000), pool, 2, cancel_soon)
    assert (made.finished, made.cancelled) == (True, True)
    assert 2 <= made.done == sum(len(made.rows(group, count=made.total)) for group in (0, 1)) < made.total
    with pytest.raises(InputError, match="not been made"):
        made.result(made.total - 1)


def _cancel_endless_runs(executor):
    """Only workers that gave those runs up can do what follows."""
    made = carried_out(ENDLESS, executor, 2, lambda made: made.seconds > 1 and made.cancel())
    assert made.done == 0
    assert executor.submit(abs, -1).result(timeout=120) == 1


def test_cancelling_frees_the_workers(pool):
    _cancel_endless_runs(pool)


def test_processes_start_only_after_the_head_start():
    with WorkerPool(2, head_start=600) as patient:
        assert {patient.submit(os.getpid).result() for _ in range(5)} == {os.getpid()}
    with WorkerPool(2, head_start=0.05) as hasty:
        wait_until(lambda: hasty.submit(os.getpid).result() != os.getpid())


def test_a_cluster_gives_the_same_results_and_outlives_a_worker(expected, tmp_path):
    with ExitStack() as stack:
        address, scheduler, workers = stack.enter_context(loopback_cluster(tmp_path))
        executor, count = stack.enter_context(engine(scheduler=address))
        assert count == 2
        _cancel_endless_runs(executor)
        killed_at = []

        def kill_part_way(made):
            if made.done >= 4 and not killed_at:
                killed_at.append(made.done)
                workers[0].kill()

        made = carried_out(PLAN, executor, 2, kill_part_way)
        assert killed_at[0] < made.total
        assert outcomes(made) == expected

        orphan = Experiment(plan(runs=20_000), executor, 2)
        orphan.run(lambda made: made.done and scheduler.kill())
        assert 0 < orphan.summary()["groups"][0]["failed"] < orphan.done == orphan.total


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match=address), engine(scheduler=address):
            pass


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"\[cluster\]"), engine(scheduler="127.0.0.1:0"):
        pass

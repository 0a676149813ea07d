"""The order in which rooms get the workers, and what a pause leaves unchanged."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.live.rooms import sharing
from app.live.rooms.sharing import Priority, Share, SharedWorkers
from solvers.experiments.execution.cancellation import NoToken
from solvers.experiments.execution.tasks import jobs_of, work
from solvers.experiments.route_table import tabulate
from solvers.problems import presets
from solvers.runs.run import new_run
from solvers.runs.solving import Budget, execute
from solvers.runtime import pausing
from tests.experiments.trials import carried_out, outcomes, plan, wait_until
from tests.live.client import PATIENCE
from tests.live.rooms.test_registry import occupied, served

RUN = new_run(presets.classic(), "hopfield-abd")
ENDLESS = Budget(time_limit=1e6)


@pytest.fixture
def room():
    """Makes rooms that share one worker."""
    with ThreadPoolExecutor(1) as executor:
        workers = SharedWorkers(executor, 1)
        yield lambda priority=Priority.WATCHED: Share(workers, lambda: priority)
        wait_until(lambda: not pausing._tasks)
        workers.close()


def blocking(share):
    """Keeps the worker from every room of a lower rank until the event is set."""
    begun, release = threading.Event(), threading.Event()
    share.submit(lambda: (begun.set(), release.wait(PATIENCE)))
    assert begun.wait(PATIENCE)
    return release


def test_the_presenter_goes_first_and_a_closed_tab_last(room, monkeypatch):
    monkeypatch.setattr(sharing, "SMALL_SECONDS", PATIENCE)
    order, presenter = [], room(Priority.PRESENTED)
    release = blocking(presenter)
    shares = {"closed": room(Priority.UNWATCHED), "student": room(), "presenter": presenter}
    tasks = [share.submit(order.append, name) for name, share in shares.items() for _ in "ab"]
    wait_until(shares["student"].is_waiting)
    assert not presenter.is_waiting()
    release.set()
    for task in tasks:
        task.result(PATIENCE)
    assert order == ["presenter", "presenter", "student", "student", "closed", "closed"]


def test_small_work_goes_before_even_the_presenters_large_work(room):
    presenter, student, newcomer = room(Priority.PRESENTED), room(), room()
    for share in (presenter, student):
        share.charge(10 * sharing.SMALL_SECONDS)
    assert sorted([student, presenter, newcomer], key=Share.rank) == [newcomer, presenter, student]


@pytest.mark.parametrize(
    "long_work",
    [
        (execute, RUN, ENDLESS),
        (tabulate, new_run(presets.uniform(100), "hopfield-learning"), 1000),
        (work, jobs_of(plan("iterated", fresh_cities=1000))[0][0], range(1), NoToken()),
    ],
    ids=["run", "table", "optimum"],
)
def test_long_work_pauses_for_a_small_experiment_and_ends_when_cancelled(room, long_work):
    long = room(Priority.UNWATCHED).submit(*long_work)
    wait_until(lambda: pausing._tasks)
    [thread] = pausing._tasks.values()
    release = blocking(room())
    wait_until(lambda: thread._paused)
    assert outcomes(carried_out(plan(), room())) == outcomes(carried_out(plan()))
    assert long.cancel()
    release.set()
    wait_until(lambda: not thread.is_alive())
    assert not thread.answer.done()


def test_a_paused_run_keeps_its_time_and_comes_to_the_same_result(room, monkeypatch):
    budget, hours, real = Budget(steps=200_000, time_limit=1800), [], pausing.perf_counter
    monkeypatch.setattr(pausing, "perf_counter", lambda: real() + 3600 * len(hours))
    begun, overtaken = threading.Event(), threading.Event()

    def between_slices(*_):
        begun.set()
        overtaken.wait(PATIENCE)

    paused = room(Priority.UNWATCHED).submit(execute, RUN, budget, between_slices)
    assert begun.wait(PATIENCE)
    [thread] = pausing._tasks.values()
    release = blocking(room())
    overtaken.set()
    wait_until(lambda: thread._paused)
    hours.append(1)
    release.set()
    result, alone = paused.result(PATIENCE), execute(RUN, budget)
    assert thread.paused_seconds > budget.time_limit
    assert result.summary() | {"seconds": 0} == alone.summary() | {"seconds": 0}


def test_a_paused_task_that_was_lost_begins_again(room):
    beginnings, lost = [], threading.Event()
    task = room().submit(lambda: (beginnings.append(1), lost.wait(PATIENCE)))
    wait_until(lambda: beginnings)
    pausing._tasks.clear()
    wait_until(lambda: len(beginnings) == 2)
    lost.set()
    assert task.result(PATIENCE) == (None, True)


def test_a_rooms_priority_follows_its_tab():
    async def scene(rooms):
        room, viewer = await occupied(rooms)
        [(name, tab)] = rooms.tabs.items()
        [page] = tab.rooms
        assert rooms._priority(name, page) is Priority.WATCHED
        tab.presented = page
        assert rooms._priority(name, page) is Priority.PRESENTED
        room.leave(viewer)
        assert rooms._priority(name, page) is Priority.UNWATCHED

    served(scene)

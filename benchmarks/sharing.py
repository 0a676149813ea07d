"""A small experiment's time alone, and beside another room's long work: `python -m benchmarks.sharing`."""

import argparse
import threading
import time
from collections.abc import Callable
from statistics import median

from app.live.rooms.sharing import Priority, Share, SharedWorkers
from solvers.experiments import Experiment, Plan, engine
from solvers.experiments.route_table import tabulate
from solvers.problems import presets
from solvers.runs.run import new_run

_REPEATS = 3
_HEAD_START_SECONDS = 0.5


def _plan(solver: str, cities: int, runs: int, **fields: object) -> Plan:
    contenders = [{"solver": solver}]
    return Plan.checked(
        {"problem": presets.uniform(cities), "contenders": contenders, "runs": runs, **fields}
    )


def _small_seconds(workers: SharedWorkers) -> float:
    times = []
    for _ in range(_REPEATS):
        share = Share(workers, lambda: Priority.WATCHED)
        made = Experiment(_plan("hopfield-learning", 10, 20, learning_steps=23), share, workers.count)
        made.run()
        assert made.first_error is None
        times.append(made.seconds)
    return median(times)


def _start(share: Share, count: int, plan: Plan | None) -> Callable[[], object]:
    """An experiment, or without a plan the paper's table. Returns what stops it."""
    if plan is None:
        run = new_run(presets.uniform(100), "hopfield-learning")
        tables = [share.submit(tabulate, run, 1000) for _ in range(count)]
        return lambda: [table.cancel() for table in tables]
    made = Experiment(plan, share, count)
    threading.Thread(target=made.run, daemon=True).start()
    return made.cancel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--presenter", action="store_true", help="the long work is the presenter's")
    options = parser.parse_args()
    priority = Priority.PRESENTED if options.presenter else Priority.WATCHED
    scenes = {
        "100 runs on 200 cities": _plan("hopfield-learning", 200, 100),
        "runs of a minute": _plan("hopfield-learning", 30, 100, budget={"time_limit": 60}),
        "optima of 1,000 cities": _plan("local-search", 10, 100, problem=None, fresh_cities=1000),
        "the paper's table": None,
    }
    with engine(options.workers, background=True) as (executor, count):
        workers = SharedWorkers(executor, count)
        _small_seconds(workers)  # starts the processes
        alone = _small_seconds(workers)
        print(f"{'alone':24}{alone:6.2f} s")
        for name, plan in scenes.items():
            stop = _start(Share(workers, lambda: priority), count, plan)
            time.sleep(_HEAD_START_SECONDS)
            beside = _small_seconds(workers)
            stop()
            print(f"{name:24}{beside:6.2f} s {beside / alone:5.1f} times")
        workers.close()


if __name__ == "__main__":
    main()

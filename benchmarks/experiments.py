"""What a second worker gains, and the memory of many short runs. Use an idle Linux machine.

python -m benchmarks.experiments [--quick]
"""

import subprocess
import sys
from contextlib import suppress
from time import perf_counter, sleep

import numpy as np
import psutil

from solvers import experiment
from solvers.problems import presets

SOLVER = "hopfield-abd"
CITIES = presets.uniform(16)


def seconds_for(runs: int, workers: int) -> float:
    """From the call to its return, with the start of the processes and the search for the optimum."""
    started = perf_counter()
    experiment(CITIES, SOLVER, runs=runs, workers=workers)
    return perf_counter() - started


def report_speed_up(seconds: float) -> None:
    [trial] = experiment(CITIES, SOLVER, runs=100, workers=1).summary()["groups"]
    runs = max(2, round(seconds / trial["seconds"]["mean"]))
    one, two = seconds_for(runs, 1), seconds_for(runs, 2)
    print(f"{runs:,} runs: {one:.1f} s on one worker, {two:.1f} s on two: {one / two:.2f}× (goal 1.7×)")


def report_memory(runs: int) -> None:
    options = f"--fresh 10 --solver local-search --runs {runs} --workers 2 --json".split()
    arguments = [sys.executable, "-m", "app", "experiment", *options]
    peaks = np.zeros(3)
    with psutil.Popen(arguments, stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            with suppress(psutil.Error):  # a process may end while it is read
                peaks = np.maximum(peaks, _memory(command))
            sleep(0.1)
        if command.wait():
            sys.exit("The experiment failed.")
    own, together, summed = peaks / 1e6
    print(
        f"{runs:,} short runs with --json: {own:.0f} MB in the command, and {together:.0f} MB with its two "
        f"workers (goal 500 MB); {summed:.0f} MB if shared libraries count again in each process"
    )


def _memory(command: psutil.Process) -> tuple[int, int, int]:
    """The command's resident set; that and its workers' shares (Linux); and the sum of resident sets."""
    own = command.memory_info().rss
    workers = [each.memory_full_info() for each in command.children(recursive=True)]
    return own, own + sum(each.pss for each in workers), own + sum(each.rss for each in workers)


def main() -> None:
    quick = "--quick" in sys.argv
    report_speed_up(1 if quick else 20)
    report_memory(2000 if quick else 100_000)


if __name__ == "__main__":
    main()

"""What a second worker gains, and the memory of many short runs. Use an idle machine.

python -m benchmarks.experiments [--quick]
"""

import subprocess
import sys
from time import perf_counter, sleep

import psutil

from solvers import experiment
from solvers.problems import presets

SOLVER = "hopfield-abd"
CITIES = presets.uniform(16)


def seconds_for(runs: int, workers: int) -> float:
    """From the call to its return, with the start of the processes and the yardstick."""
    started = perf_counter()
    experiment(CITIES, SOLVER, runs=runs, workers=workers)
    return perf_counter() - started


def report_speed_up(seconds: float) -> None:
    [trial] = experiment(CITIES, SOLVER, runs=100, workers=1).summary()["groups"]
    runs = max(2, round(seconds / trial["seconds"]["mean"]))
    one, two = seconds_for(runs, 1), seconds_for(runs, 2)
    print(f"{runs:,} runs: {one:.1f} s on one worker, {two:.1f} s on two: {one / two:.2f}× (goal 1.7×)")


def report_memory(runs: int) -> None:
    """Resident memory, sampled twenty times a second. The sum counts shared libraries in each process."""
    options = f"--fresh 10 --solver local-search --runs {runs} --workers 2 --json".split()
    started, own, whole = perf_counter(), 0, 0
    with subprocess.Popen(
        [sys.executable, "-m", "app", "experiment", *options], stdout=subprocess.DEVNULL
    ) as command:
        process = psutil.Process(command.pid)
        while command.poll() is None:
            sizes = _resident(process)
            own, whole = max(own, sum(sizes[:1])), max(whole, sum(sizes))
            sleep(0.05)
    if command.returncode:
        sys.exit("The experiment failed.")
    print(
        f"{runs:,} short runs with --json in {perf_counter() - started:.0f} s: at most {own / 1e6:.0f} MB "
        f"in the command, and {whole / 1e6:.0f} MB with its two workers (goal 500 MB)"
    )


def _resident(process: psutil.Process) -> list[int]:
    try:
        return [each.memory_info().rss for each in (process, *process.children(recursive=True))]
    except psutil.NoSuchProcess:
        return []


def main() -> None:
    quick = "--quick" in sys.argv
    report_speed_up(1 if quick else 20)
    report_memory(2000 if quick else 100_000)


if __name__ == "__main__":
    main()

"""The processor time of one round (a sweep, a move, a cooling step) of every solver, at two sizes.

    python -m benchmarks.sweeps [--against OTHER_CHECKOUT] [--solvers NAME ...]

Each checkout is timed in a process of its own. They take turns, so that a busy machine slows both alike.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from solvers.clock import ROUND
from solvers.problems import presets
from solvers.problems.binary.queens import Queens
from solvers.problems.kinds import Problem
from solvers.problems.networks import Network, Patterns
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run

SIZES = {"cities": (10, 100), "network": (3, 12), "patterns": (5, 16), "queens": (8, 30)}
ROUNDS = 200  # from the start of a run
SECONDS = 0.05  # the least that one timing lasts
TIMINGS = 7  # the quickest counts


def problem_of(kind: str, size: int) -> Problem:
    rng = np.random.default_rng(0)
    if kind == "network":
        weights = np.triu(rng.normal(size=(size, size)), 1)
        rows = (weights + weights.T).tolist()
        return Network.checked({"weights": rows, "thresholds": [0.1] * size, "start": [1] * size})
    if kind == "patterns":
        stored = tuple("".join(map(str, row)) for row in rng.integers(2, size=(3, size * size)))
        return Patterns(side=size, stored=stored, cue=stored[0])
    return Queens(size=size) if kind == "queens" else presets.uniform(size)


def round_time(name: str, size: int) -> float:
    start = Playhead(new_run(problem_of(solver_class(name).problem_kinds[0], size), name))
    start.copy().advance({ROUND: ROUNDS})  # compiles
    seconds, rounds = 0.0, 0
    while seconds < SECONDS:
        playhead, before = start.copy(), time.thread_time()
        playhead.advance({ROUND: ROUNDS})
        seconds += time.thread_time() - before
        rounds += max(playhead.count(ROUND), 1)
    return seconds / rounds


@contextmanager
def timer(checkout: Path) -> Iterator[Callable[[str, int], float]]:
    """`round_time` with the solvers of that checkout, which need not have this file."""
    command = [sys.executable, "-P", __file__, "--worker"]
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True) as worker:

        def ask(name: str, size: int) -> float:
            assert worker.stdin
            assert worker.stdout
            print(name, size, file=worker.stdin, flush=True)
            return float(worker.stdout.readline())

        yield ask


def work() -> None:
    for line in sys.stdin:
        name, size = line.split()
        print(round_time(name, int(size)) if name in SOLVERS else np.nan, flush=True)


def compare(names: list[str], checkouts: list[Path]) -> None:
    print(f"{'solver':20}{'size':>5}{'µs a round':>12}" + f"{'other':>12}{'ratio':>7}" * (len(checkouts) - 1))
    with ExitStack() as stack:
        timers = [stack.enter_context(timer(checkout)) for checkout in checkouts]
        for name in names:
            for size in SIZES[solver_class(name).problem_kinds[0]]:
                timings = [[ask(name, size) for ask in timers] for _ in range(TIMINGS)]
                here, *others = 1e6 * np.min(timings, axis=0)
                ratios = "".join(f"{other:12.2f}{here / other:7.2f}" for other in others)
                print(f"{name:20}{size:5}{here:12.2f}{ratios}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="another checkout, such as a git worktree")
    parser.add_argument("--solvers", nargs="+", choices=SOLVERS, default=list(SOLVERS))
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.against and not (options.against / "solvers").is_dir():
        parser.error(f"{options.against} is not a checkout of Tourscape")
    if options.worker:
        work()
    else:
        compare(options.solvers, [Path(__file__).parents[1], *filter(None, [options.against])])


if __name__ == "__main__":
    main()

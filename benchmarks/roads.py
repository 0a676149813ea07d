"""How good the tours of the network on the roads are, beside other solvers, and what each learned term adds.

    TOURSCAPE_DATA=folder python -m benchmarks.roads [--quick] [--alone] [PART]...

A part is a row of the table (50, 100, medium, 1000, large, 10000) or `terms`. The folder holds
tsplib/NAME.tsp and tsplib/optima.json. Times are processor seconds on one core.
"""

import argparse
import json
import os
import resource
from collections.abc import Callable
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.hopfield import HELD_OUT, Case, cases, excess, summary
from benchmarks.maps import shaped
from solvers import load, solve
from solvers.parameters import Settings
from solvers.problems import presets
from solvers.runs.run import fits, new_run

NAME = "hopfield-roads"
RIVALS = ("hopfield-learning", "elastic", "iterated")
RIVALS_SECONDS = 30  # they seldom stop early, so each gets only as many of a row's first maps as fit in this

# Each row of the table is the best of its settings, on the very maps that it is reported on.
TERMS: dict[str, list[Settings]] = {
    "the whole rule": [{}],
    "without thresholds": [{"threshold_rate": 0}],
    "without moats": [{"moat_rate": 0}],
    "with fixed penalties": [{"penalty_rate": 0, "fading": "never", "penalty": each} for each in (0.3, 1, 3)],
    "without fading": [{"fading": "never"}, {"fading": "never", "penalty_rate": 0.001}],
    "fading everywhere": [{"fading": "all"}],
}
TERMS_MAPS, TERMS_SECONDS = (200, 8), 0.5


def tsplib(*names: str) -> list[Case]:
    folder = Path(os.environ["TOURSCAPE_DATA"]) / "tsplib"
    optima = json.loads((folder / "optima.json").read_text())
    return [(load(folder / f"{name}.tsp"), optima[name]) for name in names]


def generated(count: int, seconds: float, *shapes: str) -> list[Case]:
    """Measured against what `iterated` finds in so many seconds."""
    maps = [shaped(shape, count, HELD_OUT + index) for index, shape in enumerate(shapes)]
    return [(cities, solve(cities, "iterated", time_limit=seconds).length or 0.0) for cities in maps]


ROWS: dict[str, tuple[float, Callable[[], list[Case]]]] = {
    "50": (1, lambda: cases(50, 6) + cases(30, 2) + cases(15, 2)),
    "100": (5, lambda: cases(100, 3)),
    "medium": (
        10,
        lambda: (
            tsplib("qa194", "tsp225", "ch150", "kroA100")
            + generated(300, 1, "uniform", "clustered", "grid", "duplicates", "no road")
        ),
    ),
    "1000": (30, lambda: generated(1000, 4, "uniform", "uniform")),
    "large": (30, lambda: tsplib("pr1002", "att532", "gr666", "lu980", "pr2392")),
    "10000": (120, lambda: generated(10_000, 20, "uniform")),
}


def excesses(known: list[Case], solver: str, settings: Settings, seconds: float) -> np.ndarray:
    runs = [(new_run(cities, solver, settings, seed), length) for seed, (cities, length) in enumerate(known)]
    return np.array([excess(run, length, seconds) for run, length in runs])


def report_row(row: str, share: float, alone: bool) -> None:
    seconds, known = ROWS[row][0] * share, ROWS[row][1]()
    print(f"| {row}, {seconds:g} s | runs | valid | optimal | mean excess |")
    ours = excesses(known, NAME, {}, seconds)
    print(f"| {NAME} | {len(ours)} | {summary(ours)} |")
    print("   ", *(f"{index}: {each:.3%}" for index, each in enumerate(ours) if each > 1e-9), flush=True)
    if alone:
        print(
            f"    the process has peaked at {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB"
        )
        return
    few = known[: max(1, int(RIVALS_SECONDS // ROWS[row][0]))]
    for solver in (NAME, *RIVALS):
        if all(fits(cities, solver) for cities, _ in few):
            found = ours[: len(few)] if solver == NAME else excesses(few, solver, {}, seconds)
            print(f"| {solver} | the first {len(few)} | {summary(found)} |", flush=True)


def report_terms(share: float) -> None:
    known = generated(TERMS_MAPS[0], 0.3, *["uniform", "clustered"] * (TERMS_MAPS[1] // 2))
    print(f"| {TERMS_MAPS[0]} cities, {TERMS_SECONDS * share:g} s | valid | optimal | mean excess |")
    for title, choices in TERMS.items():
        tried = [excesses(known, NAME, settings, TERMS_SECONDS * share) for settings in choices]
        print(f"| {title} | {summary(min(tried, key=lambda each: np.minimum(each, 1).mean()))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--quick", action="store_true", help="a tenth of the time limits")
    parser.add_argument(
        "--alone", action="store_true", help="without the other solvers, and with the memory on Linux"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - {*ROWS, "terms"}:
        parser.error(f"no part {unknown.pop()}; choose from {', '.join(ROWS)}, terms")
    for solver in (NAME, *RIVALS):
        solve(presets.classic(), solver, steps=1000)  # compiling is not solving
    share = 0.1 if arguments.quick else 1.0
    with threadpool_limits(1):
        for part in arguments.parts or (*ROWS, "terms"):
            if part == "terms":
                report_terms(share)
            else:
                report_row(part, share, arguments.alone)
            print()


if __name__ == "__main__":
    main()

"""Mean-field annealing and the chaotic network on maps that their defaults were not tuned on.

    [TOURSCAPE_DATA=folder] python -m benchmarks.annealed_networks [OPTIONS]

Excess is over the published optimum on TSPLIB, elsewhere over the tour of `iterated`. Times are processor
seconds on one core.
"""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from solvers import Cities, load, solve
from solvers.clock import REST, WORK
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run

SHAPES = ("uniform", "clustered", "near-collinear", "far outlier", "duplicates")
TSPLIB = ("berlin52", "kroA100", "ch150", "si175", "qa194", "tsp225")
FIRST_SEED = 1000  # tuning used seeds below 100

Case = tuple[Cities, float]  # with the length to compare with


def shaped(shape: str, count: int, seed: int) -> Cities:
    """A map at a random scale."""
    rng = np.random.default_rng(seed)
    points = rng.random((count, 2))
    if shape == "clustered":
        points = presets.clusters(count, seed).layout
    elif shape == "near-collinear":
        points[:, 1] *= 0.01
    elif shape == "far outlier":
        points[0] = 10 ** rng.uniform(1, 3, 2)
    elif shape == "duplicates":
        points[count // 2 :] = points[rng.integers(count // 2, size=count - count // 2)]
    return Cities(points=points * 10 ** rng.uniform(-6, 6))


def made_cases(shape: str, count: int, maps: int) -> list[Case]:
    made = [shaped(shape, count, FIRST_SEED + index) for index in range(maps)]
    return [(cities, solve(cities, "iterated").length or np.nan) for cities in made]


def tsplib_cases(names: Sequence[str]) -> Iterator[tuple[str, list[Case]]]:
    if "TOURSCAPE_DATA" in os.environ:
        folder = Path(os.environ["TOURSCAPE_DATA"]) / "tsplib"
        optima = json.loads((folder / "optima.json").read_text())
        yield from ((name, [(load(folder / f"{name}.tsp"), optima[name])]) for name in names)


def measured(solver: str, case: Case, seed: int, seconds: float) -> tuple[float, float, float]:
    """The time that the solver's own rule takes, the excess then, and the excess when the time is up."""
    (cities, shortest), started = case, process_time()
    playhead = Playhead(new_run(cities, solver, seed=seed))
    playhead.advance({REST: 1})
    taken, first = process_time() - started, playhead.best_length or np.inf
    while process_time() - started < seconds:
        playhead.advance({WORK: playhead.count(WORK) + 10**6})
    return taken, first / shortest - 1, (playhead.best_length or np.inf) / shortest - 1


def report(solver: str, title: str, cases: Sequence[Case], seconds: float = 0) -> None:
    taken, first, last = np.transpose(
        [measured(solver, case, seed, seconds) for seed, case in enumerate(cases)]
    )
    valid = first[np.isfinite(first)]
    cells = [title, len(cases[0][0]), f"{len(valid)}/{len(cases)}", f"{taken.mean():.2f} s"]
    cells.append(f"{valid.mean():z.1%}" if len(valid) else "")
    cells.append(f"{last.mean():z.1%} in {seconds:g} s" if seconds else np.count_nonzero(valid < 1e-9))
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def begin(solver: str, last_column: str) -> None:
    solve(presets.classic(), solver)  # compiling is not timed
    print(
        f"\n{solver}\n\n| maps | cities | valid | own rule | excess | {last_column} |\n" + "| --- " * 6 + "|"
    )


def report_mean_field(quick: bool, seconds: float, cities: int | None) -> None:
    begin("mean-field", "given time")
    for count in (cities,) if cities else (100,) if quick else (100, 200):
        for shape in SHAPES:
            report("mean-field", shape, made_cases(shape, count, 1 if quick else 3), seconds * count / 100)
    for name, cases in tsplib_cases(TSPLIB[:2] if quick else TSPLIB):
        report("mean-field", name, cases, seconds * max(1, round(len(cases[0][0]) / 100)))


def report_chaotic(quick: bool) -> None:
    begin("chaotic", "no excess")
    report("chaotic", "classic", [(presets.classic(), 2.690671)] * (10 if quick else 100))
    for count, maps in ((10, 10),) if quick else ((10, 50), (20, 20), (50, 10)):
        for shape in SHAPES if count < 50 else SHAPES[:2]:
            report("chaotic", shape, made_cases(shape, count, maps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="fewer and smaller maps")
    parser.add_argument("--seconds", type=float, default=1, help="mean-field's time for each 100 cities")
    parser.add_argument("--cities", type=int, help="the size of mean-field's random maps")
    parser.add_argument("--only", choices=("mean-field", "chaotic"))
    arguments = parser.parse_args()
    if arguments.only != "chaotic":
        report_mean_field(arguments.quick, arguments.seconds, arguments.cities)
    if arguments.only != "mean-field":
        report_chaotic(arguments.quick)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

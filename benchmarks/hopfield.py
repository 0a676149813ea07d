"""How good the learning network's tours are, what each part adds, and how legible and quick its runs are.

    TOURSCAPE_DATA=folder python -m benchmarks.hopfield [--quick] [PART]...

A part is a number of cities from the table, `tsplib`, `parts`, `legibility`, `opening` or `speed`. The folder
holds tsplib/NAME.tsp and tsplib/optima.json. Times are processor seconds on one core.
"""

import argparse
import copy
import json
import math
import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from app.live.stages.examples import example
from app.live.stages.player import DWELL_SECONDS
from benchmarks.maps import SHAPES, shaped
from benchmarks.paper import least_seconds
from solvers import Cities, load, solve
from solvers.arrays import Floats
from solvers.bounds import optimum
from solvers.clock import MINIMUM, MOMENT, NEVER, ROUND, WORK
from solvers.hopfield.engines.potts import Coefficients
from solvers.hopfield.learning.solver import LearningState
from solvers.parameters import Settings
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import Run, new_run

NAME = "hopfield-learning"
TABLE = {10: (1, 30), 20: (1, 30), 30: (3, 10), 50: (5, 5), 60: (5, 3), 100: (10, 2), 200: (30, 1)}  # s, maps
TSPLIB = ("burma14", "ulysses16", "gr17", "gr24", "bayg29", "bays29", "att48", "eil51", "berlin52", "st70")
HELD_OUT = 3141  # no default was chosen on maps from this seed on
TIE = 1e-9

EQUAL_WORK = {12: (10**6, 60), 20: (10**7, 40), 50: (10**9, 6)}  # weights read, and maps
_FIXED_ROWS = (2, 2.5, 3, 4, 6)
# Each row of the table is the best of its settings, on the very maps that it is reported on.
PARTS_OF_THE_RULE: dict[str, list[Settings]] = {
    "learning": [{}],
    "without edge lifts": [{"edge_rate": 0}],
    "without thresholds": [{"threshold_rate": 0}],
    "without row weights": [{"row_rate": 0, "rows": rows} for rows in _FIXED_ROWS],
    "without fading of rows": [{"row_fading": 0}],
    "heat alone": [
        {"rate": 0, "rows": rows, "warming": warming, "cooling": cooling}
        for rows, warming, cooling in product(_FIXED_ROWS, (0.5, 1.2, 2.5), (0.03, 0.15, 0.4))
    ],
    "restarts alone": [
        {"rate": 0, "rows": rows, "restart": True, "temperature": temperature}
        for rows, temperature in product(_FIXED_ROWS, (0, 0.2, 0.4))
    ],
}

Case = tuple[Cities, float]  # with the length to compare with


def cases(n: int, count: int, shapes: Sequence[str] = SHAPES) -> list[Case]:
    """The shapes in turn, `count` times, each with its optimum or the best tour known."""
    maps = [shaped(shape, n, HELD_OUT + index) for index in range(count) for shape in shapes]
    return [(cities, optimum(cities).length) for cities in maps]


def excess(run: Run, reference: float, seconds: float = math.inf, work: int = NEVER) -> float:
    """Infinite without a valid tour. The solver is not told the reference; reaching it only ends the wait."""
    deadline, playhead, ratio = process_time() + seconds, Playhead(run), math.inf
    while ratio > 1 + TIE and not playhead.reached({WORK: work}):
        playhead.advance({WORK: min(work, playhead.count(WORK) + 2_000_000)})
        if process_time() > deadline:
            break
        ratio = playhead.state.clock.best_length / reference
    return ratio - 1


def excesses(known: list[Case], settings: Settings, seconds: float = math.inf, work: int = NEVER) -> Floats:
    runs = [(new_run(cities, NAME, settings, seed), length) for seed, (cities, length) in enumerate(known)]
    return np.array([excess(run, length, seconds, work) for run, length in runs])


def summary(found: Floats) -> str:
    valid = np.isfinite(found)
    mean = f"{found[valid].mean():z.3%}" if valid.any() else "—"
    return f"{valid.mean():.0%} | {np.mean(found <= TIE):.1%} | {mean}"


def report_size(n: int, share: float) -> None:
    seconds, count = TABLE[n]
    found = excesses(cases(n, math.ceil(count * share)), {}, seconds * share)
    print("| cities | limit | runs | valid | optimal | mean excess |")
    print(f"| {n} | {seconds * share:g} s | {len(found)} | {summary(found)} |")
    for shape, column in zip(SHAPES, found.reshape(-1, len(SHAPES)).T, strict=True):
        print(f"    {shape}: {summary(column)}", flush=True)


def report_tsplib(share: float) -> None:
    folder = Path(os.environ["TOURSCAPE_DATA"]) / "tsplib"
    optima = json.loads((folder / "optima.json").read_text())
    for name in TSPLIB:
        run = new_run(load(folder / f"{name}.tsp"), NAME)
        print(f"| {name} | {excess(run, optima[name], 5 * share):.2%} |", flush=True)


def report_parts(share: float) -> None:
    for n, (work, count) in EQUAL_WORK.items():
        known = cases(n, math.ceil(count * share), ["uniform"])
        print(f"| {n} cities, work {work:.0e} | valid | optimal | mean excess |")
        for title, choices in PARTS_OF_THE_RULE.items():
            tried = [excesses(known, settings, work=work) for settings in choices]
            print(
                f"| {title} | {summary(min(tried, key=lambda each: np.minimum(each, 1).mean()))} |",
                flush=True,
            )


def report_legibility(share: float) -> None:
    print("| cities | valid minima | sweeps a minimum | escapes to a shorter tour in 15 s of Play |")
    for n in (10, 12, 15):
        runs = [
            new_run(cities, NAME, seed=seed)
            for seed, (cities, _) in enumerate(cases(n, math.ceil(10 * share)))
        ]
        valid, sweeps = np.mean([_first_minima(run) for run in runs], axis=0)
        print(f"| {n} | {valid:.0%} | {sweeps:.0f} | {np.mean([escapes(run) > 0 for run in runs]):.0%} |")


def _first_minima(run: Run, count: int = 50) -> tuple[float, float]:
    playhead, valid = Playhead(run), 0
    assert isinstance(playhead.state, LearningState)
    for minimum in range(count):
        playhead.advance({MINIMUM: minimum + 1})
        valid += math.isfinite(playhead.state.learner.progress.length)
    return valid / count, playhead.count(ROUND) / count


def escapes(run: Run, seconds: float = 15) -> int:
    """How often the best tour gets shorter while the page plays for so long."""
    playhead, bests = Playhead(run), set()
    while (
        playhead.count(ROUND) / playhead.solver.units[0].pace + DWELL_SECONDS * playhead.count(MOMENT)
        < seconds
    ):
        bests.add(playhead.best_length)
        playhead.advance({MINIMUM: playhead.count(MINIMUM) + 1})
    return len(bests - {None}) - 1


def report_opening(share: float) -> None:
    counts = np.array([escapes(example().changed(seed=seed)) for seed in range(math.ceil(500 * share))])
    print(f"the opening example: {escapes(example())} shorter tours in 15 s of Play")
    for least in (1, 2, 3):
        print(f"other seeds with {least} or more: {np.mean(counts >= least):.0%}")


def dense_update(coefficients: Coefficients, y: Floats, stops: slice, nearby: Floats) -> None:
    """The same update in NumPy, for some columns at once."""
    elsewhere = y.sum(axis=1, keepdims=True) - y[:, stops]
    costs = coefficients.edges @ nearby + coefficients.rows[:, None] * (elsewhere - 0.5)
    costs += coefficients.thresholds[:, None]
    temperature = coefficients.temperature[0]
    shares = np.exp((costs.min(axis=0) - costs) / temperature) if temperature else costs == costs.min(axis=0)
    y[:, stops] = shares / shares.sum(axis=0)


def report_speed(n: int) -> None:
    """Ours is the mean sweep of a run, learning included. "At once" is a different rule, with no energy."""
    playhead = Playhead(new_run(presets.uniform(n), NAME))
    assert isinstance(playhead.state, LearningState)
    learner = copy.deepcopy(playhead.state.learner)
    coefficients, y, sweeps = learner.learned, learner.neurons.y, max(400, 400_000 // n**2)

    def in_turn() -> None:
        for stop in range(n):
            nearby = y[:, stop - 1] + y[:, (stop + 1) % n]
            dense_update(coefficients, y, slice(stop, stop + 1), nearby[:, None])

    batch, turn, once = least_seconds(
        (lambda: playhead.advance({ROUND: playhead.count(ROUND) + sweeps}), 1),
        (in_turn, 5),
        (lambda: dense_update(coefficients, y, slice(n), np.roll(y, 1, 1) + np.roll(y, -1, 1)), 50),
    )
    ours = batch / sweeps
    print(f"| {n} | {ours * 1e6:.1f} µs | {turn / ours:.0f}× | {once / ours:.1f}× |")


def report_speeds(share: float) -> None:
    print("| cities | one sweep | faster than NumPy in turn | than NumPy at once |")
    for n in (10, 20, 50, 200):
        report_speed(n)


PARTS: dict[str, Callable[[float], None]] = {
    **{str(n): partial(report_size, n) for n in TABLE},
    "tsplib": report_tsplib,
    "parts": report_parts,
    "legibility": report_legibility,
    "opening": report_opening,
    "speed": report_speeds,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--quick", action="store_true", help="a tenth of the maps and of the time limits")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part {unknown.pop()}; choose from {', '.join(PARTS)}")
    solve(presets.classic(), NAME, steps=1000)  # compiling is not solving
    with threadpool_limits(1):
        for part in arguments.parts or PARTS:
            PARTS[part](0.1 if arguments.quick else 1.0)
            print()


if __name__ == "__main__":
    main()

"""How good the learning Hopfield network's tours are, how legible its runs, and how quick its sweep.

    TOURSCAPE_DATA=folder python -m benchmarks.hopfield [--quick] [PART]...

A part is a number of cities from the table, `awkward`, `tsplib`, `legibility`, `opening`, `ablation` or
`speed`. The folder holds tsplib/NAME.tsp and tsplib/optima.json. Times are processor seconds on one core.
"""

import argparse
import copy
import json
import math
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time

import fast_tsp
import numpy as np
from threadpoolctl import threadpool_limits

from app.live.examples import example
from app.live.player import DWELL_SECONDS
from benchmarks.paper import least_seconds
from solvers import Cities, load, solve
from solvers.arrays import Floats
from solvers.clock import MINIMUM, MOMENT, ROUND, WORK
from solvers.hopfield.learning import LearningState
from solvers.hopfield.learning_energy import Coefficients
from solvers.optimum import optimum
from solvers.parameters import Settings, Value
from solvers.playhead import Playhead
from solvers.problems import presets
from solvers.run import new_run

NAME = "hopfield-learning"
TABLE = {
    10: (1, 50),
    20: (3, 25),
    30: (5, 4),
    50: (5, 2),
    100: (10, 1),
    200: (30, 1),
}  # seconds, maps a shape
EXACT_UP_TO = 30
TSPLIB = ("burma14", "ulysses16", "gr17", "gr24", "bayg29", "bays29", "att48", "eil51", "berlin52", "st70")
ABLATIONS: dict[str, Settings] = {
    "defaults": {},
    "no memory": {"memory": 0},
    "no warming": {"warming": 0},
    "no learning": {"rate": 0},
}
HELD_OUT = 3141  # no default was chosen on maps drawn from this seed
TIE = 1e-9


def _clustered(n: int, rng: np.random.Generator, tightness: float = 1.0) -> Floats:
    centres = rng.random((rng.integers(2, 7), 2))
    return centres[rng.integers(len(centres), size=n)] + rng.normal(
        0, tightness * rng.uniform(0.01, 0.06), (n, 2)
    )


def _with_twins(n: int, rng: np.random.Generator) -> Floats:
    points = rng.random((n - n // 5, 2))
    return np.vstack([points, rng.choice(points, n // 5)])


Shapes = dict[str, Callable[[int, np.random.Generator], Floats]]
SHAPES: Shapes = {
    "uniform": lambda n, rng: rng.random((n, 2)),
    "clustered": _clustered,
    "near a line": lambda n, rng: rng.random((n, 2)) * [1, rng.uniform(0.01, 0.05)],
    "outlier": lambda n, rng: np.vstack([rng.random((n - 1, 2)), [10 ** rng.uniform(0.5, 2), 0]]),
    "grid": lambda n, rng: presets.grid(n).positions + rng.normal(0, 0.04 / math.sqrt(n), (n, 2)),
    "ring": lambda n, rng: presets.circle(n).positions + rng.normal(0, 0.05, (n, 2)),
    "twins": _with_twins,
}
AWKWARD: Shapes = {
    "on a line": lambda n, rng: rng.random((n, 1)) * rng.random(2),
    "very near a line": lambda n, rng: rng.random((n, 2)) * [1, 10 ** rng.uniform(-3, -2)],
    "tight clusters": lambda n, rng: _clustered(n, rng, 10 ** rng.uniform(-3, -1)),
    "piles": lambda n, rng: np.vstack([_clustered(n - 1, rng, 0), rng.random(2)]),
    "very far outlier": lambda n, rng: np.vstack([rng.random((n - 1, 2)), [10 ** rng.uniform(2, 5), 0]]),
}


def maps(n: int, count: int, shapes: Shapes = SHAPES) -> Iterator[Cities]:
    """The shapes in turn, `count` times, each at a scale between 10⁻⁶ and 10⁶."""
    rng = np.random.default_rng([HELD_OUT, n])
    for _ in range(count):
        for draw in shapes.values():
            yield Cities(points=draw(n, rng) * 10 ** rng.uniform(-6, 6))


def exact_length(cities: Cities) -> float:
    found = optimum(cities)
    assert found.proved
    return found.length


def reference_length(cities: Cities) -> float:
    if len(cities) <= EXACT_UP_TO:
        return exact_length(cities)
    rounded = np.rint(cities.distances * (65_535 / cities.distances.max())).astype(int)
    ours = solve(cities, "iterated", time_limit=0.3).length or math.inf
    return min(ours, cities.length(fast_tsp.find_tour(rounded.tolist(), 0.3)))


def excess(cities: Cities, reference: float, seconds: float, seed: int, **settings: Value) -> float:
    """Infinite without a valid tour. The solver is not told the reference; reaching it only ends the wait."""
    deadline, playhead = process_time() + seconds, Playhead(new_run(cities, NAME, settings, seed))
    ratio = math.inf
    while ratio > 1 + TIE and not playhead.ended:
        playhead.advance({WORK: playhead.count(WORK) + 2_000_000})
        if process_time() > deadline:
            break
        ratio = playhead.state.clock["best_length"] / reference
    return ratio - 1


def summary(excesses: Floats) -> str:
    valid = np.isfinite(excesses)
    return f"{valid.mean():.0%} | {np.mean(excesses <= TIE):.1%} | {excesses[valid].mean():z.3%}"


def report_size(n: int, share: float, shapes: Shapes = SHAPES) -> None:
    seconds, count = TABLE[n]
    found = np.array(
        [
            excess(cities, reference_length(cities), seconds * share, seed)
            for seed, cities in enumerate(maps(n, math.ceil(count * share), shapes))
        ]
    )
    kind = "exact" if n <= EXACT_UP_TO else "best known"
    print("| cities | limit | runs | reference | valid | reached it | mean excess |")
    print(f"| {n} | {seconds * share:g} s | {len(found)} | {kind} | {summary(found)} |")
    for shape, column in zip(shapes, found.reshape(-1, len(shapes)).T, strict=True):
        print(f"    {shape}: {summary(column)}", flush=True)


def report_tsplib(share: float) -> None:
    folder = Path(os.environ["TOURSCAPE_DATA"]) / "tsplib"
    optima = json.loads((folder / "optima.json").read_text())
    for name in TSPLIB:
        print(
            f"| {name} | {excess(load(folder / f'{name}.tsp'), optima[name], 5 * share, 0):.2%} |", flush=True
        )


def report_legibility(share: float) -> None:
    print("| cities | valid minima | first is optimal | sweeps a minimum | shorter tour within 130 sweeps |")
    for n in (10, 12, 15):
        runs = [_first_minima(cities, seed) for seed, cities in enumerate(maps(n, math.ceil(15 * share)))]
        valid, optimal, sweeps, escaped = np.mean(runs, axis=0)
        print(f"| {n} | {valid:.0%} | {optimal:.0%} | {sweeps:.0f} | {escaped:.0%} |")


def _first_minima(cities: Cities, seed: int, count: int = 50) -> tuple[float, bool, float, bool]:
    playhead, lengths, sweeps = Playhead(new_run(cities, NAME, seed=seed)), np.empty(count), np.empty(count)
    assert isinstance(playhead.state, LearningState)
    for minimum in range(count):
        playhead.advance({MINIMUM: minimum + 1})
        lengths[minimum], sweeps[minimum] = playhead.state.network.progress["length"], playhead.count(ROUND)
    optimal = lengths[0] <= exact_length(cities) * (1 + TIE)
    escaped = lengths[sweeps <= 130].min() < lengths[0] * (1 - TIE)
    return np.isfinite(lengths).mean(), optimal, sweeps[-1] / count, escaped


def report_opening(share: float) -> None:
    escapes = np.array([_escapes_in_ten_seconds(seed) for seed in range(math.ceil(500 * share))])
    for least in (1, 2, 3):
        print(f"seeds with {least} or more shorter tours in 10 s of Play: {np.mean(escapes >= least):.0%}")


def _escapes_in_ten_seconds(seed: int) -> int:
    playhead, bests = Playhead(example().changed(seed=seed)), set()
    while playhead.count(ROUND) / playhead.solver.units[0].pace + DWELL_SECONDS * playhead.count(MOMENT) < 10:
        bests.add(playhead.best_length)
        playhead.advance({MINIMUM: playhead.count(MINIMUM) + 1})
    return len(bests - {None}) - 1


def report_ablation(share: float) -> None:
    known = [(cities, exact_length(cities)) for cities in maps(20, math.ceil(8 * share))]
    print("| 20 cities, 0.3 s | valid | optimal | mean excess |")
    for title, settings in ABLATIONS.items():
        found = [excess(cities, best, 0.3, seed, **settings) for seed, (cities, best) in enumerate(known)]
        print(f"| {title} | {summary(np.array(found))} |", flush=True)


def dense_update(coefficients: Coefficients, y: Floats, stops: slice, nearby: Floats) -> None:
    """The same update in NumPy, for some columns at once."""
    elsewhere = y.sum(axis=1, keepdims=True) - y[:, stops]
    costs = coefficients.edges @ nearby + coefficients.rows[:, None] * (elsewhere - 0.5)
    costs += coefficients.thresholds[:, None]
    shares = np.exp((costs.min(axis=0) - costs) / coefficients.temperature[0])
    y[:, stops] = shares / shares.sum(axis=0)


def report_speed(n: int) -> None:
    """Ours is the mean sweep of a run, learning included. "At once" is a different rule, with no energy."""
    playhead = Playhead(new_run(presets.uniform(n), NAME))
    assert isinstance(playhead.state, LearningState)
    network = copy.deepcopy(playhead.state.network)
    coefficients, y, sweeps = network.coefficients, network.neurons.y, max(400, 400_000 // n**2)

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
    for n in (10, 20, 30, 200):
        report_speed(n)


PARTS: dict[str, Callable[[float], None]] = {
    **{str(n): partial(report_size, n) for n in TABLE},
    "awkward": partial(report_size, 10, shapes=AWKWARD),
    "opening": report_opening,
    "tsplib": report_tsplib,
    "legibility": report_legibility,
    "ablation": report_ablation,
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

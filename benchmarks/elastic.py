"""The elastic net and the Kohonen ring on TSPLIB, beside a dense NumPy run of the textbook's elastic net.

    TOURSCAPE_DATA=folder python -m benchmarks.elastic [--quick]

The folder holds tsplib/NAME.tsp and tsplib/optima.json. Times are processor seconds on one core.
"""

import argparse
import json
import os
import resource
import sys
from pathlib import Path
from statistics import mean
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from solvers import Cities, load, solve
from solvers.arrays import Ints
from solvers.elastic.patch import whole_map
from solvers.elastic.readout import new_readout, read_tour
from solvers.elastic.ring import small_circle
from solvers.elastic.scaling import Scaling

SMALL = ("eil51", "berlin52", "st70", "kroA100", "ch150")
MEDIUM = ("qa194", "tsp225", "a280", "pcb442", "att532", "gr666", "lu980", "dsj1000", "pr1002", "pr2392")
LARGE = ("usa13509",)
QUICK = (("berlin52", "kroA100"), ("tsp225",))
TUNED_ON = {"eil51", "st70", "kroA100", "a280", "pcb442", "dsj1000"}
SMALL_SEEDS = 5


def dense_textbook_tour(problem: Cities) -> Ints:
    """Durbin and Willshaw's settings, with every city weighed against every ring point at every step."""
    cities = Scaling.around(problem).inward(problem.positions)
    ring = small_circle(cities, round(2.5 * len(cities)), np.random.default_rng(0))
    temperature, tension = 0.2, 10.0
    while temperature > 0.01:
        for _ in range(25):
            squared = sum((x[:, None] - y) ** 2 for x, y in zip(cities.T, ring.T, strict=True))
            shares = np.exp((np.min(squared, axis=1, keepdims=True) - squared) / (2 * temperature**2))
            shares /= shares.sum(axis=1, keepdims=True)
            pull = (shares.T @ cities - shares.sum(axis=0)[:, None] * ring) / temperature
            bend = np.roll(ring, 1, axis=0) - 2 * ring + np.roll(ring, -1, axis=0)
            ring += 0.2 * temperature * (pull + tension * bend)
        temperature *= 0.99
    readout = new_readout(len(cities))
    read_tour(cities, ring, np.argmin(squared, axis=1), whole_map(len(cities)), readout)
    return readout.tour


def measure(cities: Cities, solver: str, optimum: float, seeds: int) -> tuple[float, float]:
    """The mean excess and seconds of a run with the default parameters."""
    solve(cities, solver, steps=1)  # compiling is not timed
    started = process_time()
    lengths = [solve(cities, solver, seed=seed).length or np.inf for seed in range(seeds)]
    return mean(lengths) / optimum - 1, (process_time() - started) / seeds


def report(file: Path, optimum: float, seeds: int) -> tuple[float, float]:
    """Print one instance's row, and return the mean excess of each ring."""
    cities = load(file)
    excess, seconds = measure(cities, "elastic", optimum, seeds)
    som_excess, som_seconds = measure(cities, "som", optimum, seeds)
    name = file.stem + "*" * (file.stem in TUNED_ON)
    row = f"{name:<10}{excess:>8.1%}{seconds:>10.3f}{som_excess:>8.1%}{som_seconds:>10.3f}"
    if file.stem in SMALL:
        started = process_time()
        dense_excess = cities.length(dense_textbook_tour(cities)) / optimum - 1
        dense_seconds = process_time() - started
        row += f"{dense_excess:>14.1%}{dense_seconds:>10.2f}{dense_seconds / seconds:>9.0f}×"
    print(row, flush=True)
    return excess, som_excess


def arguments(description: str) -> tuple[bool, Path, dict[str, float]]:
    """Whether to be quick, the folder of instances, and their optima."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="a few instances only")
    quick = parser.parse_args().quick
    if "TOURSCAPE_DATA" not in os.environ:
        parser.error("set TOURSCAPE_DATA to the folder that holds tsplib/")
    folder = Path(os.environ["TOURSCAPE_DATA"]) / "tsplib"
    return quick, folder, json.loads((folder / "optima.json").read_text())


def main() -> None:
    quick, folder, optima = arguments(__doc__)
    print("instance   elastic   seconds     som   seconds   dense NumPy   seconds     ratio")
    for names in QUICK if quick else (SMALL, MEDIUM, LARGE):
        excesses = [
            report(folder / f"{name}.tsp", optima[name], SMALL_SEEDS if name in SMALL else 1)
            for name in names
        ]
        elastic, som = np.mean(excesses, axis=0)
        print(f"{'mean':<10}{elastic:>8.1%}{som:>18.1%}\n")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory {peak:.0f} MB. * The elastic net was tuned on this instance.")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

"""Local search beside python-tsp, and iterated search beside fast-tsp, on TSPLIB.

    pip install --no-deps python-tsp
    TOURSCAPE_DATA=folder python -m benchmarks.search [--quick] [TABLE ...]

The folder holds tsplib/NAME.tsp and tsplib/optima.json. Cities are shuffled, since some files list them in
the optimal order. Time limits are wall time, so run this on a quiet machine: "core" is the share that it got.
"""

import argparse
import json
import os
import random
import resource
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from time import perf_counter, process_time
from unittest.mock import MagicMock

import fast_tsp
import numpy as np
from threadpoolctl import threadpool_limits

from solvers import Cities, load, solve
from solvers.problems.presets import uniform

SMALL = ("att48", "eil51", "berlin52", "st70", "kroA100", "ch150", "si175", "qa194")
MEDIUM = ("pcb442", "att532", "gr666", "lu980", "dsj1000", "pr1002", "pr2392", "fnl4461")
TUNED_ON = {"dsj1000", "pr1002", "pr2392"}
FAST_TSP_LARGEST = 65_535


@dataclass(frozen=True)
class Bench:
    folder: Path
    quick: bool

    def instance(self, name: str) -> tuple[Cities, float]:
        cities = load(self.folder / f"{name}.tsp")
        assert isinstance(cities, Cities)
        order, table = np.random.default_rng(0).permutation(len(cities)), cities.space.table
        if cities.metric == "matrix" or cities.points is None:
            cities = Cities(metric="matrix", matrix=table[order][:, order])
        else:
            cities = Cities(metric=cities.metric, points=cities.points[order])
        return cities, json.loads((self.folder / "optima.json").read_text())[name]

    def two_opt(self) -> None:
        # python-tsp imports these for reading files and maps, which its search does not use.
        sys.modules.update(tsplib95=MagicMock(), requests=MagicMock())
        from python_tsp.heuristics import solve_tsp_local_search

        (cities, optimum), runs = self.instance("ch150"), 2 if self.quick else 10
        solve(cities, "local-search")
        random.seed(0)
        ours = measured(lambda seed: solve(cities, "local-search", seed=seed).length, 10 * runs)
        peer = measured(lambda _: solve_tsp_local_search(cities.distances)[1], runs)
        print("2-opt on ch150, from a random tour to a local optimum (processor time)")
        for name, each in (("local-search", ours), ("python-tsp", peer)):
            print(f"  {name:<14}{mean(each.lengths) / optimum - 1:>7.1%}{1000 * each.seconds:>9.2f} ms")
        print(f"  {peer.seconds / ours.seconds:.0f} times as fast")

    def small(self) -> None:
        print("iterated, 1 s: runs that are optimal")
        for name in SMALL[4:6] if self.quick else SMALL:
            cities, optimum = self.instance(name)
            lengths = iterated(cities, 1, 1 if self.quick else 3).lengths
            print(f"  {name:<10}{lengths.count(optimum)} of {len(lengths)}", flush=True)

    def medium(self) -> None:
        print("1 s each: mean excess; * marks an instance that was tuned on")
        print(f"  {'':<10}{'iterated':>9}{'core':>6}{'fast-tsp':>10}{'core':>6}")
        for name in MEDIUM[5:7] if self.quick else MEDIUM:
            (cities, optimum), runs = self.instance(name), 1 if self.quick else 3
            ours, peer = iterated(cities, 1, runs), fast(cities, 1, runs)
            row = f"{mean(ours.lengths) / optimum - 1:>9.3%}{ours.core:>6.0%}"
            row += f"{mean(peer.lengths) / optimum - 1:>10.3%}{peer.core:>6.0%}"
            print(f"  {name + '*' * (name in TUNED_ON):<10}{row}", flush=True)

    def large(self) -> None:
        name, seconds = ("usa13509", 2) if self.quick else ("pla85900", 30)
        cities, optimum = self.instance(name)
        ours, unit = iterated(cities, seconds, 1), 2**20 if sys.platform == "darwin" else 2**10
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
        excess = ours.lengths[0] / optimum - 1
        print(f"iterated, {name}, {seconds} s: {excess:.2%} excess, core {ours.core:.0%}, peak {peak:.0f} MB")


@dataclass(frozen=True)
class Measured:
    lengths: list[float]
    seconds: float  # of the processor, a run
    core: float


def measured(length_of_run: Callable[[int], float | None], runs: int) -> Measured:
    wall, processor = perf_counter(), process_time()
    lengths = [length_of_run(seed) or np.inf for seed in range(runs)]
    used = process_time() - processor
    return Measured(lengths, used / runs, used / (perf_counter() - wall))


def iterated(cities: Cities, seconds: float, runs: int) -> Measured:
    solve(uniform(12))  # compiling is not timed
    return measured(lambda seed: solve(cities, seed=seed, time_limit=seconds).length, runs)


def fast(cities: Cities, seconds: float, runs: int) -> Measured:
    """Its matrix is made before its clock starts, while iterated's set-up counts."""
    scale = min(1, FAST_TSP_LARGEST / cities.distances.max())
    matrix = np.rint(scale * cities.distances).astype(np.uint16)
    return measured(lambda _: cities.length(fast_tsp.find_tour(matrix, seconds)), runs)


def main() -> None:
    # The large one runs before any matrix is made, so that the peak of memory is its own.
    tables = {"large": Bench.large, "2-opt": Bench.two_opt, "small": Bench.small, "medium": Bench.medium}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", help=f"any of: {', '.join(tables)}")
    parser.add_argument("--quick", action="store_true", help="fewer instances and runs")
    options = parser.parse_args()
    if "TOURSCAPE_DATA" not in os.environ:
        parser.error("set TOURSCAPE_DATA to the folder that holds tsplib/")
    if unknown := set(options.tables) - set(tables):
        parser.error(f"there is no table {unknown.pop()}")
    for name in options.tables or tables:
        tables[name](Bench(Path(os.environ["TOURSCAPE_DATA"]) / "tsplib", options.quick))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

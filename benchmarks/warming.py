"""The elastic net and the Kohonen ring with a time limit, on TSPLIB and on generated maps.

    TOURSCAPE_DATA=folder python -m benchmarks.warming [--quick]

A generated map's excess is over the tour that iterated search finds in 0.3 s.
"""

from statistics import mean

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.elastic import MEDIUM, SMALL, arguments
from benchmarks.maps import shaped
from solvers import Cities, load, solve
from solvers.arrays import Floats

SHAPES = ("uniform", "clustered", "grid", "duplicates", "tight clusters")
MAP_SEED = 7  # the warming was tuned on seeds 1 and 2
TIMED = ((SMALL, 1.0, 3, (60, 100, 150)), (MEDIUM, 10.0, 1, ()))  # instances, seconds, seeds, generated sizes


def report(name: str, maps: list[tuple[Cities, float]], seconds: float, seeds: int) -> Floats:
    """Print and return each ring's mean excess over these maps' optima, at the time limit."""
    excesses = np.zeros(2)
    for column, solver in enumerate(("elastic", "som")):
        excesses[column] = mean(
            (solve(cities, solver, seed=seed, time_limit=seconds).length or np.inf) / shortest - 1
            for cities, shortest in maps
            for seed in range(seeds)
        )
    print(f"{name:<16}{seconds:>6.0f}{excesses[0]:>10.2%}{excesses[1]:>8.2%}", flush=True)
    return excesses


def main() -> None:
    quick, folder, optima = arguments(__doc__)
    print("instance       seconds   elastic     som")
    for names, seconds, seeds, sizes in TIMED:
        rows = [
            report(name, [(load(folder / f"{name}.tsp"), optima[name])], seconds, seeds)
            for name in (names[:1] if quick else names)
        ]
        print("{:<22}{:>10.2%}{:>8.2%}\n".format("mean", *np.mean(rows, axis=0)))
        for shape in SHAPES if sizes and not quick else ():
            maps = [shaped(shape, size, MAP_SEED) for size in sizes]
            known = [(each, solve(each, "iterated", time_limit=0.3).length or np.inf) for each in maps]
            report(shape, known, seconds, 1)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

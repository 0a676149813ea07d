"""How long the yardstick takes to prove an optimum, and how close it comes where it cannot.

    TOURSCAPE_DATA=folder python -m benchmarks.optimum [--quick] [TABLE ...]

The folder holds tsplib/NAME.tsp and tsplib/optima.json; the table "fresh" does without it. Times are the
processor's, but the yardstick's own limits are wall time, so a busy machine proves less.
"""

import argparse
import os
from pathlib import Path
from statistics import median
from time import process_time

from threadpoolctl import threadpool_limits

from benchmarks.search import Bench
from solvers import Cities
from solvers.bounds import Yardstick, optimum
from solvers.problems.presets import uniform

FRESH = {10: 100, 16: 100, 20: 50, 50: 20, 100: 10}  # cities: instances
FIRST_SEED = 1000
SMALL = ("gr24", "att48", "berlin52", "st70", "kroA100", "ch150", "si175", "a280")
LARGE = ("pcb442", "usa13509", "pla85900")


def timed(cities: Cities) -> tuple[Yardstick, float]:
    started = process_time()
    return optimum(cities), process_time() - started


def fresh(quick: bool) -> None:
    print(f"{'cities':>8}{'proved':>12}{'median':>10}{'slowest':>10}")
    for count, instances in FRESH.items():
        runs = [timed(uniform(count, FIRST_SEED + each)) for each in range(instances // (10 if quick else 1))]
        proved, seconds = (
            f"{sum(found.proved for found, _ in runs)} of {len(runs)}",
            [each for _, each in runs],
        )
        print(f"{count:>8}{proved:>12}{median(seconds):>9.4f}s{max(seconds):>9.4f}s", flush=True)


def published(names: tuple[str, ...], quick: bool) -> None:
    bench = Bench(Path(os.environ["TOURSCAPE_DATA"]) / "tsplib", quick)
    print(f"{'':<10}{'tour':>9}{'bound':>9}{'time':>9}  (against the published optimum)")
    for name in names[: len(names) // 3] if quick else names:
        cities, length = bench.instance(name)
        found, seconds = timed(cities)
        row = f"{found.length / length - 1:>+9.2%}{found.bound / length - 1:>+9.2%}{seconds:>8.2f}s"
        print(f"{name:<10}{row}  {'proved' if found.proved else 'best known'}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", help="any of: fresh, small, large")
    parser.add_argument("--quick", action="store_true", help="fewer instances")
    options, sets = parser.parse_args(), {"small": SMALL, "large": LARGE}
    tables = options.tables or ["fresh", *sets]
    if unknown := set(tables) - {"fresh", *sets}:
        parser.error(f"there is no table {unknown.pop()}")
    if set(tables) & set(sets) and "TOURSCAPE_DATA" not in os.environ:
        parser.error("set TOURSCAPE_DATA to the folder that holds tsplib/")
    for count in (10, 50):
        optimum(uniform(count))  # compiling and importing are not timed
    for table in tables:
        if table in sets:
            published(sets[table], options.quick)
        else:
            fresh(options.quick)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

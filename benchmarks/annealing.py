"""Simulated annealing on TSPLIB, beside the 2-opt descent that never climbs.

    TOURSCAPE_DATA=folder python -m benchmarks.annealing [--quick]

The folder holds tsplib/NAME.tsp and tsplib/optima.json. Times are processor seconds on one core.
"""

from threadpoolctl import threadpool_limits

from benchmarks.elastic import arguments, measure
from solvers import load
from solvers.search.local.solver import LocalSearch

NAMES = ("gr24", "bays29", "berlin52", "kroA100", "ch150", "pcb442", "gr666", "pr1002", "pr2392", "usa13509")
QUICK = ("gr24", "kroA100", "pcb442")


def main() -> None:
    quick, folder, optima = arguments(__doc__)
    print("instance   annealing   seconds       2-opt   seconds")
    for name in QUICK if quick else NAMES:
        cities, row = load(folder / f"{name}.tsp"), f"{name:<8}"
        solvers = ["annealing"] + ["local-search"] * (len(cities) <= LocalSearch.max_cities)
        for solver in solvers:
            excess, seconds = measure(cities, solver, optima[name], 5 if len(cities) <= 150 else 1)
            row += f"{excess:>12.1%}{seconds:>10.3f}"
        print(row, flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()

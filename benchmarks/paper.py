"""The paper's claims beside what its rule does here, and the speed of a sweep.

python -m benchmarks.paper
"""

import math
from collections.abc import Callable, Sequence
from time import process_time
from timeit import timeit

import fast_tsp
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.dense_sweep import sweep_at_once, sweep_in_turn
from solvers import solve
from solvers.arrays import Floats
from solvers.clock import MINIMUM, ROUND
from solvers.hopfield.abd.parameters import PAPER_10, PAPER_20
from solvers.hopfield.abd.solver import AbdState, HopfieldAbd
from solvers.hopfield.engines.sigmoid.sweep import neuron_at
from solvers.hopfield.readout import tour_of
from solvers.parameters import Settings
from solvers.problems import presets
from solvers.problems.cities import Cities
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run

STARTS = 100
LEARNING_STEPS = 23
VARIANTS: dict[str, Settings] = {
    "as published": {},
    "until it escapes": {"until_escape": True},
    "hill-climbing": {"until_escape": True, "restore_weights": True},
}


def optimum(cities: Cities) -> float:
    """Exact on distances rounded to 16 bits, then measured with the true ones."""
    rounded = np.rint(cities.distances * (65_535 / cities.distances.max())).astype(int)
    return cities.length(fast_tsp.solve_tsp_exact(rounded.tolist()))


def lengths(cities: Cities, settings: Settings, seed: int) -> list[float]:
    """The tour before learning, the tour after it, and the best on the way. Infinite where invalid."""
    playhead, found = Playhead(new_run(cities, "hopfield-abd", settings, seed)), []
    assert isinstance(playhead.state, AbdState)
    for minimum in (1, LEARNING_STEPS + 1):
        playhead.advance({MINIMUM: minimum})
        tour = tour_of(playhead.state.descent.network.y)
        found.append(math.inf if tour is None else cities.length(tour))
    return [*found, playhead.best_length or math.inf]


def report(title: str, instances: Sequence[Cities], settings: Settings, variants: Sequence[str]) -> None:
    for variant in variants:
        ratios = _ratios(instances, settings | VARIANTS[variant])
        print(f"| {title} | {variant} | {' | '.join(_shares(column) for column in ratios.T)} |", flush=True)


def _ratios(instances: Sequence[Cities], settings: Settings) -> Floats:
    """A row of `lengths` for each start on each instance, as multiples of its optimum."""
    return np.concatenate(
        [
            np.divide([lengths(cities, settings, seed) for seed in range(STARTS)], optimum(cities))
            for cities in instances
        ]
    )


def _shares(ratios: Sequence[float]) -> str:
    invalid, optimal = np.mean(np.isinf(ratios)), np.mean(np.less(ratios, 1 + 1e-9))
    return f"{invalid:.0%} / {1 - invalid:.0%} / {optimal:.0%}"


def report_bias(instances: Sequence[Cities], bias: float) -> None:
    """The paper does not give the bias, so part of the failure at 20 cities may be our guess."""
    ratios = _ratios(instances, PAPER_20 | {"bias": bias})
    valid = ratios[np.isfinite(ratios[:, 1]), 1]
    above = f"{valid.mean() - 1:.0%}" if len(valid) else "–"
    print(f"| {bias} | {' | '.join(_shares(column) for column in ratios.T)} | {above} |", flush=True)


def report_defaults(cities: int) -> None:
    results = [solve(presets.uniform(cities, seed), "hopfield", seed=seed) for seed in range(50)]
    print(f"| {cities} | {np.mean([result.tour is not None for result in results]):.0%} |")


def least_seconds(*jobs: tuple[Callable[[], None], int]) -> list[float]:
    """Each job's time for one call, from the quickest of several batches. The jobs take turns."""
    batches = [
        [timeit(job, timer=process_time, number=calls) / calls for job, calls in jobs] for _ in range(15)
    ]
    return [min(times) for times in zip(*batches, strict=True)]


def report_speed(cities: int) -> None:
    playhead = Playhead(new_run(presets.uniform(cities), "hopfield-abd", {"time_step": 0.01}))
    assert isinstance(playhead.state, AbdState)
    assert isinstance(playhead.solver, HopfieldAbd)
    setup, network = playhead.solver.setup, playhead.state.descent.network
    x, y = network.x.copy(), network.y.copy()
    order = [neuron_at(position, cities) for position in range(cities**2)]
    sweeps = 400_000 // cities**2
    batch, in_turn, at_once = least_seconds(
        (lambda: playhead.advance({ROUND: playhead.count(ROUND) + sweeps}), 1),
        (lambda: sweep_in_turn(x, y, setup, order), 1),
        (lambda: sweep_at_once(x, y, setup), min(sweeps, 200)),
    )
    ours = batch / sweeps
    print(f"| {cities} | {ours * 1e6:.1f} µs | {in_turn / ours:.0f}× | {at_once / ours:.1f}× |")


def main() -> None:
    print("Invalid / valid / optimal\n")
    print("| cities | rule | no learning | after 23 steps | best on the way |\n" + "| --- " * 5 + "|")
    print("| the paper's 10 | its claim | 23% / 77% / 0% | 0% / 100% / 100% | |")
    report("classic 10", [presets.classic()], PAPER_10, list(VARIANTS))
    report("random 10", [presets.uniform(10, seed) for seed in range(10)], PAPER_10, ["as published"])
    print("| the paper's 20 | its claim | | reaches the optimum | |")
    twenties = [presets.uniform(20, seed) for seed in range(5)]
    report("random 20", twenties, PAPER_20, ["as published"])
    print(
        "\n| bias | no learning | after 23 steps | best on the way | valid tours' excess |\n"
        + "| --- " * 5
        + "|"
    )
    for bias in (1, 0.75, 0.5):
        report_bias(twenties, bias)
    print("\n| cities | valid with the defaults |\n| --- | --- |")
    for cities in (6, 15, 30, 100):
        report_defaults(cities)
    print("\n| cities | one sweep | faster than NumPy in turn | than NumPy at once |\n" + "| --- " * 4 + "|")
    with threadpool_limits(1):
        for cities in (10, 20, 30, 200):
            report_speed(cities)


if __name__ == "__main__":
    main()

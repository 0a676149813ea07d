"""How quickly the learning rule solves Sudoku, colouring, QUBO and max-cut.

    TOURSCAPE_DATA=folder python -m benchmarks.binary [PART]...

A part is `sudoku`, `colouring`, `qubo` or `max-cut`. The folder holds sudoku/hard.txt, with a puzzle a line.
`max-cut` needs `dwave-samplers`. Times are processor seconds on one core.
"""

import argparse
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.hopfield import HELD_OUT
from benchmarks.puzzles import lowest_value, minimal_sudoku, planted_colouring, random_graph, random_qubo
from solvers import BinaryProblem, MaxCut, Sudoku, solve
from solvers.clock import WORK
from solvers.problems.kinds import Problem
from solvers.problems.samples import sample
from solvers.runs.playhead import Playhead
from solvers.runs.result import Result
from solvers.runs.run import new_run
from solvers.runs.solving import result_of

NAME = "binary-learning"
GRAPHS = ((800, 19_176), (800, 4694), (2000, 19_990))  # the sizes of the G-set's random graphs
GRAPHS_EACH = 6


def timed(
    problem: Problem, seed: int, seconds: float, enough: Callable[[Result], bool] | None = None
) -> Result:
    """The solver is not told what is enough; reaching it only ends the wait."""
    started, playhead = process_time(), Playhead(new_run(problem, NAME, seed=seed))
    while (
        not playhead.ended
        and process_time() - started < seconds
        and not (enough and enough(result_of(playhead)))
    ):
        playhead.advance({WORK: playhead.count(WORK) + 300_000})
    return result_of(playhead, seconds=process_time() - started)


def report(title: str, runs: Iterable[tuple[bool, float]]) -> None:
    solved, seconds = np.array(list(runs)).T
    times = f"{1000 * np.median(seconds):.1f} ms | {1000 * seconds.max():.0f} ms"
    print(f"| {title} | {len(solved)} runs | {solved.mean():.1%} within 1 s | {times} |", flush=True)


def report_rules(title: str, problems: Iterable[Problem], seeds: int) -> None:
    results = (timed(problem, seed, 1) for problem in problems for seed in range(seeds))
    report(title, ((result.solution is not None, result.seconds) for result in results))


def report_sudoku() -> None:
    lines = (Path(os.environ["TOURSCAPE_DATA"]) / "sudoku" / "hard.txt").read_text().split()
    report_rules("the hardest Sudokus", [Sudoku(puzzle=line) for line in lines], 20)
    report_rules("random minimal Sudokus", [minimal_sudoku(HELD_OUT + index) for index in range(20)], 5)


def report_colouring() -> None:
    report_rules("planted colouring", [planted_colouring(200, HELD_OUT + index) for index in range(200)], 1)


def report_qubo() -> None:
    def run(seed: int) -> tuple[bool, float]:
        q = random_qubo(20 - seed % 4, seed)
        lowest = lowest_value(q)

        def optimal(result: Result) -> bool:
            return result.value is not None and result.value <= lowest + 1e-10 * abs(lowest)

        return optimal(result := timed(BinaryProblem.from_qubo(q), seed, 1, optimal)), result.seconds

    report("QUBO of 17 to 20", map(run, range(HELD_OUT, HELD_OUT + 200)))


def annealed_cut(graph: MaxCut, seed: int) -> tuple[float, float]:
    """`dwave-samplers` with its default schedule, and as many sweeps as take a second. Also its time."""
    import dimod
    from dwave.samplers import SimulatedAnnealingSampler

    model = dimod.BQM.from_ising({}, dict.fromkeys(map(tuple, graph.ends.tolist()), 1))

    def anneal(sweeps: int) -> tuple[float, float]:
        started = process_time()
        energy = SimulatedAnnealingSampler().sample(model, num_sweeps=sweeps, seed=seed).first.energy
        return (len(graph.ends) - energy) / 2, process_time() - started

    setup, trial = anneal(1)[1], anneal(3000)[1]
    return anneal(round(3000 * (1 - setup) / (trial - setup)))


def report_max_cut() -> None:
    print("| vertices | edges | theirs in 1 s | its time | ours in half of that | at least as good |")
    for vertices, edges in GRAPHS:
        graphs = [random_graph(vertices, edges, HELD_OUT + index) for index in range(GRAPHS_EACH)]
        theirs, seconds = np.array([annealed_cut(graph, seed) for seed, graph in enumerate(graphs)]).T
        ours = np.array([timed(graph, seed, seconds[seed] / 2).value for seed, graph in enumerate(graphs)])
        cuts = f"{theirs.mean():.1f} | {seconds.mean():.2f} s | {ours.mean():.1f}"
        print(f"| {vertices} | {edges} | {cuts} | {np.sum(ours >= theirs)} of {len(graphs)} |", flush=True)


PARTS = {
    "sudoku": report_sudoku,
    "colouring": report_colouring,
    "qubo": report_qubo,
    "max-cut": report_max_cut,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no part {unknown.pop()}; choose from {', '.join(PARTS)}")
    solve(sample("binary"), NAME)  # compiling is not solving
    with threadpool_limits(1):
        for part in arguments.parts or PARTS:
            PARTS[part]()


if __name__ == "__main__":
    main()

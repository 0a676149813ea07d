"""Whole runs through Python, the command line, the page and a replay: `python -m benchmarks.features`.

Each stops by its solver's own rule, at a usual size and at ten times that. Times are seconds on the clock.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser

from benchmarks.browsing import chromium, finish, opened, serving
from benchmarks.interfaces import UNSEEN, command, timed, written
from benchmarks.puzzles import minimal_sudoku, planted_colouring, random_graph
from solvers import Cities, Colouring, MaxCut, solve
from solvers.problems.kinds import Problem
from solvers.problems.presets import uniform

_MINE = """
def mine(cities):
    path, rest = [0], set(range(1, len(cities)))
    while rest:
        path.append(min(rest, key=cities.distances[path[-1]].__getitem__))
        rest.remove(path[-1])
        yield {"path": path}
    yield {"tour": path}
"""


class Case(NamedTuple):
    problem: Problem
    solver: str
    file: Path


def cases(folder: Path) -> Iterator[Case]:
    for solver in ("hopfield-roads", str(folder / "mine.py")):
        for cities in (uniform(count, UNSEEN) for count in (100, 1000)):
            yield Case(cities, solver, written(cities, str(folder)))
    sudoku, file = minimal_sudoku(UNSEEN), folder / "problem.txt"
    file.write_text(sudoku.puzzle)
    yield Case(sudoku, "binary-learning", file)
    graphs: list[Colouring | MaxCut] = [planted_colouring(count, UNSEEN, 4) for count in (200, 2000)]
    for graph in graphs + [random_graph(count, 5 * count, UNSEEN) for count in (200, 2000)]:
        np.savetxt(file, graph.ends + 1, "%d", header=f"{len(graph)} {len(graph.ends)}", comments="")
        yield Case(graph, "binary-learning", file)


def on_the_page(browser: Browser, address: str, case: Case, folder: Path) -> float:
    """From pressing Finish until the end is on the screen."""
    is_tour, start = isinstance(case.problem, Cities), solve(case.problem, case.solver, steps=0)
    start.save(saved := folder / "run.json")
    with opened(browser, address + ("" if is_tour else "network")) as page:
        page.set_input_files("#file" if is_tour else "#problem-file", saved)
        page.wait_for_selector(f"#algorithm[data-running={start.run.solver}]")
        page.wait_for_timeout(1000)  # a person looks at the problem
        return timed(partial(finish, page))


def main() -> None:
    command("compile")
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        (folder / "mine.py").write_text(_MINE)
        with serving(options=("--algorithms", name)) as address:
            print("| problem | size | solver | Python | command line | page | writing a replay |")
            for case in cases(folder):
                problem, solver, file = case
                solve(problem, solver, steps=1).html(brief=True)  # loading kernels is not solving
                result = solve(problem, solver)
                kind = () if isinstance(problem, Cities) else ("--problem", problem.kind)
                seconds = (
                    timed(partial(solve, problem, solver)),
                    timed(partial(command, "solve", file, *kind, "--solver", solver, "--json")),
                    on_the_page(browser, address, case, folder),
                    timed(result.html),
                )
                row = (problem.kind, len(problem), result.run.solver, *(f"{each:.2f}" for each in seconds))
                print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()

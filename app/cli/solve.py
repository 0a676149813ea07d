"""`tourscape solve`"""

import atexit
import gc

import typer

from app.cli.cities_file import Columns, Decimal, File, Header, Kind, NameColumn, Sheet, cities_from
from app.cli.options import AsJson, Assignments, Seed, SolverName, Steps, TimeLimit, settings_from
from app.cli.terminal import note
from solvers.registry import DEFAULT_SOLVER
from solvers.text import Text

HELP = Text("Find a short tour through the cities in a file.", "为文件中的城市寻找一条短路线。")
INTERRUPTED = Text("Interrupted. This is the best so far.", "已中断。以下是目前的最佳结果。")
_ENDED_BY_CTRL_C = 130


def solve(
    file: File,
    solver: SolverName = DEFAULT_SOLVER,
    seed: Seed = 0,
    assignments: Assignments = None,
    time_limit: TimeLimit = None,
    steps: Steps = None,
    as_json: AsJson = False,
    kind: Kind = None,
    columns: Columns = None,
    name_column: NameColumn = None,
    header: Header = None,
    decimal: Decimal = None,
    sheet: Sheet = None,
) -> None:
    _collect_garbage_rarely()
    settings = settings_from(assignments)
    cities = cities_from(
        file, kind=kind, columns=columns, name_column=name_column, header=header, decimal=decimal, sheet=sheet
    )

    from app.cli.report import report
    from app.cli.watching import Interrupted, execute_watched
    from solvers.run import new_run
    from solvers.solving import Budget

    budget = Budget.checked({"time_limit": time_limit, "steps": steps})
    try:
        report(execute_watched(new_run(cities, solver, settings, seed), budget), as_json)
    except Interrupted as interruption:
        note(INTERRUPTED)
        report(interruption.result, as_json)
        raise typer.Exit(_ENDED_BY_CTRL_C) from None


def _collect_garbage_rarely() -> None:
    """Searching numba's many objects for cycles, while it loads and again at exit, is much of a short run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

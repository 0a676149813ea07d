"""`tourscape solve`"""

import atexit
import gc
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.cities_file import Source, reads_source
from app.cli.options import (
    AsJson,
    Assignments,
    Colours,
    ProblemKind,
    Seed,
    SolverName,
    Steps,
    TimeLimit,
    option,
    settings_from,
)
from app.cli.outputs import Html, Outputs, Plot, Save, TourOut
from app.cli.terminal import BAD_INPUT, ENDED_BY_CTRL_C, note
from solvers.registry import default_solver, named_solver
from solvers.text import InputError, Text

if TYPE_CHECKING:
    from solvers.bounds import Yardstick
    from solvers.problems.kinds import Problem
    from solvers.runs.result import Result
    from solvers.runs.run import Run
    from solvers.runs.solving import Budget

HELP = Text(
    "Find a short tour through the cities in a file, solve another --problem, or repeat a saved run.",
    "为文件中的城市寻找一条短回路、求解 --problem 指定的问题，或重放保存的运行。",
)
NEEDS_CITIES = Text(
    "{option} needs cities, and this problem has no cities. --json gives its solution, and --html a replay.",
    "{option} 需要城市，而这个问题没有城市。--json 可给出它的解，--html 可给出回放。",
)
INTERRUPTED = Text("Interrupted. This is the best so far.", "已中断。以下是目前的最佳结果。")
SEEKING_OPTIMUM = Text("Working out the optimum. Ctrl-C skips this.", "正在求最优解。按 Ctrl-C 可跳过。")
NOT_REPLAYED = Text(
    "This is the saved result. Its replay failed: {cause}", "以下是保存的结果。重放失败：{cause}"
)

WithOptimum = Annotated[
    bool,
    option(
        "--optimum",
        None,
        "Also find the optimum, and how far above it the tour is.",
        "同时求最优解，并给出回路比它长多少。",
    ),
]


@reads_source
def solve(
    source: Source,
    problem: ProblemKind = None,
    colours: Colours = None,
    solver: SolverName = None,
    seed: Seed = None,
    assignments: Assignments = None,
    time_limit: TimeLimit = None,
    steps: Steps = None,
    with_optimum: WithOptimum = False,
    save: Save = None,
    plot: Plot = None,
    tour_out: TourOut = None,
    html: Html = None,
    as_json: AsJson = False,
) -> None:
    _collect_garbage_rarely()

    from app.cli.report import report
    from solvers.problems.cities import Cities
    from solvers.runs.solving import Budget

    outputs = Outputs(save, tour_out, plot, html)
    outputs.check(source.file)
    budget = Budget.checked({"time_limit": time_limit, "steps": steps})
    solver, settings = solver and named_solver(solver), settings_from(assignments)
    run, recorded = _planned(source.problem(problem, colours), solver, seed, settings, budget)
    for flag, given in {"--plot": plot, "--tour-out": tour_out, "--optimum": with_optimum}.items():
        if given and not isinstance(run.problem, Cities):
            raise InputError(NEEDS_CITIES(option=flag))
    with redirect_stdout(sys.stderr):  # what a user's algorithm prints is no part of the result
        result, interrupted = _replayed(recorded) if recorded else _solved(run, budget)
    yardstick = None
    try:
        written = outputs.write(result)
        if with_optimum and not interrupted:
            yardstick = _yardstick(result)
    finally:  # whatever goes wrong after solving, the result is printed
        report(result, as_json, yardstick)
    raise typer.Exit(ENDED_BY_CTRL_C if interrupted else 0 if written else BAD_INPUT)


def _planned(
    found: "Problem | Result",
    solver: str | None,
    seed: int | None,
    settings: dict[str, str],
    budget: "Budget",
) -> tuple["Run", "Result | None"]:
    """The run to make, and its recorded result if that is just what was asked for."""
    from solvers.runs.replaying import varied
    from solvers.runs.result import Result
    from solvers.runs.revisions import lacks_code, rule_change
    from solvers.runs.run import new_run

    if not isinstance(found, Result):
        return new_run(
            found, default_solver(found.kind) if solver is None else solver, settings, seed or 0
        ), None
    run = varied(found, solver, seed, settings)
    given_code = lacks_code(found.run) and not lacks_code(run)
    if run.solver == found.run.solver and not given_code and (remark := rule_change(found.run, found.length)):
        note(remark)
    same = run is found.run and budget.time_limit is None and budget.steps in (None, found.steps)
    return run, found if same else None


def _solved(run: "Run", budget: "Budget") -> tuple["Result", bool]:
    """The result, and whether Ctrl-C cut it short."""
    from app.cli.watching import Interrupted, execute_watched

    try:
        return execute_watched(run, budget), False
    except Interrupted as interruption:
        note(INTERRUPTED)
        return interruption.result, True


def _replayed(recorded: "Result") -> tuple["Result", bool]:
    """A saved run keeps its result, whatever comes of the replay. An earlier rule cannot be replayed."""
    from solvers.runs.revisions import is_outdated
    from solvers.runs.solving import Budget
    from solvers.stored import difference

    if is_outdated(recorded.run):
        return recorded, False
    try:
        replayed, interrupted = _solved(recorded.run, Budget(steps=recorded.steps))
    except InputError as error:
        note(NOT_REPLAYED(cause=error.message))
        return recorded, False
    if not interrupted and (remark := difference(recorded, replayed)):
        note(remark)
    return recorded, interrupted


def _yardstick(result: "Result") -> "Yardstick":
    from app.cli.progress import announcing_compilation
    from solvers.bounds import optimum

    if sys.stderr.isatty():
        note(SEEKING_OPTIMUM)
    with announcing_compilation():
        return optimum(result.cities)


def _collect_garbage_rarely() -> None:
    """Searching numba's many objects for cycles, while it loads and again at exit, is much of a short run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

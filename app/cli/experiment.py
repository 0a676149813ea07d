"""`tourscape experiment`"""

import math
import signal
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.cities_file import Source, reads_source
from app.cli.options import (
    AsJson,
    Assignments,
    Colours,
    ProblemKind,
    Seed,
    Steps,
    TimeLimit,
    option,
    settings_from,
)
from app.cli.outputs import Plot, attempt, check_outputs, plot_to
from app.cli.solve import SEEKING_OPTIMUM
from app.cli.terminal import BAD_INPUT, ENDED_BY_CTRL_C, note
from solvers import limits
from solvers.registry import BUILT_IN, DEFAULT_SOLVER, default_solver
from solvers.text import InputError, Text

if TYPE_CHECKING:
    from solvers.experiments import Experiment
    from solvers.problems.kinds import Problem

HELP = Text(
    "Run solvers with many seeds, and compare their tours, or their answers to a --problem.",
    "用许多种子运行算法，并比较得到的回路，或 --problem 所指问题的解。",
)
NOT_A_SWEEP = Text(
    "--sweep needs KEY=A,B,C or KEY=LOW:HIGH:COUNT with a count from 2 to {limit}, not “{given}”.",
    "--sweep 需要 KEY=A,B,C 或 KEY=LOW:HIGH:COUNT（个数为 2 到 {limit}）的形式，而不是“{given}”。",
)
NEEDS_A_FILE = Text("--problem and --colours need a FILE.", "--problem 和 --colours 需要 FILE。")
SO_FAR = Text("{done} of {total} runs, {seconds} s", "已运行 {done} 次，共 {total} 次，{seconds} 秒")
INTERRUPTED = Text("Interrupted. These are the runs that were done.", "已中断。以下是已完成的运行。")

Solvers = Annotated[
    list[str] | None,
    option(
        "--solver",
        "NAME",
        f"A solver, a .py file or a folder. May be repeated, to compare; by default, {DEFAULT_SOLVER}.",
        f"算法名、.py 文件或其文件夹。可重复使用，以作比较；默认为 {DEFAULT_SOLVER}。",
    ),
]
Runs = Annotated[int, option("--runs", "N", "How many seeds each solver gets.", "每个算法运行多少个种子。")]
Sweeps = Annotated[
    list[str] | None,
    option(
        "--sweep",
        "KEY=VALUES",
        "Try each of A,B,C or of LOW:HIGH:COUNT for a parameter. May be given twice.",
        "让参数依次取 A,B,C 或 LOW:HIGH:COUNT 中的每个值。最多可用两次。",
    ),
]
Fresh = Annotated[
    int | None,
    option(
        "--fresh",
        "N",
        "Instead of FILE, N new random cities for each seed.",
        "不用 FILE，而为每个种子随机生成 N 个城市。",
    ),
]
LearningSteps = Annotated[
    int | None,
    option(
        "--learning-steps",
        "K",
        "Run for K learning steps, and record the outcome after each.",
        "学习 K 次，并记录每次学习后的结果。",
    ),
]
Workers = Annotated[
    int | None,
    option("--workers", "N", "How many processes; by default, one a core.", "进程数；默认每个核心一个。"),
]
Scheduler = Annotated[
    str | None, option("--scheduler", "ADDRESS", "Run on this Dask cluster.", "在这个 Dask 集群上运行。")
]
Csv = Annotated[
    Path | None,
    option(
        "--csv",
        "FILE",
        "Write a row for each run; for a folder, a row for each file.",
        "每次运行写成一行；对文件夹则每个文件一行。",
    ),
]


@partial(reads_source, file_optional=True)
def experiment(
    source: Source,
    problem: ProblemKind = None,
    colours: Colours = None,
    solvers: Solvers = None,
    runs: Runs = 100,
    seed: Seed = None,
    assignments: Assignments = None,
    sweeps: Sweeps = None,
    fresh: Fresh = None,
    learning_steps: LearningSteps = None,
    time_limit: TimeLimit = None,
    steps: Steps = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    plot: Plot = None,
    as_json: AsJson = False,
) -> None:
    from app.cli.experiment_report import report
    from solvers.experiments import Experiment, Plan, engine
    from solvers.experiments.api import contenders
    from solvers.figures import FIGURE_ENDINGS

    check_outputs(source.file, [(csv, ()), (plot, FIGURE_ENDINGS)])
    subject = _subject(source, problem, colours)
    default = default_solver("cities" if subject is None else subject.kind)
    plan = Plan.checked(
        {
            "problem": subject,
            "fresh_cities": fresh,
            "contenders": contenders(solvers or [default], settings_from(assignments)),
            "runs": runs,
            "seed": seed or 0,
            "budget": {"time_limit": time_limit, "steps": steps},
            "sweep": [_axis(given) for given in sweeps or ()],
            "learning_steps": learning_steps,
        }
    )
    with engine(workers, scheduler) as (executor, count):
        made = Experiment(plan, executor, count)
        _run_watched(made)
    write_csv = partial(
        _write_csv, marks=any(name not in BUILT_IN and Path(name).is_dir() for name in solvers or ())
    )
    try:
        written = [
            attempt(writer, made, path) for writer, path in ((write_csv, csv), (plot_to, plot)) if path
        ]
    finally:  # whatever goes wrong after the runs, their results are printed
        report(made, as_json)
    raise typer.Exit(ENDED_BY_CTRL_C if made.cancelled else 0 if all(written) else BAD_INPUT)


def _subject(source: Source, kind: str | None, colours: int | None) -> "Problem | None":
    """None without a file, as for fresh cities."""
    from solvers.problems.cities import Cities
    from solvers.runs.result import Result

    if not source.file:
        if kind is not None or colours is not None:
            raise InputError(NEEDS_A_FILE())
        return None
    found = source.problem(kind, colours)
    if not isinstance(found, Result):
        return found
    return found.cities if isinstance(found.run.problem, Cities) else found.run.problem


def _axis(given: str) -> dict[str, object]:
    """Values stay text: the solver's parameter model converts and checks them."""
    name, equals, values = given.partition("=")
    listed = _evenly_spaced(values) if ":" in values else [value.strip() for value in values.split(",")]
    if not equals or not listed:
        raise InputError(NOT_A_SWEEP(given=given, limit=limits.EXPERIMENT_CELLS))
    return {"parameter": name.strip(), "values": listed}


def _evenly_spaced(span: str) -> list[str]:
    """Nothing, unless it reads LOW:HIGH:COUNT."""
    try:
        first, last, number = span.split(":")
        low, high, count = float(first), float(last), int(number)
    except ValueError:
        return []
    if not (2 <= count <= limits.EXPERIMENT_CELLS and math.isfinite(high - low)):
        return []
    return [f"{low + (high - low) * each / (count - 1):.12g}" for each in range(count)]


def _run_watched(made: "Experiment") -> None:
    """With a progress bar, and with Ctrl-C keeping what is done."""
    from app.cli.progress import ProgressBar, announcing_compilation

    def show_progress(_: object) -> None:
        if bar.wanted(made.seconds):
            counts = SO_FAR(done=f"{made.done:,}", total=f"{made.total:,}", seconds=int(made.seconds))
            bar.update(made.done / made.total, counts if made.done < made.total else SEEKING_OPTIMUM())

    usual_handler = signal.signal(signal.SIGINT, lambda *_: made.cancel())
    try:
        with announcing_compilation(), closing(ProgressBar()) as bar:
            made.run(show_progress)
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    if made.cancelled:
        note(INTERRUPTED)


def _write_csv(made: "Experiment", path: Path, marks: bool) -> None:
    from solvers.runtime.files import write_file

    write_file(path, (made.marks_csv() if marks else made.to_csv()).encode())

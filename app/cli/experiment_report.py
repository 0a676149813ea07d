"""An experiment's results, for a person or for a program."""

import sys
from typing import Any

from app.cli.report import Row
from app.cli.terminal import note, show, show_table
from solvers import vocabulary
from solvers.experiments import Experiment
from solvers.experiments.learning_curves import log_axis_ticks
from solvers.experiments.words import (
    MEAN_EXCESS,
    OUTCOMES,
    RUNS,
    caption,
    learning_note,
    optimum_note,
    partial_note,
)
from solvers.text import Text

SHORTEST, MEAN_LENGTH = Text("Shortest", "最短"), Text("Mean length", "平均长度")
STATE = Text("State: invalid / valid / optimal", "当前状态：无效 / 有效 / 最优")
DONE = Text(
    "{done} of {total} runs in {seconds} s. Valid includes optimal; brackets hold 95% intervals.",
    "已运行 {done} 次，共 {total} 次，用时 {seconds} 秒。有效包含最优；括号内为 95% 置信区间。",
)
FAILED = Text(
    "{count} runs failed, and are not in the shares. The first: {error}",
    "{count} 次运行失败，未计入比例。第一次失败的原因：{error}",
)


def report(made: Experiment, as_json: bool) -> None:
    summary = made.summary()
    if failed := sum(group["failed"] for group in summary["groups"]):
        note(FAILED(count=failed, error=made.first_error))
    if as_json:
        sys.stdout.writelines(made.json_pieces())
        show()
        return
    swept = [axis.parameter for axis in made.plan.sweep]
    named = [
        (caption(group["solver"], group["settings"] | dict(zip(swept, group["cell"], strict=True))), group)
        for group in summary["groups"]
    ]
    for name, group in named if made.plan.minima and not swept else ():
        show(name)
        show_table([(vocabulary.LEARNING_STEPS, STATE, vocabulary.BEST_SO_FAR), *_learning_rows(group)])
        show()
    header = (
        vocabulary.SOLVER,
        RUNS,
        *OUTCOMES.values(),
        SHORTEST,
        MEAN_LENGTH,
        MEAN_EXCESS,
        vocabulary.SECONDS_A_RUN,
    )
    show_table([header, *(_row(name, group) for name, group in named)])
    show()
    show(DONE(done=f"{made.done:,}", total=f"{made.total:,}", seconds=f"{made.seconds:.1f}"))
    if partial := partial_note(summary):
        show(partial)
    show(optimum_note(summary))
    for name, group in named:
        if remark := learning_note(name, group, summary["proved"]):
            show(remark)


def _row(name: str, group: dict[str, Any]) -> Row:
    def figure(measure: str, statistic: str, form: str) -> str:
        return form.format(group[measure][statistic]) if group[measure] else "–"

    return (
        name,
        f"{group['runs']:,}",
        *(_share(group[outcome]) if group["runs"] > group["failed"] else "–" for outcome in OUTCOMES),
        figure("length", "min", "{:.7g}"),
        figure("length", "mean", "{:.7g}"),
        figure("excess", "mean", "{:.2f}%"),
        figure("seconds", "mean", "{:.3g}"),
    )


def _share(outcome: dict[str, float]) -> str:
    return f"{outcome['share']:.1%} ({100 * outcome['low']:.1f}–{100 * outcome['high']:.1f})"


def _learning_rows(group: dict[str, Any]) -> list[Row]:
    """Of hundreds of steps, only a few."""
    learning, after = group["learning"], group["optimal_after"] or {}
    last = len(learning["state"]["valid"]) - 1
    steps = sorted({*(log_axis_ticks(last) or range(last)), after.get("all_found") or 0, last})

    def shares(kind: str, step: int) -> str:
        return " / ".join(f"{learning[kind][outcome][step]:4.0%}" for outcome in OUTCOMES)

    return [(str(step), shares("state", step), shares("best", step)) for step in steps]

"""An experiment's results, for a person or for a program."""

import sys
from typing import Any

from app.cli.report import Row
from app.cli.terminal import note, show, show_table
from solvers import vocabulary
from solvers.experiments import Experiment, overview
from solvers.experiments.learning_curves import log_axis_ticks
from solvers.experiments.words import OUTCOMES
from solvers.text import Text

STATE = Text("State: invalid / valid / optimal", "当前状态：无效 / 有效 / 最优")


def report(made: Experiment, as_json: bool) -> None:
    summary = made.summary()
    if failures := overview.failure_note(summary, made.first_error):
        note(failures)
    if as_json:
        sys.stdout.writelines(made.json_pieces())
        show()
        return
    for name, group in (
        overview.named_groups(made.plan, summary) if made.plan.minima and not made.plan.sweep else ()
    ):
        show(name)
        show_table([(vocabulary.LEARNING_STEPS, STATE, vocabulary.BEST_SO_FAR), *_learning_rows(group)])
        show()
    show_table([overview.header(summary), *overview.rows(made.plan, summary)])
    show()
    for remark in overview.remarks(made.plan, summary):
        show(remark)


def _learning_rows(group: dict[str, Any]) -> list[Row]:
    """Of hundreds of steps, only a few."""
    learning, after = group["learning"], group["optimal_after"] or {}
    last = len(learning["state"]["valid"]) - 1
    steps = sorted({*(log_axis_ticks(last) or range(last)), after.get("all_found") or 0, last})

    def shares(kind: str, step: int) -> str:
        return " / ".join(f"{learning[kind][outcome][step]:4.0%}" for outcome in OUTCOMES)

    return [(str(step), shares("state", step), shares("best", step)) for step in steps]

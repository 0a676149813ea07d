"""An experiment's table and the remarks under it, for a terminal or a notebook."""

from typing import Any, TypeAlias

from solvers import vocabulary
from solvers.experiments.plan import Plan
from solvers.experiments.words import (
    MEAN_EXCESS,
    OUTCOMES,
    RUNS,
    caption,
    learning_note,
    optimum_note,
    partial_note,
)
from solvers.text import Message, Text

Summary: TypeAlias = dict[str, Any]
Statistics: TypeAlias = dict[str, Any]  # of one group

SHORTEST, MEAN_LENGTH = Text("Shortest", "最短"), Text("Mean length", "平均长度")
DONE = Text(
    "{done} of {total} runs in {seconds} s. Valid includes optimal; brackets hold 95% intervals.",
    "已运行 {done} 次，共 {total} 次，用时 {seconds} 秒。有效包含最优；括号内为 95% 置信区间。",
)
FAILED = Text(
    "{count} runs failed, and are not in the shares. The first: {error}",
    "{count} 次运行失败，未计入比例。第一次失败的原因：{error}",
)

HEADER = (
    vocabulary.SOLVER,
    RUNS,
    *OUTCOMES.values(),
    SHORTEST,
    MEAN_LENGTH,
    MEAN_EXCESS,
    vocabulary.SECONDS_A_RUN,
)


def named_groups(plan: Plan, summary: Summary) -> list[tuple[str, Statistics]]:
    swept = [axis.parameter for axis in plan.sweep]
    return [
        (caption(group["solver"], group["settings"] | dict(zip(swept, group["cell"], strict=True))), group)
        for group in summary["groups"]
    ]


def rows(plan: Plan, summary: Summary) -> list[tuple[str, ...]]:
    return [_row(name, group) for name, group in named_groups(plan, summary)]


def remarks(plan: Plan, summary: Summary) -> list[Message]:
    done = DONE(
        done=f"{summary['done']:,}", total=f"{summary['total']:,}", seconds=f"{summary['seconds']:.1f}"
    )
    learning = (learning_note(name, group, summary["proved"]) for name, group in named_groups(plan, summary))
    return [each for each in (done, partial_note(summary), optimum_note(summary), *learning) if each]


def failure_note(summary: Summary, first_error: str | None) -> Message | None:
    failed = sum(group["failed"] for group in summary["groups"])
    return FAILED(count=failed, error=first_error) if failed else None


def _row(name: str, group: Statistics) -> tuple[str, ...]:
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

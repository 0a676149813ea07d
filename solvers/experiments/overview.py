"""An experiment's table and the remarks under it, for a terminal or a notebook."""

from typing import Any, TypeAlias

from solvers import vocabulary
from solvers.experiments.plan import Plan
from solvers.experiments.words import (
    MEANS,
    RUNS,
    WORK_TO_SOLVE,
    caption,
    learning_note,
    optimum_note,
    partial_note,
    shares_of,
)
from solvers.text import Message, Text

Summary: TypeAlias = dict[str, Any]
Statistics: TypeAlias = dict[str, Any]  # of one group

SHORTEST, MEAN_LENGTH = Text("Shortest", "最短"), Text("Mean length", "平均长度")
DONE = Text(
    "{done} of {total} runs in {seconds} s. Valid includes optimal; brackets hold 95% intervals.",
    "已运行 {done} 次，共 {total} 次，用时 {seconds} 秒。有效包含最优；括号内为 95% 置信区间。",
)
DONE_WITHOUT_TOURS = Text(
    "{done} of {total} runs in {seconds} s. Brackets hold 95% intervals.",
    "已运行 {done} 次，共 {total} 次，用时 {seconds} 秒。括号内为 95% 置信区间。",
)
FAILED = Text(
    "{count} runs failed, and are not in the shares. The first: {error}",
    "{count} 次运行失败，未计入比例。第一次失败的原因：{error}",
)

# A spread's key, one of its statistics, a title and a format. A table has those that its groups have.
_FIGURES = (
    ("length", "min", SHORTEST, "{:.7g}"),
    ("length", "mean", MEAN_LENGTH, "{:.7g}"),
    ("excess", "mean", MEANS["excess"], "{:.2f}%"),
    ("broken_rules", "mean", MEANS["broken_rules"], "{:.2f}"),
    ("cut", "max", Text("Largest cut", "最大的割"), "{:.7g}"),
    ("cut", "mean", MEANS["cut"], "{:.7g}"),
    ("cost", "min", Text("Lowest cost", "最低代价"), "{:.7g}"),
    ("cost", "mean", MEANS["cost"], "{:.7g}"),
    ("work_to_solve", "median", WORK_TO_SOLVE, "{:,.0f}"),
    ("seconds_to_solve", "median", Text("Median seconds to solve", "解出所需秒数中位数"), "{:.3g}"),
    ("seconds", "mean", vocabulary.SECONDS_A_RUN, "{:.3g}"),
)


def header(summary: Summary) -> tuple[Text, ...]:
    group = summary["groups"][0]
    figures = (title for key, _, title, _ in _FIGURES if key in group)
    return (vocabulary.SOLVER, RUNS, *shares_of(group).values(), *figures)


def named_groups(plan: Plan, summary: Summary) -> list[tuple[str, Statistics]]:
    swept = [axis.parameter for axis in plan.sweep]
    return [
        (caption(group["solver"], group["settings"] | dict(zip(swept, group["cell"], strict=True))), group)
        for group in summary["groups"]
    ]


def rows(plan: Plan, summary: Summary) -> list[tuple[str, ...]]:
    return [_row(name, group) for name, group in named_groups(plan, summary)]


def remarks(plan: Plan, summary: Summary) -> list[Message]:
    done = (DONE if plan.binary is None else DONE_WITHOUT_TOURS)(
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
        *(_share(group[outcome]) if group["runs"] > group["failed"] else "–" for outcome in shares_of(group)),
        *(figure(key, statistic, form) for key, statistic, _, form in _FIGURES if key in group),
    )


def _share(outcome: dict[str, float]) -> str:
    return f"{outcome['share']:.1%} ({100 * outcome['low']:.1f}–{100 * outcome['high']:.1f})"

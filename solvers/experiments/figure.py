"""An experiment drawn for a slide. Importing matplotlib is slow, so import this only to draw."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, MaxNLocator, PercentFormatter, ScalarFormatter

from solvers import vocabulary
from solvers.experiments.learning_curves import CLAIMED_STEPS, log_axis_ticks
from solvers.experiments.plan import Axis, Plan
from solvers.experiments.words import (
    MEANS,
    OUTCOMES,
    RUNS,
    caption,
    heading,
    learning_note,
    optimum_note,
    shares_of,
)
from solvers.figures.palette import CONTENDER_COLOURS, OUTCOME_COLOURS
from solvers.runs.scoring import LENGTH, Measure
from solvers.text import Language, Text

SHARE = Text("Share of runs", "运行的比例")
LOG_STEPS = Text("Learning steps, on a logarithmic scale", "学习次数（对数刻度）")
FOUND = Text("{name}: has found the optimum", "{name}：已找到过最优解")
STATE_NOW = Text("{name}: state now", "{name}：当前状态")
OPTIMAL_NOW = Text("{name}: state is optimal now", "{name}：当前状态最优")
CLAIM = Text("The paper's claim, on its own 10 cities", "论文的说法（在它自己的 10 个城市上）")
SHARES = Text(
    "{invalid} invalid, {optimal} optimal, of {runs} runs", "{runs} 次运行中，{invalid} 无效，{optimal} 最优"
)
OF_RUNS = Text("{shares}, of {runs} runs", "{runs} 次运行中，{shares}")

_SHARE_COLOURS = OUTCOME_COLOURS | {
    "solved": OUTCOME_COLOURS["optimal"],
    "feasible": OUTCOME_COLOURS["valid"],
    "best_found": OUTCOME_COLOURS["optimal"],
}
_MORE_COLOURS = tuple(f"C{each}" for each in range(10))  # for more contenders than the page allows
_PANEL_INCHES = (6.0, 3.8)
_MOST_TICKS = 8

Statistics = dict[str, Any]  # of one group


def drawn(plan: Plan, summary: dict[str, Any], language: Language) -> Figure:
    """The paper's figure, or else a row of panels for each contender."""
    title = heading(plan, summary, language)
    if plan.minima and not plan.sweep:
        figure = _learning_figure(summary, plan.minima - 1, language)
        figure.axes[0].set_title(title, size=11, pad=22, parse_math=False)  # under the legend, over the marks
    else:
        figure = _panels(plan, summary, language)
        figure.suptitle(title, size=11, parse_math=False)
    return figure


def _panels(plan: Plan, summary: dict[str, Any], language: Language) -> Figure:
    count, columns = len(plan.contenders), 2 if plan.sweep else 1
    figure = Figure((_PANEL_INCHES[0] * max(columns, 1.5), _PANEL_INCHES[1] * count), layout="constrained")
    rows = figure.subplots(count, columns, squeeze=False, sharex="col")
    for contender, panels in enumerate(rows):
        groups = [group for group in summary["groups"] if group["contender"] == contender]
        if len(plan.sweep) == 2:
            _draw_heat_maps(panels, plan.sweep, groups, plan.measure, language)
        elif plan.sweep:
            _draw_curves(panels, plan.sweep[0], groups, plan.measure, language)
        else:
            _draw_histogram(panels[0], groups[0], plan.measure, language)
        panels[0].set_title(
            caption(groups[0]["solver"], groups[0]["settings"]), loc="left", size=14, wrap=True
        )
    figure.supxlabel(optimum_note(summary).render(language), size=11)
    return figure


def _draw_histogram(axes: Axes, group: Statistics, measure: Measure, language: Language) -> None:
    shares = {name: f"{group[name]['share']:.0%}" for name in shares_of(group)}
    runs = f"{group['runs'] - group['failed']:,}"
    if measure is LENGTH:
        label = SHARES(**shares, runs=runs).render(language)
        axes.set_xlabel(vocabulary.EXCESS[language])
        axes.xaxis.set_major_formatter(PercentFormatter())
    else:
        named = (f"{title[language]}: {shares[name]}" for name, title in shares_of(group).items())
        label = OF_RUNS(shares=" · ".join(named), runs=runs).render(language)
        axes.set_xlabel(measure.title[language])
    histogram = group["histogram"]
    axes.stairs(
        histogram["counts"], histogram["edges"], fill=True, color=OUTCOME_COLOURS["valid"], label=label
    )
    axes.set_ylabel(RUNS[language])
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()


def _learning_figure(summary: dict[str, Any], last: int, language: Language) -> Figure:
    """All contenders and the paper's claim in one picture, over a sentence on each."""
    groups, notes = summary["groups"], []
    figure = Figure(
        (1.7 * _PANEL_INCHES[0], _PANEL_INCHES[1] + 1.2 + 0.6 * len(groups)), layout="constrained"
    )
    axes = figure.subplots()
    for group, colour in zip(groups, cycle(CONTENDER_COLOURS + _MORE_COLOURS)):
        name = caption(group["solver"], group["settings"])
        _draw_learning(axes, group, name, colour, language)
        notes.append(learning_note(name, group, summary["proved"]))
    for outcome in ("invalid", "valid") if len(groups) == 1 else ():
        label = STATE_NOW(name=OUTCOMES[outcome]).render(language)
        axes.plot(groups[0]["learning"]["state"][outcome], color=OUTCOME_COLOURS[outcome], lw=1, label=label)
    axes.plot([0, CLAIMED_STEPS], [0, 1], "o", color="black", ms=9, clip_on=False, label=CLAIM[language])
    _mark_step(axes, CLAIMED_STEPS, "black")
    _label_steps(axes, last, language)
    _label_shares(axes, language)
    figure.legend(loc="outside upper left", ncols=2, frameon=False)
    lines = [note.render(language) for note in (*notes, optimum_note(summary)) if note]
    figure.supxlabel("\n".join(lines), x=0.01, ha="left", size=10, wrap=True)
    return figure


def _draw_learning(axes: Axes, group: Statistics, name: str, colour: str, language: Language) -> None:
    for kind, label, width in (("best", FOUND, 3), ("state", OPTIMAL_NOW, 1)):
        shares = group["learning"][kind]["optimal"]
        axes.plot(shares, color=colour, lw=width, label=label(name=name).render(language))
    if group["optimal_after"] and (step := group["optimal_after"]["all_found"]) is not None:
        _mark_step(axes, step, colour)


def _mark_step(axes: Axes, step: int, colour: str) -> None:
    axes.axvline(step, color=colour, lw=0.8, ls="--")
    axes.text(step, 1.05, str(step), color=colour, ha="center")


def _label_steps(axes: Axes, last: int, language: Language) -> None:
    if marks := log_axis_ticks(last):
        axes.set_xscale("function", functions=(np.log1p, np.expm1))
        axes.set_xticks(marks)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(
        xlim=(0, max(last, CLAIMED_STEPS)),
        xlabel=(LOG_STEPS if marks else vocabulary.LEARNING_STEPS)[language],
    )


def _draw_curves(
    panels: list[Axes], axis: Axis, groups: list[Statistics], measure: Measure, language: Language
) -> None:
    """The shares with their intervals, and the mean score."""
    values = [group["cell"][0] for group in groups]
    numeric = not isinstance(values[0], str | bool)
    groups = sorted(groups, key=lambda group: group["cell"]) if numeric else groups
    places, style = (sorted(values), "o-") if numeric else (list(map(str, values)), "o")
    for name, title in _successes(groups[0]).items():
        share, low, high = np.array(
            [[each[name][end] for each in groups] for end in ("share", "low", "high")]
        )
        errors, label = (share - low, high - share), title[language]
        panels[0].errorbar(
            places, share, errors, fmt=style, color=_SHARE_COLOURS[name], capsize=3, label=label
        )
    _label_shares(panels[0], language)
    panels[0].legend()
    means, mean_title, formatter = _means(groups, measure)
    panels[1].plot(places, means, style, color=OUTCOME_COLOURS["valid"])
    panels[1].set_ylabel(mean_title[language])
    panels[1].yaxis.set_major_formatter(formatter)
    for axes in panels:
        axes.set_xlabel(axis.parameter)


def _draw_heat_maps(
    panels: list[Axes],
    sweep: tuple[Axis, ...],
    groups: list[Statistics],
    measure: Measure,
    language: Language,
) -> None:
    """The share of runs that succeed and the mean score. A cell with nothing to show stays blank."""
    shape = [len(axis.values) for axis in sweep]
    (name, title), *_ = _successes(groups[0]).items()
    means, mean_title, formatter = _means(groups, measure)
    shares = [100 * each[name]["share"] if each["runs"] > each["failed"] else np.nan for each in groups]
    maps = (
        (shares, title, "viridis", (0, 100), PercentFormatter()),
        (
            means,
            mean_title,
            "viridis_r" if measure.sign > 0 else "viridis",
            (0 if measure is LENGTH else None, None),
            formatter,
        ),
    )
    across, up = (
        [each["cell"][0] for each in groups[:: shape[1]]],
        [each["cell"][1] for each in groups[: shape[1]]],
    )
    for axes, (cells, label, colours, (low, top), form) in zip(panels, maps, strict=True):
        image = axes.imshow(
            np.reshape(cells, shape).T, colours, vmin=low, vmax=top, origin="lower", aspect="auto"
        )
        axes.figure.colorbar(image, ax=axes, label=label[language], format=form)
        for side, axis, values in zip((axes.xaxis, axes.yaxis), sweep, (across, up), strict=True):
            ticks = range(0, len(values), -(-len(values) // _MOST_TICKS))
            side.set_ticks(ticks, [_short(values[tick]) for tick in ticks])
            side.set_label_text(axis.parameter)


def _label_shares(axes: Axes, language: Language) -> None:
    axes.set(ylim=(-0.03, 1.03), ylabel=SHARE[language])
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _successes(group: Statistics) -> dict[str, Text]:
    return {name: title for name, title in shares_of(group).items() if name != "invalid"}


def _means(groups: list[Statistics], measure: Measure) -> tuple[list[float], Text, Formatter]:
    """Each group's mean score, its title and how to write it. Tours are scored by their excess."""
    key, formatter = ("excess", PercentFormatter()) if measure is LENGTH else (measure.key, ScalarFormatter())
    return [group[key]["mean"] if group[key] else np.nan for group in groups], MEANS[key], formatter


def _short(value: object) -> str:
    return f"{value:.3g}" if isinstance(value, float) else str(value)

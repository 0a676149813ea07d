"""The words that an experiment's figure and its printed summary share."""

from collections.abc import Mapping
from typing import Any

from solvers.text import Message, Text

OUTCOMES = {
    "invalid": Text("Invalid", "无效"),
    "valid": Text("Valid", "有效"),
    "optimal": Text("Optimal", "最优"),
}
RUNS = Text("Runs", "运行次数")
MEAN_EXCESS = Text("Mean excess", "平均超出")

PROVED = Text("The optimum is {length}, proved.", "最优解为 {length}，已证明。")
EACH_PROVED = Text("Each instance's optimum is proved.", "每个实例的最优解都已证明。")
NOT_PROVED = Text(
    "The optimum is not proved: “optimal” means equal to the best known, {length}.",
    "最优解未经证明：“最优”指等于已知最短长度 {length}。",
)
NOT_ALL_PROVED = Text(
    "Not every optimum is proved: “optimal” means equal to the best known.",
    "并非每个最优解都已证明：“最优”指等于已知最短长度。",
)

THE_OPTIMUM, THE_BEST_KNOWN = Text("the optimum", "最优解"), Text("the best known tour", "已知最短回路")
ALL_FOUND = Text(
    "Measured for {name}: all {runs} starts have found {goal} by learning step {all_found}, "
    "and half by step {half_found}; at most {most_at_once} are on it at the same step.",
    "{name} 的实测：到第 {all_found} 次学习，全部 {runs} 个起点都已找到过{goal}（半数在第 {half_found} 次）；"
    "同一步正处于其上的最多有 {most_at_once} 个。",
)
NOT_ALL_FOUND = Text(
    "Measured for {name}: only {found} of {runs} starts have found {goal} by learning step {last}.",
    "{name} 的实测：到第 {last} 次学习，{runs} 个起点中只有 {found} 个找到过{goal}。",
)


def learning_note(name: str, group: Mapping[str, Any], proved: bool) -> Message | None:
    """After how many learning steps every start has found the optimum, or that this was not reached."""
    if not (after := group["optimal_after"]):
        return None
    facts = {"name": name, "goal": THE_OPTIMUM if proved else THE_BEST_KNOWN, **after}
    if after["all_found"] is None:
        return NOT_ALL_FOUND(**facts, last=len(group["learning"]["best"]["optimal"]) - 1)
    return ALL_FOUND(**facts)


def optimum_note(summary: Mapping[str, Any]) -> Message:
    if summary["optimum"] is None:
        return (EACH_PROVED if summary["proved"] else NOT_ALL_PROVED)()
    return (PROVED if summary["proved"] else NOT_PROVED)(length=f"{summary['optimum']['length']:.10g}")


def caption(solver: str, settings: Mapping[str, object]) -> str:
    return " ".join([solver, *(f"{name}={value}" for name, value in settings.items())])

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
EXCESS, MEAN_EXCESS = Text("Excess", "超出"), Text("Mean excess", "平均超出")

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


def yardstick_note(summary: Mapping[str, Any]) -> Message:
    if summary["optimum"] is None:
        return (EACH_PROVED if summary["proved"] else NOT_ALL_PROVED)()
    return (PROVED if summary["proved"] else NOT_PROVED)(length=f"{summary['optimum']['length']:.10g}")


def caption(solver: str, settings: Mapping[str, object]) -> str:
    return " ".join([solver, *(f"{name}={value}" for name, value in settings.items())])

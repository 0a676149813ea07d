"""The options of every command that runs a solver."""

from typing import Annotated, Any

import typer

from app.cli.terminal import words
from solvers.registry import DEFAULT_SOLVER
from solvers.text import InputError, Text

NOT_A_SETTING = Text(
    "--set needs KEY=VALUE, not “{given}”.", "--set 需要 KEY=VALUE 的形式，而不是“{given}”。"
)


def option(flag: str, metavar: str | None, en: str, zh: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=words(Text(en, zh)))


SolverName = Annotated[
    str | None,
    option(
        "--solver",
        "NAME",
        f"One of those in `tourscape solvers`, or your own mine.py[:function]; by default, {DEFAULT_SOLVER}.",
        f"`tourscape solvers` 列出的算法之一，或自己的 mine.py[:函数]；默认为 {DEFAULT_SOLVER}。",
    ),
]
Seed = Annotated[
    int | None,
    option(
        "--seed", "N", "The same seed gives the same run; by default, 0.", "种子相同，运行就相同；默认为 0。"
    ),
]
Assignments = Annotated[
    list[str] | None,
    option(
        "--set", "KEY=VALUE", "Set a solver's parameter. May be repeated.", "设置算法的参数，可重复使用。"
    ),
]
TimeLimit = Annotated[
    float | None,
    option(
        "--time-limit",
        "S",
        "Stop within this many seconds. A solver that can go on improving uses them all.",
        "在这么多秒内停止。能继续改进的算法会用完这段时间。",
    ),
]
Steps = Annotated[int | None, option("--steps", "N", "Stop after this many steps.", "运行这么多步后停止。")]
ProblemKind = Annotated[
    str | None,
    option(
        "--problem",
        "sudoku|colouring|max-cut|qubo",
        "What FILE holds, if not cities: a Sudoku, a graph, or a square table Q.",
        "FILE 的内容不是城市时，说明它是什么：数独、图或方阵 Q。",
    ),
]
Colours = Annotated[
    int | None, option("--colours", "K", "For a colouring; by default, 3.", "着色问题的颜色数；默认为 3。")
]
AsJson = Annotated[bool, option("--json", None, "Print one JSON object.", "输出一个 JSON 对象。")]


def settings_from(assignments: list[str] | None) -> dict[str, str]:
    """Values stay text: the solver's parameter model converts and checks them."""
    settings = {}
    for given in assignments or ():
        name, equals, value = given.partition("=")
        if not equals:
            raise InputError(NOT_A_SETTING(given=given))
        settings[name.strip()] = value.strip()
    return settings

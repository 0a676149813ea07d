"""The lines of a report on a problem that is not a tour."""

from collections.abc import Iterable

from solvers.problems.binary.base import Formulated
from solvers.problems.binary.graphs import Colouring, Graph, MaxCut
from solvers.problems.binary.sudoku import Sudoku
from solvers.runs.result import Result
from solvers.text import Message, Text

SOLUTION, BEST_STATE = Text("Solution", "解"), Text("Best state met", "遇到的最佳状态")
CUT, COST = Text("Weight cut", "割的权重"), Text("Lowest cost met", "遇到的最低代价")
STILL_BROKEN = Text("Still broken", "仍被违反")
NONE_FOUND = Text(
    "none was found, though there may be one: try a longer --time-limit or another --seed",
    "没有找到，但不代表不存在：请加大 --time-limit 或换一个 --seed",
)
AND_MORE = Text("… and {count} more", "……另有 {count} 个")
_MOST_RULES, _MOST_VALUES = 10, 200


def binary_rows(result: Result, problem: Formulated) -> list[tuple[Text | Message | str, ...]]:
    neurons = result.final_state or []
    broken, state = problem.broken(neurons), _state(problem, neurons)
    rows: list[tuple[Text | Message | str, ...]] = []
    if result.value is not None:
        rows.append((CUT if isinstance(problem, MaxCut) else COST, f"{result.value:.12g}"))
    if not broken:
        return [*rows, *_under(SOLUTION, state)]
    rules = [problem.rule_name(rule) for rule in broken[:_MOST_RULES]] + _more(len(broken) - _MOST_RULES)
    return [*rows, (SOLUTION, NONE_FOUND), *_under(BEST_STATE, state), *_under(STILL_BROKEN, rules)]


def _under(heading: Text, lines: Iterable[Message | str]) -> list[tuple[Text | str, Message | str]]:
    return [("" if place else heading, line) for place, line in enumerate(lines)]


def _more(count: int) -> list[Message]:
    return [AND_MORE(count=count)] if count > 0 else []


def _state(problem: Formulated, neurons: list[int]) -> list[Message | str]:
    if isinstance(problem, Sudoku):
        digits = _choices(neurons, 9, first=1)
        return [" ".join(digits[start : start + 9]) for start in range(0, len(digits), 9)]
    if isinstance(problem, Colouring):
        values, count = _choices(neurons[: _MOST_VALUES * problem.colours], problem.colours), len(problem)
    else:
        values, count = list(map(str, neurons[:_MOST_VALUES])), len(neurons)
    if isinstance(problem, Graph):
        values = [f"{problem.label(vertex)}={value}" for vertex, value in enumerate(values)]
    return [" ".join(values), *_more(count - _MOST_VALUES)]


def _choices(neurons: list[int], size: int, first: int = 0) -> list[str]:
    """Which neuron of each group is on, or “?” unless just one is."""
    groups = (neurons[start : start + size] for start in range(0, len(neurons), size))
    return [str(group.index(1) + first) if sum(group) == 1 else "?" for group in groups]

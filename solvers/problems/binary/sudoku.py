"""Sudoku: a neuron for each digit in each cell, and 324 rules that each want exactly one."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from solvers.arrays import Ints
from solvers.problems.binary.base import Formulated
from solvers.problems.binary.formulation import Formulation, Rules
from solvers.text import InputError, Message, Text, quoted

CELLS = 81
RULES = (
    Text("one digit in row {first}, column {second}", "第 {first} 行第 {second} 列填一个数字"),
    Text("one {second} in row {first}", "第 {first} 行有一个 {second}"),
    Text("one {second} in column {first}", "第 {first} 列有一个 {second}"),
    Text("one {second} in box {first}", "第 {first} 宫有一个 {second}"),
)
DIGIT = Text("Digit {digit} in row {row}, column {column}", "第 {row} 行第 {column} 列的数字 {digit}")
NOT_81 = Text(
    "A Sudoku has 81 digits, with 0 or . for a blank. This has {count} characters.",
    "数独应有 81 个数字，空格用 0 或 . 表示。这里有 {count} 个字符。",
)
NOT_9 = Text("Row {row} has {count} cells, and needs 9.", "第 {row} 行有 {count} 格，应为 9 格。")
NOT_A_DIGIT = Text(
    "Row {row}, column {column} holds “{character}”, which is neither a digit nor a blank.",
    "第 {row} 行第 {column} 列是“{character}”，既不是数字也不是空格。",
)
CLASH = Text(
    "The clues contradict each other: there is a {digit} in row {row}, column {column}, "
    "and another in row {other_row}, column {other_column}.",
    "提示数字相互矛盾：第 {row} 行第 {column} 列和第 {other_row} 行第 {other_column} 列都是 {digit}。",
)
NO_ROOM = Text("The clues leave no way to have {rule}.", "按照这些提示数字，无法满足：{rule}。")


def _as_text(puzzle: object) -> object:
    """A grid or a list of cells will do, with 0 or None for a blank."""
    if isinstance(puzzle, str | bytes) or not isinstance(puzzle, Iterable):
        return puzzle
    rows = [list(row) if isinstance(row, Iterable) else [row] for row in islice(puzzle, 1000)]
    for number, row in enumerate(rows if len(rows) == 9 else (), 1):
        if not all(isinstance(cell, str) for cell in row) and len(row) != 9:
            raise InputError(NOT_9(row=number, count=len(row)))
    cells = [str(cell or 0).removesuffix(".0") for row in rows for cell in row]
    for place, cell in enumerate(cells):
        if len(cell) > 1:
            raise InputError(NOT_A_DIGIT(row=place // 9 + 1, column=place % 9 + 1, character=quoted(cell)))
    return "".join(cells)


def _digits(puzzle: str) -> str:
    digits = "".join(puzzle.split()).replace(".", "0")
    if len(digits) != CELLS:
        raise InputError(NOT_81(count=len(digits)))
    for cell, character in enumerate(digits):
        if character not in "0123456789":
            raise InputError(NOT_A_DIGIT(row=cell // 9 + 1, column=cell % 9 + 1, character=character))
    return digits


class Sudoku(Formulated):
    """Neuron 9·cell + digit − 1. The rules are 81 each for the cells, the rows, the columns and the boxes."""

    positional: ClassVar = ("puzzle",)
    kind: Literal["sudoku"] = "sudoku"
    puzzle: Annotated[str, Field(max_length=1000), BeforeValidator(_as_text), AfterValidator(_digits)]

    def model_post_init(self, context: object) -> None:
        problem = self.formulation
        groups = problem.rules.members.reshape(-1, 9)
        clues = problem.settled[groups]
        for rule in np.flatnonzero(clues.sum(axis=1) > 1):
            first, second = (_place(neuron) for neuron in groups[rule][clues[rule] > 0][:2])
            raise InputError(CLASH(**first, other_row=second["row"], other_column=second["column"]))
        for rule in np.flatnonzero(~(problem.free[groups] | (clues > 0)).any(axis=1)):
            raise InputError(NO_ROOM(rule=self.rule_name(int(rule))))

    def __len__(self) -> int:
        return CELLS

    def _formulated(self) -> Formulation:
        x = np.arange(9 * CELLS).reshape(9, 9, 9)
        boxes = x.reshape(3, 3, 3, 3, 9).transpose(0, 2, 4, 1, 3)
        families = (x, x.transpose(0, 2, 1), x.transpose(1, 2, 0), boxes)
        given = [9 * cell + int(digit) - 1 for cell, digit in enumerate(self.puzzle) if digit != "0"]
        rules = Rules.one_of_each(np.vstack([each.reshape(CELLS, 9) for each in families]))
        return Formulation((CELLS, 9), rules=rules, given=np.array(given, np.int64))

    def _read(self, neurons: Ints) -> object:
        return "".join(map(str, neurons.reshape(CELLS, 9).argmax(axis=1) + 1))

    def rule_name(self, rule: int) -> Message:
        return RULES[rule // CELLS](first=rule % CELLS // 9 + 1, second=rule % 9 + 1)

    def neuron_name(self, neuron: int) -> Message:
        return DIGIT(**_place(neuron))


def _place(neuron: int) -> dict[str, int]:
    return {"row": neuron // CELLS + 1, "column": neuron // 9 % 9 + 1, "digit": neuron % 9 + 1}

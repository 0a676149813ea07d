"""N queens: a neuron on each square, and a rule for each line."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from solvers import limits
from solvers.arrays import Ints
from solvers.problems.binary.base import Formulated
from solvers.problems.binary.formulation import Formulation, Rules
from solvers.text import Message, Text

LINES = (
    Text("row {number}", "第 {number} 行"),
    Text("column {number}", "第 {number} 列"),
    Text("diagonal ╱ {number}", "对角线 ╱ {number}"),
    Text("diagonal ╲ {number}", "对角线 ╲ {number}"),
)


class Queens(Formulated):
    """The rules are the rows, the columns, the diagonals by row + column, and those by row − column."""

    positional: ClassVar = ("size",)
    kind: Literal["queens"] = "queens"
    size: Annotated[int, Field(ge=4, le=limits.QUEENS)] = 8  # boards of 2 and 3 have no solution

    def __len__(self) -> int:
        return self.size

    def _formulated(self) -> Formulation:
        size = self.size
        row, column = np.divmod(np.arange(size * size), size)
        lines = np.concatenate([row, size + column, 2 * size + row + column, 5 * size - 2 + row - column])
        sizes, squares = np.bincount(lines), np.argsort(lines, kind="stable") % (size * size)
        rules = Rules(sizes, squares, np.ones_like(sizes), np.arange(len(sizes)) >= 2 * size)
        return Formulation((size, size), rules=rules)

    def _read(self, neurons: Ints) -> object:
        """Each row's column."""
        return neurons.reshape(self.size, -1).argmax(axis=1).tolist()

    def rule_name(self, rule: int) -> Message:
        firsts = np.cumsum([0, self.size, self.size, 2 * self.size - 1])
        family = int(np.searchsorted(firsts, rule, "right")) - 1
        return LINES[family](number=int(rule - firsts[family]) + 1)

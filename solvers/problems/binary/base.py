"""What the binary problems share."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from solvers.arrays import Ints
from solvers.problems.binary.formulation import Formulation
from solvers.text import Message, Text
from solvers.validation import TableModel

NEURON = Text("Row {row}, column {column}", "第 {row} 行第 {column} 列")
RULE = Text("rule {number}", "规则 {number}")


class Formulated(TableModel):
    """A problem that says how it is put as neurons, and how to read an answer from them."""

    @cached_property
    def formulation(self) -> Formulation:
        return self._formulated()

    @abstractmethod
    def _formulated(self) -> Formulation: ...

    def solution(self, neurons: Sequence[int]) -> object:
        """In the problem's own terms, or None if the neurons break a rule."""
        state = np.asarray(neurons)
        return None if self.formulation.rules.excesses(state).any() else self._read(state)

    def _read(self, neurons: Ints) -> object:
        return neurons.tolist()

    def value(self, neurons: Sequence[int]) -> float | None:
        """None for a problem that has only rules."""
        cost = self.formulation.cost
        return self.value_of(cost.of(np.asarray(neurons))) if self.has_cost else None

    @property
    def has_cost(self) -> bool:
        return bool(len(self.formulation.cost.weights)) or not len(self.formulation.rules)

    def value_of(self, cost: float) -> float:
        return cost

    def broken(self, neurons: Sequence[int]) -> list[int]:
        return np.flatnonzero(self.formulation.rules.excesses(np.asarray(neurons))).tolist()

    def rule_name(self, rule: int) -> Message:
        return RULE(number=rule + 1)

    def neuron_name(self, neuron: int) -> Message:
        row, column = divmod(neuron, self.formulation.shape[1])
        return NEURON(row=row + 1, column=column + 1)

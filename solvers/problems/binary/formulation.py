"""What every binary problem comes down to: neurons, a sparse quadratic cost, and rules on sums of neurons."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from solvers.arrays import Bools, Floats, Ints


def _no_indices() -> Ints:
    return np.zeros(0, np.int64)


@dataclass(frozen=True)
class Cost:
    """Σ weight·x[first]·x[second]. A term whose two neurons are the same is linear."""

    firsts: Ints = field(default_factory=_no_indices)
    seconds: Ints = field(default_factory=_no_indices)
    weights: Floats = field(default_factory=lambda: np.zeros(0))

    def of(self, neurons: Ints) -> float:
        return float(self.weights @ (neurons[self.firsts] * neurons[self.seconds]))


@dataclass(frozen=True)
class Rules:
    """Rule r says that its `sizes[r]` members sum to `targets[r]`, or to at most that."""

    sizes: Ints = field(default_factory=_no_indices)
    members: Ints = field(default_factory=_no_indices)  # rule after rule
    targets: Ints = field(default_factory=_no_indices)
    at_most: Bools = field(default_factory=lambda: np.zeros(0, np.bool_))

    @classmethod
    def one_of_each(cls, groups: Ints, at_most: bool = False) -> "Rules":
        """A rule for each row of `groups`."""
        count, size = groups.shape
        return cls(np.full(count, size), groups.ravel(), np.ones(count, np.int64), np.full(count, at_most))

    def __add__(self, other: "Rules") -> "Rules":
        parts = ("sizes", "members", "targets", "at_most")
        return Rules(*(np.concatenate([getattr(self, part), getattr(other, part)]) for part in parts))

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def owners(self) -> Ints:
        """The rule of each place in `members`."""
        return np.repeat(np.arange(len(self)), self.sizes)

    def sums(self, neurons: Ints | Bools) -> Ints:
        return np.bincount(self.owners, neurons[self.members], len(self)).astype(np.int64)

    def excesses(self, neurons: Ints) -> Ints:
        """By how much each rule's sum is too high, or too low. 0 where it is kept."""
        excess = self.sums(neurons) - self.targets
        return np.where(self.at_most, excess.clip(0), excess)


@dataclass(frozen=True)
class Formulation:
    shape: tuple[int, int]  # the neurons as a matrix, numbered row after row
    cost: Cost = field(default_factory=Cost)
    rules: Rules = field(default_factory=Rules)
    given: Ints = field(default_factory=_no_indices)  # neurons that are on for good. They have no cost
    start: Ints | None = None  # where a run begins, if not at random

    def __len__(self) -> int:
        return self.shape[0] * self.shape[1]

    @cached_property
    def settled(self) -> Ints:
        """The given neurons on, and all others off."""
        return np.isin(np.arange(len(self)), self.given).astype(np.int64)

    @cached_property
    def free(self) -> Bools:
        """Not given, and in no rule that the given neurons already fill."""
        sums, free = self.rules.sums(self.settled), np.logical_not(self.settled)
        free[self.rules.members[((sums > 0) & (sums >= self.rules.targets))[self.rules.owners]]] = False
        return free

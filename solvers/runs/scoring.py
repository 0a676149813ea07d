"""What runs on one problem are compared by, and what each has scored."""

import math
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.problems.binary.base import Formulated
from solvers.problems.binary.general import BinaryProblem
from solvers.problems.binary.graphs import Colouring, MaxCut
from solvers.problems.binary.queens import Queens
from solvers.problems.binary.sudoku import Sudoku
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.runs.playhead import Playhead
from solvers.text import InputError, Text

NOT_COMPARABLE = Text(
    "Races and experiments take cities, Sudoku, colouring, max-cut, queens or a binary problem.",
    "比赛和实验适用于城市、数独、着色、最大割、皇后或二值问题。",
)

Comparable: TypeAlias = Cities | Sudoku | Colouring | MaxCut | Queens | BinaryProblem


def _tagged(problem: object) -> object:
    """Cities need not name their kind."""
    if isinstance(problem, Problem) and not isinstance(problem, Comparable):
        raise InputError(NOT_COMPARABLE())
    return {"kind": "cities", **problem} if isinstance(problem, dict) else problem


TaggedComparable = Annotated[Comparable, Field(discriminator="kind"), BeforeValidator(_tagged)]


class Score(NamedTuple):
    """Of a run's best state. Less is better, and the rules come first."""

    broken: int  # always 0 for cities
    cost: float  # infinite without a tour, or while a rule is broken


@dataclass(frozen=True)
class Measure:
    key: str
    title: Text
    question: Text  # of a race
    sign: int = 1  # −1 where more is better

    def of(self, score: Score) -> float | None:
        value = score.broken if self is BROKEN else self.sign * score.cost + 0.0
        return value if math.isfinite(value) else None


LENGTH = Measure(
    "length",
    vocabulary.LENGTH,
    Text("Whose tour is shortest, for the same work?", "同样的工作量下，谁的回路最短？"),
)
BROKEN = Measure(
    "broken_rules",
    Text("Rules still broken", "仍被违反的规则"),
    Text("Who breaks the fewest rules, for the same work?", "同样的工作量下，谁违反的规则最少？"),
)
CUT = Measure(
    "cut",
    Text("Cut", "割"),
    Text("Whose cut is largest, for the same work?", "同样的工作量下，谁的割最大？"),
    sign=-1,
)
COST = Measure(
    "cost",
    vocabulary.COST,
    Text("Whose cost is lowest, for the same work?", "同样的工作量下，谁的代价最低？"),
)


def measure_of(problem: Problem | None) -> Measure:
    """None stands for fresh cities."""
    if not isinstance(problem, Formulated):
        return LENGTH
    return CUT if isinstance(problem, MaxCut) else COST if problem.has_cost else BROKEN


def score_of(playhead: Playhead) -> Score:
    problem, state = playhead.run.problem, playhead.state
    if isinstance(problem, Formulated):
        return binary_score(problem, state.best)
    return Score(0, float(state.clock.best_length) if playhead.has_result else math.inf)


def binary_score(problem: Formulated, neurons: Ints) -> Score:
    broken = int(np.count_nonzero(problem.formulation.rules.excesses(neurons)))
    return Score(broken, math.inf if broken else problem.formulation.cost.of(neurons))

"""Problems that are not tours: a network's weights, and patterns to remember."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from solvers import limits
from solvers.problems.binary.base import Formulated
from solvers.problems.binary.formulation import Cost, Formulation
from solvers.text import InputError, Text
from solvers.validation import Model

NOT_SQUARE = Text(
    "The weights must form a square, with one threshold and one starting value a neuron.",
    "权重必须构成方阵，且每个神经元各有一个阈值和一个初始值。",
)
TOO_MANY = Text(
    "A Network has at most {limit} neurons, since all of its states are drawn, and this has {count}. "
    "For more, use MaxCut for a graph, or BinaryProblem for any energy.",
    "Network 的所有状态都要画出，因此最多有 {limit} 个神经元，而这里有 {count} 个。"
    "规模更大时，图可用 MaxCut，任意能量可用 BinaryProblem。",
)
WRONG_SIZE = Text(
    "Every pattern must have {side} × {side} pixels.", "每个图案都必须有 {side} × {side} 个像素。"
)

Weight = Annotated[float, Field(ge=-limits.WEIGHT, le=limits.WEIGHT)]
Weights = Annotated[tuple[Weight, ...], Field(min_length=1, max_length=limits.NEURONS)]
Pixels = Annotated[str, Field(pattern="^[01]*$", max_length=limits.PATTERN_SIDE**2)]  # row after row


class Network(Formulated):
    """The weights need not be symmetric: dropping a theorem's condition is part of the lesson."""

    kind: Literal["network"] = "network"
    weights: Annotated[tuple[Weights, ...], Field(max_length=limits.NEURONS)]
    thresholds: Weights
    start: Annotated[tuple[Literal[0, 1], ...], Field(max_length=limits.NEURONS)]

    @model_validator(mode="before")
    @classmethod
    def _check_size(cls, data: object) -> object:
        weights = data.get("weights") if isinstance(data, dict) else None
        if isinstance(weights, list | tuple | np.ndarray) and len(weights) > limits.NEURONS:
            raise InputError(TOO_MANY(limit=limits.NEURONS, count=len(weights)))
        return data

    @model_validator(mode="after")
    def _check(self) -> Self:
        if {len(self.weights), len(self.start), *map(len, self.weights)} != {len(self.thresholds)}:
            raise InputError(NOT_SQUARE())
        return self

    def __len__(self) -> int:
        return len(self.thresholds)

    def _formulated(self) -> Formulation:
        """The cost is the network's energy, −½·yᵀWy + θᵀy."""
        firsts, seconds = np.divmod(np.arange(len(self) ** 2), len(self))
        weights = np.diag(self.thresholds) - np.array(self.weights) / 2
        return Formulation((1, len(self)), Cost(firsts, seconds, weights.ravel()), start=np.array(self.start))


class Patterns(Model):
    kind: Literal["patterns"] = "patterns"
    side: Annotated[int, Field(ge=2, le=limits.PATTERN_SIDE)]
    stored: Annotated[tuple[Pixels, ...], Field(max_length=limits.PATTERNS)]
    cue: Pixels  # recall starts from this, with the solver's noise added

    @model_validator(mode="after")
    def _check(self) -> Self:
        if any(len(pattern) != len(self) for pattern in (self.cue, *self.stored)):
            raise InputError(WRONG_SIZE(side=self.side))
        return self

    def __len__(self) -> int:
        return self.side**2

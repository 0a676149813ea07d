"""A problem of the user's own: neurons, a cost and named rules."""

import math
from collections.abc import Iterator, Mapping, Sized
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field

from solvers import limits
from solvers.problems.binary.base import Formulated
from solvers.problems.binary.formulation import Cost, Formulation, Rules
from solvers.problems.cities import Name
from solvers.text import InputError, Message, Text
from solvers.validation import Model, NumberTable, number_table

ONE_BOUND = Text(
    "The rule “{name}” needs either “exactly” or “at_most”.", "规则“{name}”需要“exactly”或“at_most”二者之一。"
)
REPEATED = Text("The rule “{name}” names a neuron twice.", "规则“{name}”重复用到了同一个神经元。")
NO_SUCH_NEURON = Text(
    "“{name}” names the neuron {neuron}, but the neurons are 0 to {last}.",
    "“{name}”用到了神经元 {neuron}，但神经元编号是 0 到 {last}。",
)
TOO_MANY = Text(
    "A problem may have {limit} of “{name}” at most.", "一个问题的“{name}”最多只能有 {limit} 个。"
)
COST_SHAPE = Text(
    "“cost” needs one number for each of the {count} neurons, not {given}.",
    "“cost”需要为 {count} 个神经元各给一个数，而不是 {given} 个。",
)
NOT_PAIRS = Text("Each of “pairs” is two neurons and a weight.", "“pairs”的每一项是两个神经元和一个权重。")
BAD_COST = Text(
    "A cost must be a number of at most {limit} in size.", "代价必须是绝对值不超过 {limit} 的数。"
)
NOT_SQUARE = Text(
    "Q must be square, and this has {rows} rows and {columns} columns.",
    "Q 必须是方阵，而这里有 {rows} 行 {columns} 列。",
)
LARGE_Q = Text("Q may have {limit} rows and columns at most.", "Q 最多只能有 {limit} 行和 {limit} 列。")
OWN_NAME = Text("{name}")

Count = Annotated[int, Field(ge=0, le=limits.VARIABLES)]
Side = Annotated[int, Field(ge=1, le=limits.VARIABLES)]


def _flat(numbers: Any) -> Any:
    """So that a slice of an array, a range or a generator will do."""
    return numbers.ravel().tolist() if isinstance(numbers, np.ndarray) else numbers


def keyed_rows(pairs: Any) -> Any:
    """{(a, b): weight} as rows of three."""
    if isinstance(pairs, Mapping) and all(isinstance(key, tuple) for key in pairs):
        return [
            (*key, each.get("weight", 1) if isinstance(each, Mapping) else each)
            for key, each in pairs.items()
        ]
    return list(pairs) if isinstance(pairs, Iterator | set | frozenset) else pairs


def _as_row(numbers: Any) -> Any:
    numbers = list(numbers) if isinstance(numbers, Iterator | range) else numbers
    is_list = isinstance(numbers, list | tuple) or (isinstance(numbers, np.ndarray) and numbers.ndim == 1)
    return [numbers] if is_list and len(numbers) and np.isscalar(numbers[0]) else numbers


class Rule(Model):
    """Some neurons sum to `exactly` a number, or to `at_most` one."""

    positional: ClassVar = ("name", "neurons")
    name: Name
    neurons: Annotated[tuple[Count, ...], BeforeValidator(_flat), Field(max_length=limits.VARIABLES)]
    exactly: Count | None = None
    at_most: Count | None = None

    def model_post_init(self, context: object) -> None:
        if (self.exactly is None) == (self.at_most is None):
            raise InputError(ONE_BOUND(name=self.name))
        if len(set(self.neurons)) < len(self.neurons):
            raise InputError(REPEATED(name=self.name))


class BinaryProblem(Formulated):
    """Find the neurons, each 0 or 1, that keep the rules at the lowest cost."""

    positional: ClassVar = ("neurons",)
    kind: Literal["binary"] = "binary"
    neurons: (
        Side | tuple[Side, Side]
    )  # how many, or the rows and columns in which they are numbered and drawn
    cost: Annotated[NumberTable, BeforeValidator(_as_row)] | None = None  # of each neuron that is on
    pairs: Annotated[NumberTable, BeforeValidator(keyed_rows)] | None = None  # two neurons, the cost of both
    rules: Annotated[tuple[Rule, ...], Field(max_length=limits.RULES)] = ()

    @classmethod
    def from_qubo(cls, table: object) -> Self:
        """To minimise xᵀQx."""
        if isinstance(table, Sized) and len(table) > limits.QUBO_SIDE:
            raise InputError(LARGE_Q(limit=limits.QUBO_SIDE))
        q = number_table(table)
        if q.shape[0] != q.shape[1]:
            raise InputError(NOT_SQUARE(rows=q.shape[0], columns=q.shape[1]))
        both = np.triu(q + q.T, 1)
        pairs = np.column_stack([*both.nonzero(), both[both != 0]])
        return cls.checked({"neurons": len(q), "cost": q.diagonal(), "pairs": pairs})

    def model_post_init(self, context: object) -> None:
        super().model_post_init(context)
        count, pairs = len(self), np.zeros((0, 3)) if self.pairs is None else self.pairs
        members = sum(len(rule.neurons) for rule in self.rules)
        sizes = (
            ("neurons", count, limits.VARIABLES),
            ("pairs", len(pairs), limits.TERMS),
            ("rules' neurons", members, limits.TERMS),
        )
        for name, size, limit in sizes:
            if size > limit:
                raise InputError(TOO_MANY(name=name, limit=limit))
        if self.cost is not None and self.cost.size != count:
            raise InputError(COST_SHAPE(count=count, given=self.cost.size))
        if len(pairs) and pairs.shape[1] != 3:
            raise InputError(NOT_PAIRS())
        named = pairs[:, :2]
        for neuron in named[~((named >= 0) & (named < count) & (named == np.floor(named)))][:1]:
            raise InputError(NO_SUCH_NEURON(name="pairs", neuron=neuron, last=count - 1))
        for rule in self.rules:
            if max(rule.neurons, default=0) >= count:
                raise InputError(NO_SUCH_NEURON(name=rule.name, neuron=max(rule.neurons), last=count - 1))
        if not (np.abs(self.formulation.cost.weights) <= limits.COST).all():
            raise InputError(BAD_COST(limit=limits.COST))

    def __len__(self) -> int:
        return self.neurons if isinstance(self.neurons, int) else math.prod(self.neurons)

    def _formulated(self) -> Formulation:
        linear = np.zeros(0) if self.cost is None else self.cost.ravel()
        terms = np.column_stack([np.arange(len(linear)), np.arange(len(linear)), linear])
        terms = np.vstack([terms, np.zeros((0, 3)) if self.pairs is None else self.pairs.reshape(-1, 3)])
        rules = Rules(
            np.array([len(rule.neurons) for rule in self.rules], np.int64),
            np.array([neuron for rule in self.rules for neuron in rule.neurons], np.int64),
            np.array([rule.exactly or rule.at_most or 0 for rule in self.rules], np.int64),
            np.array([rule.exactly is None for rule in self.rules], np.bool_),
        )
        cost = Cost(
            terms[:, 0].astype(np.int64), terms[:, 1].astype(np.int64), terms[:, 2].astype(np.float64)
        )
        return Formulation((1, self.neurons) if isinstance(self.neurons, int) else self.neurons, cost, rules)

    def rule_name(self, rule: int) -> Message:
        return OWN_NAME(name=self.rules[rule].name)

"""The four theorems on binary networks, and which of them apply to given weights and a tie rule."""

from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats
from solvers.discrete.examples import EXAMPLES
from solvers.hopfield.engines.binary.wiring import ROUNDING
from solvers.roles import Role
from solvers.text import Message, Text
from solvers.view import Row, Table


@dataclass(frozen=True)
class Condition:
    name: str
    failure: Text
    dropped: Text


SYMMETRIC = Condition(
    "symmetric", Text("W is not symmetric", "W 不对称"), Text("↳ without symmetry", "↳ 去掉对称性")
)
POSITIVE_DEFINITE = Condition(
    "positive-definite",
    Text("W is not positive definite", "W 不是正定的"),
    Text("↳ without positive definiteness", "↳ 去掉正定性"),
)
NON_NEGATIVE_DIAGONAL = Condition(
    "non-negative-diagonal",
    Text("a diagonal weight is negative", "有对角元为负"),
    Text("↳ with a negative diagonal", "↳ 允许对角元为负"),
)
ZERO_DIAGONAL = Condition(
    "zero-diagonal",
    Text("the diagonal is not zero", "对角元不全为零"),
    Text("↳ with a diagonal other than zero", "↳ 允许对角元不为零"),
)
_OTHER_TIES = Text("↳ with another tie rule", "↳ 换用其他平局规则")
TIES_ON = Condition("ties-on", Text("ties do not turn on", "平局不取 1"), _OTHER_TIES)
TIES_KEEP = Condition("ties-keep", Text("ties do not keep their value", "平局不保持原值"), _OTHER_TIES)


@dataclass(frozen=True)
class Theorem:
    number: int
    statement: Text
    conditions: tuple[Condition, ...]

    def counter_example(self, dropped: Condition) -> str | None:
        name = f"theorem-{self.number}-{dropped.name}"
        return name if name in EXAMPLES else None


THEOREMS = (
    Theorem(
        1,
        Text("1. W positive definite: updating all at once settles", "1. W 正定：同步更新必收敛"),
        (SYMMETRIC, POSITIVE_DEFINITE),
    ),
    Theorem(
        2,
        Text("2. wᵢᵢ ≥ 0, ties on: updating one at a time settles", "2. wᵢᵢ ≥ 0 且平局取 1：异步更新必收敛"),
        (SYMMETRIC, NON_NEGATIVE_DIAGONAL, TIES_ON),
    ),
    Theorem(
        3,
        Text(
            "3. wᵢᵢ ≥ 0, ties keep: every minimum is an equilibrium",
            "3. wᵢᵢ ≥ 0 且平局保持：极小点必是平衡态",
        ),
        (SYMMETRIC, NON_NEGATIVE_DIAGONAL, TIES_KEEP),
    ),
    Theorem(
        4,
        Text("4. wᵢᵢ = 0: every equilibrium is a minimum", "4. wᵢᵢ = 0：平衡态必是极小点"),
        (SYMMETRIC, ZERO_DIAGONAL),
    ),
)

COLUMNS = (Text("Theorem, for symmetric W", "定理（W 对称）"), Text("Does it apply?", "是否适用？"))
APPLIES = Text("Yes", "适用")
FAILS = Text("No: {reason}", "不适用：{reason}")
STILL_HOLDS = Text("Not as stated ({reason}), yet it holds", "条件不符（{reason}），但结论仍成立")
BOTH = Text("{first}, and {second}", "{first}，且{second}")
OPEN = Text("Open a counter-example", "打开反例")
NONE_EXISTS = Text("No counter-example exists", "不存在反例")


def conditions_met(weights: Floats, ties: str) -> dict[Condition, bool]:
    spectrum = np.linalg.eigvalsh(weights + weights.T)  # yᵀWy sees only the symmetric part
    return {
        SYMMETRIC: np.array_equal(weights, weights.T),
        POSITIVE_DEFINITE: bool(spectrum[0] > ROUNDING * spectrum[-1]),
        NON_NEGATIVE_DIAGONAL: bool((weights.diagonal() >= 0).all()),
        ZERO_DIAGONAL: not weights.diagonal().any(),
        TIES_ON: ties == "on",
        TIES_KEEP: ties == "keep",
    }


def theorem_table(weights: Floats, ties: str) -> Table:
    met, rows = conditions_met(weights, ties), []
    for theorem in THEOREMS:
        rows.append(_verdict(theorem, [each for each in theorem.conditions if not met[each]]))
        for condition in theorem.conditions:
            example = theorem.counter_example(condition)
            rows.append(
                Row((condition.dropped(), OPEN() if example else NONE_EXISTS()), example=example or "")
            )
    return Table(COLUMNS, rows)


def _verdict(theorem: Theorem, failed: list[Condition]) -> Row:
    if not failed:
        return Row((theorem.statement(), APPLIES()), Role.VALID)
    reason: Message = failed[0].failure()
    for condition in failed[1:]:
        reason = BOTH(first=reason, second=condition.failure)
    if any(map(theorem.counter_example, failed)):
        return Row((theorem.statement(), FAILS(reason=reason)), Role.INVALID)
    return Row((theorem.statement(), STILL_HOLDS(reason=reason)), Role.VALID)

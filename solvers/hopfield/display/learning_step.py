"""A learning step in numbers, for the networks whose steps are a rate, a size and a derivative."""

from typing import NamedTuple

from solvers import vocabulary
from solvers.hopfield.display.labels import AFTER, BEFORE, NOT_NOW, NUMBER, RATE, WHAT
from solvers.roles import Role
from solvers.text import Message, Text
from solvers.view import Row, Table

SIZE, SLOPE = Text("size", "步幅"), Text("slope", "斜率")
FORMULA = Text("after = before + rate · size · slope", "之后 = 之前 + 速率 · 步幅 · 斜率")
LINE = Text("{symbol}: {before} + {rate} · {size} · {slope} = {after}")
COEFFICIENT = Text("{symbol} {owner}")


class Lesson(NamedTuple):
    symbol: str
    owner: str | Message
    role: Role
    before: float
    rate: float
    size: float
    slope: float
    after: float


def table(lessons: list[Lesson]) -> Table:
    rows = [
        Row(
            [
                COEFFICIENT(symbol=each.symbol, owner=each.owner),
                *(NUMBER(value=number) for number in each[3:]),
            ],
            each.role,
        )
        for each in lessons
    ]
    return Table(
        [WHAT, BEFORE, RATE, SIZE, SLOPE, AFTER] if rows else [NOT_NOW], rows, name=vocabulary.LEARNING
    )


def lines(lessons: list[Lesson]) -> list[Message]:
    """The formula, and the first lesson of each kind."""
    firsts = {each.symbol: each for each in reversed(lessons)}
    numbers = [
        {key: getattr(each, key) for key in ("symbol", *Lesson._fields[3:])}
        for each in reversed(firsts.values())
    ]
    return [FORMULA(), *(LINE(**each) for each in numbers)] if lessons else []

"""A road's sum and a learning step in numbers, so that a student can redo them by hand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from solvers import vocabulary
from solvers.hopfield.display.labels import AFTER, BEFORE, NOT_NOW, RATE, SLOPE, WHAT
from solvers.hopfield.roads.cycle import FLIPPED, Progress, Rule
from solvers.hopfield.roads.dynamics import Network, Rates
from solvers.problems.metric import distance
from solvers.roles import Role
from solvers.text import Message, Text, format_number
from solvers.view import Row, Table

SIZE = Text("size", "步幅")
FORMULA = Text("after = before + rate · size · ∂F", "之后 = 之前 + 速率 · 步幅 · ∂F")
LINE = Text("{what}: {before} + {rate} · {size} · {slope} = {after}")
ROAD = Text("Road {a}–{b}: [distance|length] {length}", "道路 {a}–{b}：[distance|长度] {length}")
COVER = Text(
    "less [pull|discs] {discs} and [lift|moats] {moats}", "减去[pull|圆盘] {discs} 和[lift|护城河] {moats}"
)
PENALTIES = Text("plus [row|penalties] {penalties}", "加上[row|惩罚] {penalties}")
FIRES = Text("= {total}, below 0: [state|on] is lower.", "= {total}，小于 0：[state|激活]时更低。")
STAYS_OFF = Text("= {total}, not below 0: off is no higher.", "= {total}，不小于 0：关闭时不会更高。")


class Lesson(NamedTuple):
    what: str
    role: Role
    before: float
    rate: float
    size: float
    slope: float
    after: float

    @property
    def cells(self) -> dict[str, str]:
        numbers = dict(zip(self._fields[2:], self[2:], strict=True))
        return {
            "what": self.what,
            **{key: format_number(each).replace("-", "−") for key, each in numbers.items()},
        }


def lessons(net: Network, rates: Rates, names: Sequence[str]) -> list[Lesson]:
    """Those of the step just taken, in the order of the notes."""
    learned, walls, changes = net.learned, net.walls, []
    for city in net.neurons.faulty.listed[: len(net.notes)]:
        excess = float(net.neurons.degrees[city] - 2)
        changes.append((f"λ {names[city]}", Role.PULL, rates.threshold, excess, learned.thresholds[city]))
        changes.append((f"A {names[city]}", Role.ROW, rates.penalty, excess**2 / 2, learned.penalties[city]))
    for wall in walls.faulty.listed[: len(net.notes)]:
        members = [names[city] for city in np.sort(walls.members_of(wall))[:4]]
        what = f"μ {','.join(members[:3])}{'…' * (len(members) > 3)}"
        changes.append((what, Role.LIFT, rates.moat, 2.0 - walls.cuts[wall], walls.moats[wall]))
    return [
        Lesson(what, role, before, rate, size, slope, after)
        for (what, role, rate, slope, after), (before, size) in zip(changes, net.notes, strict=False)
    ]


def table(taught: list[Lesson]) -> Table:
    columns = [WHAT, BEFORE, RATE, SIZE, SLOPE, AFTER] if taught else [NOT_NOW]
    return Table(
        columns, [Row(list(each.cells.values()), each.role) for each in taught], name=vocabulary.LEARNING
    )


def detail(
    net: Network,
    rule: Rule,
    progress: Progress,
    taught: list[Lesson],
    road: tuple[int, int] | None,
    names: Sequence[str],
) -> list[Message]:
    """The sum of the road that is pointed at. Otherwise the step's lessons, or the road that flipped last."""
    if taught and not road:
        first_of_each = {each.role: each for each in reversed(taught)}
        return [FORMULA(), *(LINE(**each.cells) for each in reversed(first_of_each.values()))]
    if not road and progress.event != FLIPPED:
        return []
    a, b = road or net.roads.ends[progress.road].tolist()
    length, discs, moats, penalties = road_sum(net, rule, a, b)
    total = length - discs - moats + penalties
    return [
        ROAD(a=names[a], b=names[b], length=length),
        COVER(discs=discs, moats=moats),
        PENALTIES(penalties=penalties),
        (FIRES if total < 0 else STAYS_OFF)(total=total),
    ]


def road_sum(net: Network, rule: Rule, a: int, b: int) -> tuple[float, float, float, float]:
    """F with the road on, less F with it off, is the first and the last of these less the other two."""
    roads, walls, ends = net.roads, net.walls, [a, b]
    here = slice(roads.firsts[a], roads.firsts[a + 1])
    on = net.neurons.on[roads.incident[here][roads.others[here] == b]].any()
    firsts = walls.first_members[: walls.size[0] + 1]
    round_a, round_b = (
        np.searchsorted(firsts, np.flatnonzero(walls.members[: firsts[-1]] == end), "right") - 1
        for end in ends
    )
    return (
        distance(rule.space, a, b),
        -float(net.learned.thresholds[ends].sum()),
        float(walls.moats[np.setxor1d(round_a, round_b)].sum()),
        float(net.learned.penalties[ends] @ (net.neurons.degrees[ends] - on - 1.5)),
    )

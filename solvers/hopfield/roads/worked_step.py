"""A road's sum and a learning step in numbers, so that a student can redo them by hand."""

from collections.abc import Sequence

import numpy as np

from solvers.hopfield.display.learning_step import Lesson, lines
from solvers.hopfield.roads.cycle import FLIPPED, Progress, Rule
from solvers.hopfield.roads.dynamics import Network, Rates
from solvers.problems.metric import distance
from solvers.roles import Role
from solvers.text import Message, Text

ROAD = Text("Road {a}–{b}: [distance|length] {length}", "道路 {a}–{b}：[distance|长度] {length}")
COVER = Text(
    "less [pull|discs] {discs} and [lift|moats] {moats}", "减去[pull|圆盘] {discs} 和[lift|护城河] {moats}"
)
PENALTIES = Text("plus [row|penalties] {penalties}", "加上[row|惩罚] {penalties}")
FIRES = Text("= {total}, below 0: [state|on] is lower.", "= {total}，小于 0：[state|激活]时更低。")
STAYS_OFF = Text("= {total}, not below 0: off is no higher.", "= {total}，不小于 0：关闭时不会更高。")


def lessons(net: Network, rates: Rates, names: Sequence[str]) -> list[Lesson]:
    """Those of the step just taken, in the order of the notes."""
    learned, walls, changes = net.learned, net.walls, []
    for city in net.neurons.faulty.listed[: len(net.notes)]:
        excess = float(net.neurons.degrees[city] - 2)
        changes.append(("λ", names[city], Role.PULL, rates.threshold, excess, learned.thresholds[city]))
        changes.append(("A", names[city], Role.ROW, rates.penalty, excess**2 / 2, learned.penalties[city]))
    for wall in walls.faulty.listed[: len(net.notes)]:
        members = [names[city] for city in np.sort(walls.members_of(wall))[:4]]
        what = f"{','.join(members[:3])}{'…' * (len(members) > 3)}"
        changes.append(("μ", what, Role.LIFT, rates.moat, 2.0 - walls.cuts[wall], walls.moats[wall]))
    return [
        Lesson(symbol, what, role, before, rate, size, slope, after)
        for (symbol, what, role, rate, slope, after), (before, size) in zip(changes, net.notes, strict=False)
    ]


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
        return lines(taught)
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

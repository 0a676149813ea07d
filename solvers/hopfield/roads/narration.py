"""What the network on the roads says and charts."""

import math
from collections.abc import Sequence

import numpy as np

from solvers import vocabulary
from solvers.clock import RUNNING, STEP, Clock
from solvers.hopfield.display import labels
from solvers.hopfield.roads import cycle, sampling
from solvers.hopfield.roads.cycle import Progress, Rule
from solvers.hopfield.roads.dynamics import Network
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text

DESCEND, STUCK, LEARN, FADE = range(4)
PHASES = (labels.DESCEND, labels.STUCK, labels.LEARN, (Text("Fade", "遗忘"), Role.FADE))
CHARTS = (
    Chart(
        vocabulary.ENERGY,
        Text("Has the energy met a tour?", "能量遇到回路了吗？"),
        (sampling.ENERGY, sampling.TOURS, sampling.BEST_LENGTH),
        {Role.STATE: labels.DESCENT, Role.LIFT: labels.A_LIFT, Role.FADE: labels.FADING},
    ),
    Chart(
        Text("Faults left", "剩余错误"),
        Text("How many faults are left?", "还剩多少错误？"),
        (sampling.FAULTY_CITIES, sampling.FAULTY_WALLS),
    ),
    labels.length_chart(sampling.BEST_LENGTH, sampling.TOURS),
)
TOURS_SEEN = Text("Tours met", "遇到的回路")

WIRING = Text("A few roads at each city are being given a neuron.", "正在为每个城市的几条道路配上神经元。")
BEGAN = Text(
    "Each road has a neuron, and all are off. A road fires when the [pull|discs] at its ends cover it.",
    "每条道路有一个神经元，现在都关着。两端的[pull|圆盘]盖住一条道路时，它就激活。",
)
PRICING = Text(
    "Every road on the map is priced by the [pull|discs] and [lift|moats]. The cheapest get a neuron.",
    "用[pull|圆盘]和[lift|护城河]为地图上的每条道路定价。最便宜的得到神经元。",
)
TURNED_ON = Text(
    "Road {a}–{b} [added|turns on], which lowers the [state|energy] by {fall}.",
    "道路 {a}–{b} [added|激活]，[state|能量]下降 {fall}。",
)
TURNED_OFF = Text(
    "Road {a}–{b} [removed|turns off], which lowers the [state|energy] by {fall}.",
    "道路 {a}–{b} [removed|关闭]，[state|能量]下降 {fall}。",
)
AT_FAULT = Text(
    "No flip helps. [invalid|Cities without two roads]: {cities}. [lift|Closed loops]: {loops}.",
    "任何翻转都无济于事。[invalid|道路不是两条的城市]：{cities}。[lift|闭合的小圈]：{loops}。",
)
LEARNED = Text("Learning [lift|lifts the energy] by {rise}. {how}", "学习把[lift|能量抬高]了 {rise}。{how}")
DISCS_LEARN = Text(
    "A [pull|disc] widens if its city lacks a road, and narrows if it has too many.",
    "城市缺少道路，[pull|圆盘]就变大；道路太多，就变小。",
)
MOATS_LEARN = Text(
    "A closed loop's [lift|moat] widens until a road breaks out of it.",
    "闭合小圈的[lift|护城河]不断加宽，直到有道路冲出去。",
)
MOATS_ADJUST = Text(
    "A [lift|moat] narrows while more than two roads cross it.",
    "穿过[lift|护城河]的道路多于两条时，它就变窄。",
)
PATCH_FADED = Text(
    "The [row|penalties] round {city} are [fade|forgotten], so the roads there are free to change.",
    "{city} 周围的[row|惩罚]被[fade|遗忘]，那里的道路可以重新选择了。",
)
ALL_FADED = Text(
    "All [row|penalties] are [fade|forgotten]. The [pull|discs] and [lift|moats] stay.",
    "所有[row|惩罚]都被[fade|遗忘]。[pull|圆盘]和[lift|护城河]保留。",
)
FIRST_TOUR = Text(
    "The last faults have cancelled. The roads that fire are a [valid|valid tour] of length {length}.",
    "最后的错误相互抵消了。激活的道路构成一条长度为 {length} 的[valid|有效回路]。",
)
SHORTER = Text(
    "The faults have cancelled in a [valid|shorter tour], from {best} to {length}.",
    "错误相互抵消，得到了[valid|更短的回路]：从 {best} 降到 {length}。",
)
STANDS = Text("No road has flipped, and the [valid|tour] stands.", "没有道路翻转，[valid|回路]依旧。")
PROVED = Text(
    "The [pull|discs] and [lift|moats] hold this tour with no penalty. So [valid|none is shorter].",
    "惩罚全部消失后，仅凭[pull|圆盘]和[lift|护城河]就维持住了这条回路。这证明[valid|没有更短的回路]。",
)
NOTHING_TO_LEARN = Text(
    "No flip helps, and nothing that is free to learn has a slope here.",
    "翻转无济于事，可学习的系数在这里也没有斜率。",
)
NO_TOUR_EVER = NOTHING_TO_LEARN.advising(
    Advice(
        Text("Raise the rate of the [lift|moats].", "请调高[lift|护城河]的学习率。"), "parameter:moat_rate"
    )
)
RESTING = Text(
    "It has long found no shorter tour. It can go on searching.", "很久没有找到更短的回路了。还可以继续搜索。"
)


def situation(
    net: Network, rule: Rule, progress: Progress, clock: Clock, names: Sequence[str]
) -> tuple[Message, int]:
    """The sentence, and the phase."""
    cuts = net.walls.cuts[net.walls.faulty.listed]
    match progress.event:
        case cycle.BEGAN | cycle.EDITED:
            return (BEGAN if progress.event == cycle.BEGAN else labels.SETTLING_AGAIN)(), DESCEND
        case cycle.PRICING | cycle.REWIRED:
            return PRICING(), LEARN
        case cycle.FLIPPED:
            a, b = (names[city] for city in net.roads.ends[progress.road])
            return (TURNED_ON if net.neurons.on[progress.road] else TURNED_OFF)(
                a=a, b=b, fall=-progress.change
            ), DESCEND
        case cycle.LEARNED:
            how = DISCS_LEARN if net.neurons.faulty.size[0] else MOATS_ADJUST
            closed = (cuts == 0).any() and rule.rates.moat
            return LEARNED(rise=progress.change, how=MOATS_LEARN if closed else how), LEARN
        case cycle.FADED:
            return PATCH_FADED(city=names[progress.centre]) if progress.radius < np.inf else ALL_FADED(), FADE
    return _at_a_minimum(net, rule, progress, clock, int((cuts == 0).sum())), STUCK


def _at_a_minimum(net: Network, rule: Rule, progress: Progress, clock: Clock, loops: int) -> Message:
    length, best = progress.length, progress.previous_best
    if clock.status != RUNNING:
        # Where cities share a place, rounded distances may make it shorter to visit them apart.
        distinct = len(rule.places.cities) == len(net.neurons.degrees)
        if math.isfinite(length) and progress.bare and distinct and not net.walls.faulty.size[0]:
            return PROVED()
        return (NO_TOUR_EVER if loops and not rule.rates.moat else NOTHING_TO_LEARN)()
    if clock.rested_at == clock.counts[STEP]:
        return RESTING()
    if math.isinf(length):
        return AT_FAULT(cities=int(net.neurons.faulty.size[0]), loops=loops)
    if progress.event != cycle.NEW_TOUR:
        return STANDS()
    if math.isinf(best):
        return FIRST_TOUR(length=length)
    return (SHORTER if clock.best_length < best else labels.NO_SHORTER)(length=length, best=best)

"""What annealing shows: the tour, the candidate move, and its chance in actual numbers."""

import math

import numpy as np

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.search import labels
from solvers.search.annealing import dynamics, sampling
from solvers.search.annealing.dynamics import (
    DOWNHILL,
    FROZEN_STAGES,
    LEVEL,
    REFUSED,
    UNTRIED,
    UPHILL,
    Schedule,
    Walk,
)
from solvers.search.exchange import Exchange
from solvers.search.moves import moved
from solvers.solver import Chart
from solvers.text import Advice, Message, Text
from solvers.view import Layer, Line, Plot, Tour, View

HOT, COOLING, FROZEN = range(3)
PHASES = (
    (Text("Hot: wander", "高温：游走"), Role.HEAT),
    (Text("Cooler: settle", "降温：成形"), Role.STATE),
    (vocabulary.FROZEN, Role.VALID),
)
_HOT_ABOVE = 0.3  # of the first temperature

SENTENCES = {
    UNTRIED: Text(
        "[state|This tour] measures {length}. Random moves will be tried: a shorter tour is always taken, "
        "and a longer one [heat|sometimes, while it is hot].",
        "[state|这条回路]长 {length}。接下来随机尝试移动：变短总是接受，变长则[heat|在温度高时有时接受]。",
    ),
    DOWNHILL: Text(
        "[valid|Downhill, so taken]: trading [removed|these edges] for [added|those] saves {change}.",
        "[valid|下坡，直接接受]：把[removed|这些边]换成[added|那些边]，缩短 {change}。",
    ),
    LEVEL: Text(
        "[valid|Level, so taken]: this move leaves the length at {length}.",
        "[valid|持平，直接接受]：这次移动后长度仍为 {length}。",
    ),
    UPHILL: Text(
        "[heat|Uphill, yet taken]: trading [removed|these edges] for [added|those] adds {change}. "
        "At this temperature its chance was [heat|{chance}].",
        "[heat|上坡，仍被接受]：把[removed|这些边]换成[added|那些边]，变长 {change}。"
        "在此温度下，它的机会是 [heat|{chance}]。",
    ),
    REFUSED: Text(
        "[invalid|Uphill, and refused]: trading [removed|these edges] for [added|those] would add {change}. "
        "At this temperature its chance was [heat|{chance}].",
        "[invalid|上坡，被拒绝]：把[removed|这些边]换成[added|那些边]会变长 {change}。"
        "在此温度下，它的机会是 [heat|{chance}]。",
    ),
}
RESTING = Text(
    "Frozen: hardly any [heat|uphill move] is taken now. The [valid|best tour] measures {best}.",
    "已冻结：几乎不再接受[heat|上坡移动]。[valid|最优回路]长 {best}。",
).advising(
    Advice(
        Text("Play on for a [heat|new, slower cooling].", "继续播放可[heat|开始新一轮更慢的冷却]。"), "play"
    )
)
PERCENT, NEGLIGIBLE = Text("{percent}%", "{percent}%"), Text("under 0.01%", "不到 0.01%")
VERDICTS = {
    UPHILL: Text(
        "[heat|exp(−Δ/T) = exp(−{change}/{temperature}) = {chance}] > random {draw}: [valid|taken]",
        "[heat|exp(−Δ/T) = exp(−{change}/{temperature}) = {chance}] > 随机数 {draw}：[valid|接受]",
    ),
    REFUSED: Text(
        "[heat|exp(−Δ/T) = exp(−{change}/{temperature}) = {chance}] < random {draw}: [invalid|refused]",
        "[heat|exp(−Δ/T) = exp(−{change}/{temperature}) = {chance}] < 随机数 {draw}：[invalid|拒绝]",
    ),
}
TALLY = Text(
    "Candidate {tried} of {size} at this T; [heat|{climbed} of {uphill} uphill moves] taken",
    "此温度下的第 {tried}/{size} 个候选；[heat|{uphill} 次上坡中接受了 {climbed} 次]",
)
TEMPERATURE = sampling.SERIES[sampling.TEMPERATURE].label
CHARTS = (
    Chart(
        vocabulary.LENGTH,
        Text("Does climbing lead to shorter tours?", "上坡能带来更短的回路吗？"),
        [sampling.LENGTH, sampling.BEST],
    ),
    Chart(TEMPERATURE, vocabulary.HOW_COLD_IS_IT, [sampling.TEMPERATURE]),
    Chart(
        Text("Acceptance", "接受率"),
        Text("How often does it climb?", "多久上一次坡？"),
        [sampling.ACCEPTANCE],
    ),
)
CHANCE, CHANCE_Y = Text("Chance of a climb", "上坡的机会"), Text("Probability exp(−Δ/T)", "概率 exp(−Δ/T)")
CHANCE_X = Text("Length added, Δ", "增加的长度 Δ")
CANDIDATE, LAST_CLIMB = Text("This candidate", "这个候选"), Text("Last climb taken", "上一次接受的上坡")


def view(cities: Cities, schedule: Schedule, tour: Ints, walk: Walk, best: float, origin: Message) -> View:
    verdict, length, change = int(walk.verdict), float(walk.length), float(walk.change)
    temperature = schedule.first_temperature * float(walk.relative_temperature)
    chance = math.exp(-max(change, 0.0) / temperature)
    after = tour if verdict == UNTRIED else moved(tour, dynamics.last_move(walk))
    exchange = Exchange.between(cities, tour, after)
    layers: list[Layer] = [Tour(tour), *exchange.layers()]
    detail = [] if verdict == UNTRIED else [exchange.sum()]
    if verdict in VERDICTS:
        detail += [VERDICTS[verdict](change=change, temperature=temperature, chance=chance, draw=walk.draw)]
    size = dynamics.stage_size(schedule, walk)
    detail.append(TALLY(tried=walk.tried, size=size, climbed=walk.climbed, uphill=walk.uphill))
    if walk.still == FROZEN_STAGES:
        phase, sentence, detail = FROZEN, RESTING(best=best), detail[-1:]
        layers = [Tour(after if dynamics.is_taken(verdict) else tour)]
    else:
        odds = PERCENT(percent=f"{100 * chance:.3g}") if chance >= 1e-4 else NEGLIGIBLE()
        phase = HOT if walk.relative_temperature > _HOT_ABOVE else COOLING
        sentence = SENTENCES[verdict](length=length, change=abs(change), chance=odds)
    return View(
        [*layers, _chances(schedule.first_temperature, temperature, walk), exchange.table()],
        sentence,
        phase=phase,
        detail=detail,
        facts=[(TEMPERATURE, temperature), (labels.ORIGIN, origin)],
        levels={
            sampling.LENGTH: length,
            sampling.BEST: best,
            sampling.TEMPERATURE: temperature,
            sampling.ACCEPTANCE: dynamics.percent_climbed(walk),
        },
    )


def _chances(first: float, temperature: float, walk: Walk) -> Plot:
    """exp(−Δ/T), which steepens as the run cools. The axis stays, so a candidate beyond it is left out."""
    widest = 4 * first

    def curve(label: Text, heat: float, role: Role) -> Line:
        climbs = np.append(np.linspace(0, min(6 * heat, widest), 30), widest)
        return Line(label, climbs, np.exp(-climbs / heat), role)

    def ball(label: Text, climb: float, shown: bool, role: Role) -> Line:
        climbs = np.array([climb] if shown and climb <= widest else [])
        return Line(label, climbs, np.exp(-climbs / temperature), role, "ball")

    lines = [
        curve(vocabulary.AT_THE_START, first, Role.BASELINE),
        curve(vocabulary.NOW, temperature, Role.HEAT),
        ball(LAST_CLIMB, walk.last_climb, walk.climbed > 0, Role.HEAT),
        ball(CANDIDATE, walk.change, walk.verdict in VERDICTS, Role.FOCUS),
    ]
    return Plot(CHANCE, CHANCE_X, CHANCE_Y, lines)

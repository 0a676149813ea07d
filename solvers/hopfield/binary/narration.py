"""What binary networks say and chart: first any of them, then the one on the TSP's grid."""

from collections.abc import Sequence

from solvers import vocabulary
from solvers.arrays import Floats
from solvers.clock import CYCLING, FINISHED, STEP, Clock
from solvers.hopfield.binary.sampling import COLUMN_TERM, DISTANCE_TERM, ENERGY, ROW_TERM, VALID
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import Decoding, Fault, decode
from solvers.hopfield.engines.binary.update import SYNCHRONOUS, BinaryNetwork, UpdateRule
from solvers.hopfield.engines.binary.wiring import BinaryNeurons, Wiring, field, inhibitions
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text
from solvers.view import Focus

UPDATING, SETTLED, CIRCLING = range(3)
PHASES = (
    (Text("Update", "更新"), Role.STATE),
    (Text("Equilibrium", "平衡态"), Role.VALID),
    (Text("Cycle", "循环"), Role.INVALID),
)

TWO_STATE_CYCLE = Text(
    "A [invalid|cycle]: all neurons react to the same old state, so two states alternate for ever.",
    "出现[invalid|循环]：所有神经元都对同一个旧状态作出反应，两个状态永远交替。",
).advising(Advice(Text("Update one at a time instead.", "请改为异步更新。"), "parameter:update"))
_ABOVE = Text("z > 0, so y = 1", "z > 0，所以 y = 1")
_BELOW = Text("z < 0, so y = 0", "z < 0，所以 y = 0")
_TIED = {
    "off": Text("z = 0 and ties go off, so y = 0", "z = 0，平局取 0，所以 y = 0"),
    "on": Text("z = 0 and ties go on, so y = 1", "z = 0，平局取 1，所以 y = 1"),
    "keep": Text("z = 0 and ties keep, so y stays", "z = 0，平局保持，所以 y 不变"),
}


def decision(z: float, ties: str) -> Text:
    """The rule that decides a neuron with this field, in words."""
    return _TIED[ties] if z == 0 else _ABOVE if z > 0 else _BELOW


def phase_of(status: int) -> int:
    return {FINISHED: SETTLED, CYCLING: CIRCLING}.get(int(status), UPDATING)


def energy_chart(*series: int) -> Chart:
    legend = {Role.STATE: Text("update", "更新"), Role.FOCUS: labels.BY_HAND}
    return Chart(vocabulary.ENERGY, vocabulary.IS_THE_ENERGY_FALLING, series, legend)


TERMS_CHART = labels.terms_chart(ROW_TERM, COLUMN_TERM, DISTANCE_TERM)
CHARTS = (energy_chart(ENERGY, VALID), TERMS_CHART)

AT_RANDOM = Text(
    "A few neurons start on, at random. An update turns a neuron on if its field z > 0, and off if z < 0.",
    "少数神经元随机地处于激活状态。更新时，局部场 z 大于 0 的神经元取 1，小于 0 的取 0。",
)
ONE_AT_A_TIME = Text(
    "One neuron at a time takes its better value, so the [state|energy] never rises. {decoded}.",
    "每次一个神经元取更有利的值，所以[state|能量]从不上升。{decoded}。",
)
ALL_AT_ONCE = Text(
    "All neurons decided at once and {flips} flipped, so the energy [heat|may rise]. {decoded}.",
    "所有神经元同时决定，有 {flips} 个翻转，所以能量[heat|可能上升]。{decoded}。",
)
STUCK_ON_TOUR = Text(
    "Stuck on a [valid|valid tour] of length {length}. Any flip would break it, short or long. "
    "The Boltzmann machine can climb out.",
    "卡在长度为 {length} 的[valid|有效回路]上。无论长短，任何翻转都会破坏它。Boltzmann 机可以爬出去。",
)
IS = Text("[focus|City {city} at stop {stop}] is {y}.", "[focus|城市 {city} 在第 {stop} 站]：{y}。")
FIELD = Text(
    "z = bias {bias} − [row|row {row}] − [column|column {column}] − [distance|distance {distance}] = {z}",
    "z = 偏置 {bias} − [row|行 {row}] − [column|列 {column}] − [distance|距离 {distance}] = {z}",
)
SILENT = Text("[invalid|No neuron fires]", "[invalid|没有神经元激活]")
RAISE_BIAS = Advice(Text("Raise the bias.", "请调高偏置。"), "parameter:bias")


def decode_grid(y: Floats, cities: Cities) -> Decoding:
    return decode(y, cities) if y.any() else Decoding(None, Fault(SILENT(), (RAISE_BIAS,)))


def sentence(network: BinaryNetwork, rule: UpdateRule, decoded: Decoding, clock: Clock) -> Message:
    if not clock.counts[STEP]:
        return AT_RANDOM()
    if clock.status == CYCLING:
        return TWO_STATE_CYCLE()
    if clock.status == FINISHED:
        return decoded.verdict(STUCK_ON_TOUR)
    if rule.update == SYNCHRONOUS:
        return ALL_AT_ONCE(flips=network.progress.flips, decoded=decoded.clause)
    return ONE_AT_A_TIME(decoded=decoded.clause)


def field_in_numbers(
    wiring: Wiring, neurons: BinaryNeurons, place: Focus, names: Sequence[str]
) -> tuple[list[Message], float]:
    """The lines, and z. A neuron does not feel itself, so z is the same before and after its update."""
    neuron = place[0] * wiring.stops + place[1]
    row, column, distance = inhibitions(wiring, neurons, neuron)
    z = field(wiring, neurons, neuron)
    return [
        IS(city=names[place[0]], stop=place[1] + 1, y=neurons.y[neuron]),
        FIELD(bias=-wiring.thresholds[neuron], row=row, column=column, distance=distance, z=z),
    ], z

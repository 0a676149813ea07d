"""What the Boltzmann machine says and charts."""

from solvers import vocabulary
from solvers.clock import STEP, Clock
from solvers.hopfield.binary.narration import TERMS_CHART, decision
from solvers.hopfield.binary.sampling import ENERGY, VALID
from solvers.hopfield.boltzmann.dynamics import Cooling, went_uphill
from solvers.hopfield.boltzmann.sampling import BEST_LENGTH, LENGTH, TEMPERATURE
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import Decoding
from solvers.hopfield.engines.binary.update import BinaryNetwork
from solvers.hopfield.engines.sigmoid.neurons import sigmoid
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text

COOL, FREEZE, FROZEN = range(3)
PHASES = ((labels.COOL, Role.HEAT), (Text("Freeze", "冻结"), Role.STATE), labels.FROZEN)
CHARTS = (
    Chart(
        vocabulary.ENERGY,
        Text("Does the energy fall as it cools?", "能量随降温而下降吗？"),
        (ENERGY, VALID),
        {Role.STATE: Text("downhill", "向下"), Role.HEAT: Text("uphill", "向上"), Role.FOCUS: labels.BY_HAND},
    ),
    TERMS_CHART,
    Chart(
        vocabulary.LENGTH,
        Text("Do further coolings find shorter tours?", "多次降温能找到更短的回路吗？"),
        (BEST_LENGTH, LENGTH, TEMPERATURE),
    ),
)
UPHILL_FLIPS = Text("Uphill flips", "向上翻转次数")

AT_RANDOM = Text(
    "A few neurons start on, at random. [heat|Heat] lets a neuron flip even when that raises the energy.",
    "少数神经元随机地处于激活状态。有了[heat|温度]，即使能量会上升，神经元也可能翻转。",
)
UPHILL = Text(
    "An [heat|uphill flip]: the energy rose by {rise}, which had a chance of {chance} "
    "at [heat|T = {temperature}].",
    "一次[heat|向上翻转]：能量上升了 {rise}，在 [heat|T = {temperature}] 时其概率为 {chance}。",
)
COOLING = Text(
    "At [heat|T = {temperature}] a neuron may still flip [heat|uphill]. {decoded}.",
    "[heat|T = {temperature}] 时，神经元仍可能[heat|向上]翻转。{decoded}。",
)
FREEZING = Text(
    "The [heat|temperature] is now 0, so no flip raises the [state|energy] any more.",
    "[heat|温度]已降为 0，不再有翻转会使[state|能量]上升。",
)
FROZEN_ON_TOUR = Text(
    "Cooling {cooling} froze on a [valid|valid tour] of length {length}.",
    "第 {cooling} 次降温冻结在长度为 {length} 的[valid|有效回路]上。",
).advising(
    Advice(Text("Play on to [heat|heat] it up again.", "继续播放会重新[heat|加热]。"), "play"),
    Advice(
        Text("More sweeps tend to give shorter tours.", "扫描轮数越多，回路往往越短。"), "parameter:sweeps"
    ),
)
FROZEN_ON_FAULT = Text(
    "Cooling {cooling} froze without a tour. {fault}", "第 {cooling} 次降温冻结了，但没有得到回路。{fault}"
)
CHANCE = Text(
    "P(y = 1) = σ(z / T) = σ({z} / [heat|{temperature}]) = {chance}",
    "P(y = 1) = σ(z / T) = σ({z} / [heat|{temperature}]) = {chance}",
)


def situation(
    network: BinaryNetwork, cooling: Cooling, decoded: Decoding, clock: Clock
) -> tuple[Message, int]:
    temperature = cooling.temperature
    if not clock.counts[STEP]:
        return AT_RANDOM(), COOL
    if cooling.frozen:
        return decoded.verdict(FROZEN_ON_TOUR, FROZEN_ON_FAULT, cooling=cooling.reheats + 1), FROZEN
    if not temperature:
        return FREEZING(), FREEZE
    if went_uphill(network):
        rise = abs(network.progress.field)
        return UPHILL(rise=rise, chance=sigmoid(-rise / temperature), temperature=temperature), COOL
    return COOLING(temperature=temperature, decoded=decoded.clause), COOL


def chance_in_numbers(z: float, temperature: float) -> Message:
    if not temperature:
        return decision(z, "off")()
    return CHANCE(z=z, temperature=temperature, chance=sigmoid(z / temperature))

"""What the small network says: each sentence is what just happened, and then what lies ahead."""

import math

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import RUNNING
from solvers.discrete.network.dynamics import PATIENCE, DiscreteState
from solvers.discrete.network.state_space import StateSpace, state_number
from solvers.hopfield.binary import narration as binary
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary.update import RANDOM, SYNCHRONOUS
from solvers.hopfield.engines.binary.wiring import Wiring, field, new_neurons
from solvers.solver import SeriesList
from solvers.text import Message, Text
from solvers.view import Focus

SERIES = SeriesList()
ENERGY = SERIES.declare(labels.BINARY_ENERGY)
CHARTS = (binary.energy_chart(ENERGY),)

STATE = Text("State", "状态")
BAD_NEURON = Text(
    "Updating a neuron needs row 0, a column from 0 to {last}, and a value.",
    "更新神经元需要行号 0、0 到 {last} 的列号，以及一个值。",
)

JOINED = Text("{event} {outlook}", "{event}{outlook}")
STANDS = Text(
    "The state is {state}, with [state|energy] {energy}.", "当前状态为 {state}，[state|能量]为 {energy}。"
)
STAYS = Text(
    "[focus|Neuron {neuron}] has z = {z} and stays {y}.", "[focus|神经元 {neuron}] 的 z = {z}，保持为 {y}。"
)
BECOMES = Text(
    "[focus|Neuron {neuron}] has z = {z} and becomes {y}: {change}.",
    "[focus|神经元 {neuron}] 的 z = {z}，变为 {y}：{change}。",
)
ALL_AT_ONCE = Text("All update at once, to {state}: {change}.", "全部同时更新为 {state}：{change}。")
_FALLS = Text("the [state|energy] falls from {old} to {new}", "[state|能量]从 {old} 降到 {new}")
_RISES = Text("the energy [heat|rises] from {old} to {new}", "能量从 {old} [heat|升到] {new}")
_LEVEL = Text("the [state|energy] stays at {new}", "[state|能量]仍为 {new}")

UNSTABLE = Text("Neurons that would change: {neurons}.", "还会改变的神经元：{neurons}。")
UNSTABLE_MINIMUM = Text(
    "This is a minimum, yet some neurons would change: {neurons}.",
    "这是极小点，但仍有神经元会改变：{neurons}。",
)
AT_MINIMUM = Text(
    "No neuron would change: an [valid|equilibrium], and an energy minimum.",
    "没有神经元会再改变：这是[valid|平衡态]，也是能量极小点。",
)
ON_A_SLOPE = Text(
    "This is an [valid|equilibrium] but [invalid|no minimum]: one flip would lower the energy.",
    "这是[valid|平衡态]，却[invalid|不是极小点]：翻转一个神经元就能降低能量。",
)
CYCLE = Text(
    "It was here {steps} steps ago: a [invalid|cycle] that never ends.",
    "{steps} 步之前也是这个状态：这是永不结束的[invalid|循环]。",
)
NO_WAY_OUT = Text(
    "It has been here before, and [invalid|no order of updates] leads to an equilibrium.",
    "这个状态出现过，而且[invalid|任何更新顺序]都到不了平衡态。",
)
GAVE_UP = Text(
    "An equilibrium is within reach, but {updates} random updates [invalid|have not found it].",
    "平衡态是可达的，但 {updates} 次随机更新[invalid|仍未找到它]。",
)

IF_UPDATED = Text("If [focus|neuron {neuron}] were updated now:", "若现在更新[focus|神经元 {neuron}]：")
WAS_UPDATED = Text("When [focus|neuron {neuron}] was updated:", "更新[focus|神经元 {neuron}] 时：")
FIELD = Text("z = Σw·y − θ = {terms} = {z}")


def sentence(state: DiscreteState, wiring: Wiring, space: StateSpace) -> Message:
    return JOINED(event=_event(state, wiring, space), outlook=_outlook(state, space))


def _event(state: DiscreteState, wiring: Wiring, space: StateSpace) -> Message:
    y, before, neuron = state.best, state.before, int(state.network.progress.neuron)
    change = _energy_change(*(space.energies[state_number(each)] for each in (before, y)))
    if neuron >= 0:
        z = field(wiring, new_neurons(before), neuron)
        if y[neuron] == before[neuron]:
            return STAYS(neuron=neuron + 1, z=z, y=y[neuron])
        return BECOMES(neuron=neuron + 1, z=z, y=y[neuron], change=change)
    if state.updates and (y != before).any():
        return ALL_AT_ONCE(state=as_text(y), change=change)
    return STANDS(state=as_text(y), energy=space.energies[state_number(y)])


def _outlook(state: DiscreteState, space: StateSpace) -> Message:
    number, period = state_number(state.best), int(state.network.progress.period)
    if space.equilibria[number]:
        return AT_MINIMUM() if space.minima[number] else ON_A_SLOPE()
    if state.clock.status == RUNNING:
        unstable = np.flatnonzero(space.unstable[number] & space.bits) + 1
        wording = UNSTABLE_MINIMUM if space.minima[number] else UNSTABLE
        return wording(neurons=", ".join(map(str, unstable)))
    if space.update == RANDOM:
        return GAVE_UP(updates=PATIENCE) if space.can_settle[number] else NO_WAY_OUT()
    return CYCLE(steps=period if space.update == SYNCHRONOUS else period * len(state.best))


def detail(state: DiscreteState, wiring: Wiring, ties: str, focus: Focus | None) -> list[Message]:
    """What the pointed-at neuron would do now, or else what the last one did."""
    if focus is not None and focus[0] == 0 and 0 <= focus[1] < len(state.best):
        heading, neuron, y = IF_UPDATED, focus[1], state.best
    elif state.network.progress.neuron >= 0:
        heading, neuron, y = WAS_UPDATED, int(state.network.progress.neuron), state.before
    else:
        return []
    z = field(wiring, new_neurons(y), neuron)
    terms = _written_sum(wiring.weights[neuron], y, wiring.thresholds[neuron])
    decision = binary.decision(z, ties)
    return [heading(neuron=neuron + 1), FIELD(terms=terms, z=z), decision()]


def as_text(y: Ints) -> str:
    return f"({','.join(map(str, y))})"


def _energy_change(old: float, new: float) -> Message:
    wording = _LEVEL if math.isclose(old, new, rel_tol=1e-12) else _FALLS if new < old else _RISES
    return wording(old=old, new=new)


def _written_sum(weights: Floats, y: Ints, threshold: float) -> str:
    products = " + ".join(f"{_typed(weight)}·{value}" for weight, value in zip(weights, y, strict=True))
    return f"{products} − {_typed(threshold)}"


def _typed(value: float) -> str:
    return f"(−{-value:.10g})" if value < 0 else f"{value:z.10g}"

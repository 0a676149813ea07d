"""What the learning network says about itself."""

import math
from collections.abc import Sequence

import numpy as np

from solvers.hopfield import learning_cycle as cycle
from solvers.hopfield.display.faults import first_fault
from solvers.hopfield.learning_cycle import Network, Setting
from solvers.hopfield.learning_energy import column_costs, energy
from solvers.hopfield.learning_rule import Rule
from solvers.hopfield.readout import FIRING
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Message, Text, fixed
from solvers.view import Focus

TEMPERATURE = Text("Temperature", "温度")
MINIMA = Text("Minima", "极小点")

PHASES = (
    (Text("Descend", "下降"), Role.STATE),
    (Text("Stuck", "卡住"), Role.BASELINE),
    (Text("Lift", "抬升"), Role.LIFT),
    (Text("Escape", "逃离"), Role.FADE),
)
SERIES = (
    Series(Text("energy", "能量")),
    Series(Text("original weights", "原始权重"), Role.BASELINE),
    Series(Text("distance", "距离"), Role.DISTANCE),
    Series(Text("each city once", "每城一次"), Role.ROW),
    Series(Text("thresholds", "阈值"), Role.PULL),
    Series(Text("temperature", "温度"), Role.HEAT),
    Series(Text("temperature", "温度"), Role.HEAT),
    Series(Text("mean row weight", "平均行权重"), Role.ROW),
    Series(Text("spread of thresholds", "阈值的离散度"), Role.PULL),
    Series(Text("lift on edges", "各边的抬升量"), Role.LIFT),
    Series(Text("tour's length", "回路长度"), Role.VALID, "dots", own_scale=True),
    Series(Text("best so far", "目前最短"), Role.VALID, "stairs", own_scale=True),
)
CHARTS = (
    Chart(
        Text("Energy", "能量"),
        Text("Is the energy falling?", "能量在下降吗？"),
        (cycle.ENERGY, cycle.ORIGINAL_ENERGY, cycle.LENGTH, cycle.BEST_LENGTH),
        {
            Role.STATE: Text("descent", "下降"),
            Role.LIFT: Text("lift", "抬升"),
            Role.FADE: Text("fading", "消退"),
        },
    ),
    Chart(
        Text("Terms", "各项"),
        Text("What is the energy made of?", "能量由哪些项组成？"),
        (cycle.DISTANCE_TERM, cycle.ROW_TERM, cycle.THRESHOLD_TERM, cycle.TEMPERATURE_TERM),
    ),
    Chart(
        Text("Weights", "权重"),
        Text("What has it learned?", "它学到了什么？"),
        (cycle.TOTAL_LIFT, cycle.TEMPERATURE, cycle.ROW_WEIGHT, cycle.THRESHOLD_SPREAD),
    ),
    Chart(
        Text("Length", "长度"),
        Text("Are the tours getting shorter?", "回路在变短吗？"),
        (cycle.BEST_LENGTH, cycle.LENGTH),
    ),
)

DESCENDING = Text(
    "Stop by stop, the cities compete and the cheapest gains. Each update [state|lowers the energy].",
    "各城市逐站竞争，代价最低的占上风。每次更新都[state|使能量下降]。",
)
ESCAPING = Text(
    "On the raised ground the tour loosens and the state [state|rolls downhill] as the heat [fade|fades].",
    "地势抬高后回路松动，状态[state|顺坡滚下]，热量同时逐渐[fade|消退]。",
)
FIRST_TOUR = Text(
    "Stuck in a [valid|valid tour] of length {length}: no update lowers the energy any further.",
    "陷在一条长度为 {length} 的[valid|有效回路]里：任何更新都不能再降低能量。",
)
SHORTER = Text(
    "It escaped into a [valid|shorter tour]: {length}, down from {best}. Now it is stuck again.",
    "它逃进了一条[valid|更短的回路]：从 {best} 降到 {length}。现在又陷住了。",
)
FELL_BACK = Text(
    "Stuck at length {length} again: the state found no way out this time.",
    "又陷在长度 {length}：这一次状态没有找到出路。",
)
BEST_AGAIN = Text(
    "Stuck in a tour as short as the [valid|best so far], {length}.",
    "陷在一条与[valid|目前最短]一样长的回路里，长度 {length}。",
)
LONGER = Text(
    "Stuck in another valid tour, of length {length}. The [valid|best so far] is still {best}.",
    "陷在另一条有效回路里，长度 {length}。[valid|目前最短]的仍是 {best}。",
)
NO_TOUR = Text(
    "Stuck, and not in a tour. {fault}, so learning will [lift|raise the row weights].",
    "陷住了，而且不是回路。{fault}，因此学习将[lift|提高行权重]。",
)
NOT_LEARNING = Text(
    "Stuck for good at length {length}. Raise the [lift|learning rate] to let it escape.",
    "永远陷在长度 {length}。调高[lift|学习率]才能让它逃离。",
)
TOO_WARM = Text(
    "Stuck with stop {stop} [invalid|undecided]: lower the [heat|temperature].",
    "陷住了，第 {stop} 站[invalid|悬而未决]：请调低[heat|温度]。",
)
OUT_OF_PATIENCE = Text(
    "{count} minima in a row brought nothing shorter than [valid|{best}]. It can go on searching.",
    "连续 {count} 个极小点都不比 [valid|{best}] 更短。还可以继续搜索。",
)
LIFTED = Text(
    "Learning [lift|lifts the valley]: {edges} now cost more, and the [heat|temperature] is {temperature}.",
    "学习[lift|抬高能量谷]：{edges} 的代价变大，[heat|温度]变为 {temperature}。",
)
LIFTED_ROWS = Text(
    "Learning [lift|lifts the valley]: rows weigh more, and the [heat|temperature] is {temperature}.",
    "学习[lift|抬高能量谷]：行权重变大，[heat|温度]变为 {temperature}。",
)
TWO_EDGES = Text("edges [lift|{a}–{b}] and [lift|{c}–{d}]", "边 [lift|{a}–{b}] 和 [lift|{c}–{d}]")

NEURON = Text("City {city} at stop {stop}: y = {y}", "城市 {city} 在第 {stop} 站：y = {y}")
BUSIEST = Text("Stop {stop} changed most. City {city}: y = {y}", "第 {stop} 站变化最大。城市 {city}：y = {y}")
COST = Text(
    "c = [distance|distance {distance}] + [row|row {row}] + [pull|λ {threshold}] = {cost}",
    "c = [distance|距离 {distance}] + [row|行 {row}] + [pull|阈值 {threshold}] = {cost}",
)
CHEAPEST = Text("Cheapest here: {city}, with c = {cost}", "本站代价最低：{city}，c = {cost}")
SHARE = Text(
    "y ← exp(−c/[heat|{temperature}]) / Σ exp(−c/T) = {y}",
    "y ← exp(−c/[heat|{temperature}]) / Σ exp(−c/T) = {y}",
)
EDGE_LIFT = Text(
    "Edge {a}–{b}: [lift|+{lift}], so w = {weight}", "边 {a}–{b}：[lift|+{lift}]，于是 w = {weight}"
)
WARMED = Text("T = {cold} + [heat|heat {heat}]", "T = {cold} + [heat|热量 {heat}]")
RAISED = Text(
    "Energy: [lift|{now}], against {original} with nothing learned",
    "能量：[lift|{now}]，未学习时为 {original}",
)


def sentence(network: Network, rule: Rule, best: float, labels: Sequence[str]) -> Message:
    phase = network.progress["phase"]
    if phase == cycle.STUCK:
        tour_found = math.isfinite(network.progress["length"])
        return _stuck_in_tour(network, rule, best) if tour_found else _stuck_invalid(network, rule, labels)
    if phase == cycle.LIFT:
        return _lifted(network, labels)
    return ESCAPING() if phase == cycle.ESCAPE else DESCENDING()


def _stuck_in_tour(network: Network, rule: Rule, best: float) -> Message:
    progress = network.progress
    length, fruitless = progress["length"], progress["fruitless"]
    if rule.rate == 0:
        return NOT_LEARNING(length=length)
    if fruitless == 0:
        former = progress["previous_best"]
        return SHORTER(length=length, best=former) if math.isfinite(former) else FIRST_TOUR(length=length)
    if fruitless % rule.patience == 0:
        return OUT_OF_PATIENCE(count=fruitless, best=best)
    if math.isclose(length, progress["previous_length"]):
        return FELL_BACK(length=length)
    return BEST_AGAIN(length=length) if math.isclose(length, best) else LONGER(length=length, best=best)


def _stuck_invalid(network: Network, rule: Rule, labels: Sequence[str]) -> Message:
    y = network.neurons.y
    fault, strongest = first_fault(y, labels), y.max(axis=0)
    assert fault is not None
    if strongest.min() < FIRING:
        return TOO_WARM(stop=strongest.argmin() + 1)
    return fault.sentence if rule.rate == 0 else NO_TOUR(fault=fault.what)


def _lifted(network: Network, labels: Sequence[str]) -> Message:
    temperature, cities = network.coefficients.temperature[0], network.lessons.lifted.ravel()
    if cities.min() < 0:
        return LIFTED_ROWS(temperature=temperature)
    names = {key: labels[int(city)] for key, city in zip("abcd", cities, strict=True)}
    return LIFTED(edges=TWO_EDGES(**names), temperature=temperature)


def detail(network: Network, setting: Setting, focus: Focus | None, labels: Sequence[str]) -> list[Message]:
    """The chosen neuron's numbers. Without one, the lift's, or those of the winner of the busiest stop."""
    if focus:
        return _update_in_numbers(network, focus, NEURON, labels)
    if network.progress["phase"] == cycle.LIFT:
        return _lift_in_numbers(network, setting, labels)
    stop = int(network.progress["busiest"])
    heading = BUSIEST if stop >= 0 else NEURON
    stop = max(stop, 0)
    return _update_in_numbers(network, (int(network.neurons.y[:, stop].argmax()), stop), heading, labels)


def _lift_in_numbers(network: Network, setting: Setting, labels: Sequence[str]) -> list[Message]:
    lessons, coefficients, y = network.lessons, network.coefficients, network.neurons.y
    edges = [
        EDGE_LIFT(
            a=labels[city],
            b=labels[other],
            lift=fixed(setting.rule.distance * lessons.lifts[city, other]),
            weight=fixed(coefficients.edges[city, other]),
        )
        for city, other in lessons.lifted
        if city >= 0
    ]
    return [
        *edges,
        WARMED(cold=setting.rule.temperature, heat=fixed(lessons.scalars["heat"])),
        RAISED(now=fixed(energy(coefficients, y)), original=fixed(energy(setting.original, y))),
    ]


def _update_in_numbers(network: Network, focus: Focus, heading: Text, labels: Sequence[str]) -> list[Message]:
    """What this neuron would become if its column were updated now."""
    (city, stop), coefficients, neurons = focus, network.coefficients, network.neurons
    costs, temperature = np.empty(len(labels)), coefficients.temperature[0]
    column_costs(coefficients, neurons, stop, costs)
    row = coefficients.rows[city] * (neurons.row_sums[city] - neurons.y[city, stop] - 0.5)
    threshold = coefficients.thresholds[city]
    parts = {
        "distance": costs[city] - row - threshold,
        "row": row,
        "threshold": threshold,
        "cost": costs[city],
    }
    shares = np.exp((costs.min() - costs) / temperature)
    return [
        heading(city=labels[city], stop=stop + 1, y=fixed(neurons.y[city, stop])),
        COST(**{name: fixed(value) for name, value in parts.items()}),
        CHEAPEST(city=labels[int(costs.argmin())], cost=fixed(costs.min())),
        SHARE(temperature=temperature, y=fixed(shares[city] / shares.sum())),
    ]

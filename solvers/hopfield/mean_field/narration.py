"""What mean-field annealing says and charts."""

from collections.abc import Sequence

import numpy as np

from solvers import vocabulary
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import Decoding
from solvers.hopfield.display.neuron_detail import column_in_numbers
from solvers.hopfield.mean_field import sampling
from solvers.hopfield.mean_field.dynamics import FROZEN, REHEAT, MeanFieldNetwork
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Message, Text, fixed
from solvers.view import Focus

COOLINGS = Text("Coolings", "冷却次数")
PHASES = ((labels.COOL, Role.STATE), labels.FROZEN, (Text("Heat", "加热"), Role.HEAT))
CHARTS = (
    Chart(
        vocabulary.ENERGY,
        Text("What moves the free energy?", "是什么在改变自由能？"),
        (sampling.FREE_ENERGY,),
        {
            Role.STATE: labels.DESCENT,
            Role.ROW: Text("new prices", "调整价格"),
            Role.HEAT: Text("cooling or heating", "冷却或加热"),
        },
    ),
    Chart(
        vocabulary.TEMPERATURE, Text("How hot are the neurons?", "神经元有多热？"), (sampling.TEMPERATURE,)
    ),
    Chart(
        Text("Decision", "决定"),
        Text("How decided are the stops?", "各站有多确定？"),
        (sampling.DECIDED, sampling.ROW_ERROR),
    ),
    Chart(
        Text("Blur", "模糊回路"),
        Text("How long is the blurred tour?", "模糊的回路有多长？"),
        (sampling.FUZZY_LENGTH,),
    ),
    Chart(
        vocabulary.LENGTH,
        Text("Do later coolings find shorter tours?", "后来的冷却找到更短的回路了吗？"),
        (sampling.LENGTH, sampling.BEST_LENGTH),
    ),
)

ALL_MOLTEN = Text(
    "Everything is [heat|hot]: each stop is shared almost equally among all the cities.",
    "全部处于[heat|高温]：每一站都由所有城市几乎平均地分享。",
)
STRETCH_MOLTEN = Text(
    "Back at the tour of length {length}, a stretch of {size} stops is [heat|melted]. The rest stays put.",
    "回到长度为 {length} 的回路，[heat|熔化]其中连续的 {size} 站，其余保持不动。",
)
COOLING = Text(
    "As it [heat|cools], each stop favours cities near its neighbours: {decided} of {size} have chosen.",
    "随着[heat|冷却]，每一站都偏向靠近前后两站的城市：{size} 站中已有 {decided} 站选定。",
)
WAITING = Text(
    "[heat|Cooling] slows: city {city} is used {uses} times in all, so its [row|price] is adjusted.",
    "[heat|冷却]放慢：城市 {city} 总共被用了 {uses} 次，因此调整它的[row|价格]。",
)
FROZEN_ON_BEST = Text(
    "Frozen into a [valid|valid tour] of length {length}, the best so far. [heat|Heating] may improve it.",
    "冻结成长度为 {length} 的[valid|有效回路]，是目前最短的。再次[heat|加热]可能改进它。",
)
FROZEN_ON_TOUR = Text(
    "Frozen into a [valid|valid tour] of length {length}. The best is still {best}.",
    "冻结成长度为 {length} 的[valid|有效回路]。最短的仍是 {best}。",
)
FROZEN_ON_FAULT = Text(
    "Frozen without a tour. {fault}. The next cooling holds the [row|rows] more firmly.",
    "冻结了，但没有得到回路。{fault}。下一次冷却会更严格地约束[row|各行]。",
)
NOT_MOLTEN = Text(
    "It is outside the [heat|melted] stretch, so it stays as it is.",
    "它不在[heat|熔化]的那一段中，保持不变。",
)


def sentence(network: MeanFieldNetwork, decoded: Decoding, best: float, names: Sequence[str]) -> Message:
    (y, row_sums, _, _), progress = network.neurons, network.progress
    size, worst = int(progress.molten), np.abs(row_sums - 1).argmax()
    if progress.phase == FROZEN:
        if decoded.fault:
            return FROZEN_ON_FAULT(fault=decoded.fault.what)
        longer = (decoded.length or 0) > best * (1 + 1e-9)
        return (FROZEN_ON_TOUR if longer else FROZEN_ON_BEST)(length=decoded.length, best=best)
    if progress.phase == REHEAT:
        return ALL_MOLTEN() if size == len(y) else STRETCH_MOLTEN(length=progress.kept_length, size=size)
    if abs(row_sums[worst] - 1) > 0.5:
        return WAITING(city=names[int(worst)], uses=fixed(row_sums[worst], 1))
    return COOLING(decided=np.count_nonzero(y[:, network.stops[:size]] > 0.5), size=size)


def detail(network: MeanFieldNetwork, neuron: Focus, names: Sequence[str]) -> list[Message]:
    size = network.progress.molten
    competitors = network.competitors._replace(cities=network.competitors.cities[:size])
    if neuron[0] not in competitors.cities or neuron[1] not in network.stops[:size]:
        return [NOT_MOLTEN()]
    return column_in_numbers(network.coefficients, network.neurons, competitors, neuron, names)

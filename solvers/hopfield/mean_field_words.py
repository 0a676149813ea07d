"""What mean-field annealing says and charts."""

from collections.abc import Sequence

import numpy as np

from solvers.hopfield import mean_field_cooling as cooling
from solvers.hopfield.display.faults import first_fault
from solvers.hopfield.display.neuron_detail import HEADING
from solvers.hopfield.mean_field_cooling import Annealing
from solvers.hopfield.mean_field_energy import Field, Terrain, row_penalty
from solvers.hopfield.readout import tour_of
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Message, Text, fixed
from solvers.view import Focus

TEMPERATURE, COOLINGS = Text("Temperature", "温度"), Text("Coolings", "冷却次数")
PHASES = (
    (Text("Cool", "冷却"), Role.STATE),
    (Text("Frozen", "冻结"), Role.VALID),
    (Text("Heat", "加热"), Role.HEAT),
)
SERIES = (
    Series(Text("free energy F", "自由能 F")),
    Series(Text("temperature T", "温度 T"), Role.HEAT),
    Series(Text("a column's strongest neuron, on average", "各列最强神经元的平均值"), Role.COLUMN),
    Series(Text("largest error of a row's sum", "行和的最大偏差"), Role.ROW),
    Series(Text("expected length, in mean distances", "期望长度（以平均距离计）"), Role.DISTANCE),
    Series(Text("frozen tour", "冻结的回路"), Role.STATE, "dots"),
    Series(Text("best so far", "目前最短"), Role.VALID, "stairs"),
)
CHARTS = (
    Chart(
        Text("Energy", "能量"),
        Text("What moves the free energy?", "是什么在改变自由能？"),
        (cooling.FREE_ENERGY,),
        {
            Role.STATE: Text("descent", "下降"),
            Role.ROW: Text("new prices", "调整价格"),
            Role.HEAT: Text("cooling or heating", "冷却或加热"),
        },
    ),
    Chart(TEMPERATURE, Text("How hot are the neurons?", "神经元有多热？"), (cooling.TEMPERATURE,)),
    Chart(
        Text("Decision", "决定"),
        Text("How decided are the stops?", "各站有多确定？"),
        (cooling.DECIDED, cooling.ROW_ERROR),
    ),
    Chart(
        Text("Blur", "模糊回路"),
        Text("How long is the blurred tour?", "模糊的回路有多长？"),
        (cooling.FUZZY_LENGTH,),
    ),
    Chart(
        Text("Length", "长度"),
        Text("Do later coolings find shorter tours?", "后来的冷却找到更短的回路了吗？"),
        (cooling.LENGTH, cooling.BEST_LENGTH),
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

COST = Text(
    "cost = [distance|distance {distance}] [row|price {price}] [row|row {row}] = {cost}",
    "代价 = [distance|距离 {distance}] [row|价格 {price}] [row|行 {row}] = {cost}",
)
WEIGHT = Text(
    "weight = exp(({cheapest} − cost) / [heat|{temperature}]) = {weight}",
    "权重 = exp(({cheapest} − 代价) / [heat|{temperature}]) = {weight}",
)
SHARE = Text(
    "Updated now, y = {weight} / [column|{total} in its column] = {y}",
    "若现在更新，y = {weight} / [column|本列合计 {total}] = {y}",
)
NOT_MOLTEN = Text(
    "It is outside the [heat|melted] stretch, so it stays as it is.",
    "它不在[heat|熔化]的那一段中，保持不变。",
)


def sentence(annealing: Annealing, problem: Cities, best: float) -> Message:
    field, progress = annealing.field, annealing.progress
    size = int(field.melt["size"])
    if progress["phase"] == cooling.FROZEN:
        return _frozen(field, problem, best)
    if progress["phase"] == cooling.REHEAT:
        return (
            ALL_MOLTEN()
            if size == len(problem)
            else STRETCH_MOLTEN(length=progress["kept_length"], size=size)
        )
    worst = np.abs(field.row_sums - 1).argmax()
    if abs(field.row_sums[worst] - 1) > 0.5:
        return WAITING(city=problem.labels[worst], uses=f"{field.row_sums[worst]:z.1f}")
    return COOLING(decided=np.count_nonzero(field.y[:, field.stops[:size]] > 0.5), size=size)


def _frozen(field: Field, problem: Cities, best: float) -> Message:
    tour = tour_of(field.y)
    if tour is None:
        fault = first_fault(field.y, problem.labels)
        assert fault is not None
        return FROZEN_ON_FAULT(fault=fault.what)
    length = problem.length(tour)
    return (
        FROZEN_ON_TOUR(length=length, best=best)
        if length > best * (1 + 1e-9)
        else FROZEN_ON_BEST(length=length)
    )


def update_in_numbers(field: Field, terrain: Terrain, neuron: Focus, labels: Sequence[str]) -> list[Message]:
    (city, stop), y, size = neuron, field.y, field.melt["size"]
    heading, rivals = HEADING(city=labels[city], stop=stop + 1, y=f"{y[neuron]:.2f}"), field.cities[:size]
    if city not in rivals or stop not in field.stops[:size]:
        return [heading, NOT_MOLTEN()]
    travel = terrain.distances @ (y[:, stop - 1] + y[:, (stop + 1) % len(y)])
    rows = np.array([row_penalty(field.melt, each) for each in field.firmness]) * (
        field.row_sums - y[:, stop]
    )
    costs, temperature = travel + field.multipliers + rows, field.melt["temperature"]
    cheapest = costs[rivals].min()
    weight, total = (np.exp((cheapest - costs[among]) / temperature).sum() for among in (city, rivals))
    return [
        heading,
        COST(
            distance=fixed(travel[city], 3, plus=True),
            price=fixed(field.multipliers[city], 3, plus=True),
            row=fixed(rows[city], 3, plus=True),
            cost=fixed(costs[city], 3, plus=True),
        ),
        WEIGHT(
            cheapest=fixed(cheapest, 3, plus=True), temperature=f"{temperature:.3g}", weight=f"{weight:.2f}"
        ),
        SHARE(weight=f"{weight:.2f}", total=f"{total:.2f}", y=f"{weight / total:.2f}"),
    ]

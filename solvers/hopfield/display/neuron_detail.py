"""A neuron's update, with the actual numbers."""

from collections.abc import Sequence

import numpy as np

from solvers.hopfield.engines.potts import Coefficients, Competitors, PottsNeurons, find_costs
from solvers.hopfield.engines.sigmoid.neurons import Terms
from solvers.text import Message, Text, fixed
from solvers.view import Focus

HEADING = Text("[focus|City {city} at stop {stop}] is {y} on.", "[focus|城市 {city} 在第 {stop} 站]：{y}。")
INPUT = Text(
    "u = [row|row {row}] [column|column {column}] [distance|distance {distance}] = {u}",
    "u = [row|行 {row}] [column|列 {column}] [distance|距离 {distance}] = {u}",
)
COST = Text(
    "c = [distance|distance {distance}] [row|row {row}] [pull|λ {threshold}] = {cost}",
    "c = [distance|距离 {distance}] [row|行 {row}] [pull|阈值 {threshold}] = {cost}",
)
CHEAPEST = Text("Cheapest here: {city}, with c = {cost}", "本站代价最低：{city}，c = {cost}")
SHARE = Text("y ← exp(−c/[heat|{temperature}]) / Σ exp(−c/T) = {y}")
OUTRIGHT = Text(
    "At T = 0 the cheapest takes the stop. A tie stays.", "T = 0 时代价最低者独占本站，平局则不变。"
)


def field_in_numbers(
    neuron: Focus, y: float, terms: Terms, names: Sequence[str], decimals: int
) -> list[Message]:
    row, column, distance, u = (fixed(each, decimals, plus=True) for each in (*terms, sum(terms)))
    return [
        HEADING(city=names[neuron[0]], stop=neuron[1] + 1, y=fixed(y)),
        INPUT(row=row, column=column, distance=distance, u=u),
    ]


def column_in_numbers(
    coefficients: Coefficients,
    neurons: PottsNeurons,
    competitors: Competitors,
    neuron: Focus,
    names: Sequence[str],
) -> list[Message]:
    """What a Potts neuron would become if its column were updated now."""
    (city, stop), costs, temperature = neuron, np.empty(len(competitors.cities)), coefficients.temperature[0]
    find_costs(coefficients, neurons._replace(costs=costs), competitors, stop)
    cost, threshold = costs[competitors.cities == city][0], coefficients.thresholds[city]
    row = coefficients.rows[city] * (neurons.row_sums[city] - neurons.y[neuron] - 0.5)
    parts = {"distance": cost - row - threshold, "row": row, "threshold": threshold, "cost": cost}
    lines = [
        HEADING(city=names[city], stop=stop + 1, y=fixed(neurons.y[neuron])),
        COST(**{name: fixed(value, 3, plus=True) for name, value in parts.items()}),
        CHEAPEST(city=names[competitors.cities[costs.argmin()]], cost=fixed(costs.min(), 3, plus=True)),
    ]
    if not temperature:
        return [*lines, OUTRIGHT()]
    share = np.exp((costs.min() - cost) / temperature) / np.exp((costs.min() - costs) / temperature).sum()
    return [*lines, SHARE(temperature=temperature, y=fixed(share))]

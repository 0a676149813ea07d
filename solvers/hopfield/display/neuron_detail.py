"""One neuron's update, with the actual numbers."""

import math
from collections.abc import Sequence

from solvers.hopfield.engines.sigmoid.energy import input_terms, travel_cost
from solvers.hopfield.engines.sigmoid.sweep import Network
from solvers.hopfield.plain.dynamics import Descent, Setup
from solvers.text import Message, Text, fixed
from solvers.view import Focus

HEADING = Text("[focus|City {city} at stop {stop}] is {y} on.", "[focus|城市 {city} 在第 {stop} 站]：{y}。")
INPUT = Text(
    "u = [row|row {row}] [column|column {column}] [distance|distance {distance}] = {u}",
    "u = [row|行 {row}] [column|列 {column}] [distance|距离 {distance}] = {u}",
)
MOVED = Text("x moved from {old} toward u, to {new}", "x 从 {old} 向 u 移到了 {new}")
WILL_MOVE = Text("x will move from {old} toward u, to {new}", "x 将从 {old} 向 u 移到 {new}")
OUTPUT = Text(
    "y = σ(x / T) = σ({x} / [heat|{temperature}]) = {y}", "y = σ(x / T) = σ({x} / [heat|{temperature}]) = {y}"
)


def last_updated(network: Network) -> Focus | None:
    city, stop = int(network.progress["city"]), int(network.progress["stop"])
    return None if city < 0 else (city, stop)


def neuron_detail(descent: Descent, setup: Setup, labels: Sequence[str], neuron: Focus) -> list[Message]:
    """The update just made, for the neuron updated last; for any other, the one that it would make now."""
    network, temperature = descent.network, descent.weights["temperature"]
    (city, stop), y, x = neuron, network.y[neuron], network.x[neuron]
    travel = travel_cost(setup.distances, network.y, city, stop)
    row, column, distance = input_terms(
        descent.weights, network.row_sums[city] - y, network.column_sums[stop] - y, travel
    )
    u, just_updated = row + column + distance, neuron == last_updated(network)
    old, new = (network.progress["previous_x"], x) if just_updated else (x, x + setup.time_step * (u - x))
    output = (1 + math.tanh(new / temperature / 2)) / 2  # the sigmoid, in a form that cannot overflow
    return [
        HEADING(city=labels[city], stop=stop + 1, y=f"{y:.2f}"),
        INPUT(
            row=fixed(row, plus=True),
            column=fixed(column, plus=True),
            distance=fixed(distance, plus=True),
            u=fixed(u, plus=True),
        ),
        (MOVED if just_updated else WILL_MOVE)(old=fixed(old, plus=True), new=fixed(new, plus=True)),
        OUTPUT(x=fixed(new, plus=True), temperature=f"{temperature:.3g}", y=f"{output:.2f}"),
    ]

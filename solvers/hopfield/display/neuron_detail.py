"""The first two lines of a sigmoid neuron's update in numbers: its output and its field."""

from collections.abc import Sequence

from solvers.hopfield.engines.sigmoid.neurons import Terms
from solvers.text import Message, Text, fixed
from solvers.view import Focus

HEADING = Text("[focus|City {city} at stop {stop}] is {y} on.", "[focus|城市 {city} 在第 {stop} 站]：{y}。")
INPUT = Text(
    "u = [row|row {row}] [column|column {column}] [distance|distance {distance}] = {u}",
    "u = [row|行 {row}] [column|列 {column}] [distance|距离 {distance}] = {u}",
)


def field_in_numbers(
    neuron: Focus, y: float, terms: Terms, names: Sequence[str], decimals: int
) -> list[Message]:
    row, column, distance, u = (fixed(each, decimals, plus=True) for each in (*terms, sum(terms)))
    return [
        HEADING(city=names[neuron[0]], stop=neuron[1] + 1, y=f"{y:.2f}"),
        INPUT(row=row, column=column, distance=distance, u=u),
    ]

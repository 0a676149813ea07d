"""The decoded neurons, in words: a tour, or a fault with its remedy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.hopfield.readout import FIRING, tour_of
from solvers.problems.cities import Cities
from solvers.text import Advice, Message, Text

NOTHING_FIRES = Text("[invalid|No neuron fires] yet", "还[invalid|没有神经元激活]")
NEVER_VISITED = Text(
    "City {city} is [invalid|never visited] and stop {stop} is empty",
    "城市 {city} [invalid|从未被访问]，第 {stop} 站空着",
)
VISITED_TWICE = Text("City {city} is [invalid|visited twice]", "城市 {city} [invalid|被访问了两次]")
VISITED_OFTEN = Text(
    "City {city} is [invalid|visited {count} times]", "城市 {city} [invalid|被访问了 {count} 次]"
)
SHARED_STOP = Text(
    "Cities {first} and {second} [invalid|share stop {stop}]",
    "城市 {first} 和 {second} [invalid|同在第 {stop} 站]",
)

LOWER_DISTANCE = Advice(
    Text("Lower the [distance|distance weight].", "请调低[distance|距离权重]。"), "parameter:distance_weight"
)
LOWER_TEMPERATURE = Advice(
    Text("Lower the [heat|temperature].", "请调低[heat|温度]。"), "parameter:temperature"
)
RAISE_ROW = Advice(Text("Raise the [row|row weight].", "请调高[row|行权重]。"), "parameter:row_weight")
RAISE_COLUMN = Advice(
    Text("Raise the [column|column weight].", "请调高[column|列权重]。"), "parameter:column_weight"
)
STUCK_ON_FAULT = Text("Stuck without a tour. {fault}", "卡住了，但没有得到回路。{fault}")
EDITED = Text("Changed by hand. {decoded}.", "已手动修改。{decoded}。")
_A_TOUR = Text(
    "The state is a [valid|valid tour] of length {length}", "当前状态是长度为 {length} 的[valid|有效回路]"
)
_FAULT = Text("{fault}.", "{fault}。")


@dataclass(frozen=True)
class Fault:
    what: Message  # a clause without a full stop
    remedies: tuple[Advice, ...]

    @property
    def sentence(self) -> Message:
        return _FAULT.advising(*self.remedies)(fault=self.what)


@dataclass(frozen=True)
class Decoding:
    length: float | None
    fault: Fault | None

    @property
    def clause(self) -> Message:
        return self.fault.what if self.fault else _A_TOUR(length=self.length)

    def verdict(self, on_tour: Text, on_fault: Text = STUCK_ON_FAULT, **more: object) -> Message:
        """For a network that has stopped. A fault then comes with its remedy."""
        if self.fault:
            return on_fault(fault=self.fault.sentence, **more)
        return on_tour(length=self.length, **more)


def decode(y: Floats, cities: Cities) -> Decoding:
    tour = tour_of(y)
    return (
        Decoding(None, first_fault(y, cities.labels)) if tour is None else Decoding(cities.length(tour), None)
    )


def first_fault(y: Floats, labels: Sequence[str]) -> Fault | None:
    """The most telling broken rule, or None at a valid tour."""
    firing = y >= FIRING
    row_sums, column_sums = firing.sum(axis=1), firing.sum(axis=0)
    if not row_sums.any():
        return Fault(NOTHING_FIRES(), (LOWER_TEMPERATURE, LOWER_DISTANCE))
    if row_sums.max() > 1:
        wording = VISITED_TWICE if row_sums.max() == 2 else VISITED_OFTEN
        return Fault(wording(city=labels[row_sums.argmax()], count=row_sums.max()), (RAISE_ROW,))
    if column_sums.max() > 1:
        stop = column_sums.argmax()
        first, second = np.flatnonzero(firing[:, stop])[:2]
        remedies = (RAISE_COLUMN, LOWER_DISTANCE)  # two cities at one stop also save the edge between them
        return Fault(SHARED_STOP(first=labels[first], second=labels[second], stop=stop + 1), remedies)
    if row_sums.min() == 0:  # with no neuron too many, a missing city always leaves a stop empty
        return Fault(
            NEVER_VISITED(city=labels[row_sums.argmin()], stop=column_sums.argmin() + 1), (LOWER_DISTANCE,)
        )
    return None


def faulty_cities(y: Floats) -> Ints:
    """The cities not visited exactly once, or sharing a stop. None while nothing fires."""
    firing = y >= FIRING
    crowded = firing[:, firing.sum(axis=0) > 1].any(axis=1)
    return np.flatnonzero(((firing.sum(axis=1) != 1) | crowded) & firing.any())

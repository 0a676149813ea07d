"""Why the neurons do not spell a tour, in words, with the remedy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.hopfield.readout import FIRING
from solvers.text import Message, Text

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

LOWER_DISTANCE = Text("lower the [distance|distance weight]", "请调低[distance|距离权重]")
LOWER_TEMPERATURE = Text(
    "lower the [heat|temperature] or the [distance|distance weight]",
    "请调低[heat|温度]或[distance|距离权重]",
)
RAISE_ROW = Text("raise the [row|row weight]", "请调高[row|行权重]")
RAISE_COLUMN = Text(  # two cities at one stop also save the edge between them
    "raise the [column|column weight] or lower the [distance|distance weight]",
    "请调高[column|列权重]或调低[distance|距离权重]",
)
_WITH_REMEDY = Text("{fault}: {remedy}.", "{fault}：{remedy}。")


@dataclass(frozen=True)
class Fault:
    what: Message  # a clause without a full stop
    remedy: Text

    @property
    def sentence(self) -> Message:
        return _WITH_REMEDY(fault=self.what, remedy=self.remedy)


def first_fault(y: Floats, labels: Sequence[str]) -> Fault | None:
    """The most telling broken rule, or None at a valid tour."""
    firing = y >= FIRING
    visits, guests = firing.sum(axis=1), firing.sum(axis=0)
    if not visits.any():
        return Fault(NOTHING_FIRES(), LOWER_TEMPERATURE)
    if visits.max() > 1:
        wording = VISITED_TWICE if visits.max() == 2 else VISITED_OFTEN
        return Fault(wording(city=labels[visits.argmax()], count=visits.max()), RAISE_ROW)
    if guests.max() > 1:
        stop = guests.argmax()
        first, second = np.flatnonzero(firing[:, stop])[:2]
        return Fault(SHARED_STOP(first=labels[first], second=labels[second], stop=stop + 1), RAISE_COLUMN)
    if visits.min() == 0:  # with no neuron too many, a missing city always leaves a stop empty
        return Fault(NEVER_VISITED(city=labels[visits.argmin()], stop=guests.argmin() + 1), LOWER_DISTANCE)
    return None


def faulty_cities(y: Floats) -> Ints:
    """The cities not visited exactly once, or sharing a stop. None while nothing fires."""
    firing = y >= FIRING
    crowded = firing[:, firing.sum(axis=0) > 1].any(axis=1)
    return np.flatnonzero(((firing.sum(axis=1) != 1) | crowded) & firing.any())

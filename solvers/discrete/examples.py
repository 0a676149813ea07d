"""Networks worth opening: the worked example, a counter-example for each dropped condition, and memories."""

from dataclasses import dataclass, field

import numpy as np

from solvers.parameters import Settings
from solvers.problems.networks import Network, Patterns
from solvers.problems.samples import THREE_NEURONS, THREE_PICTURES
from solvers.text import Text


@dataclass(frozen=True)
class Example:
    title: Text
    problem: Network | Patterns
    solver: str
    settings: Settings = field(default_factory=dict)


def _network(title: Text, network: Network, update: str, ties: str) -> Example:
    return Example(title, network, "discrete", {"update": update, "ties": ties})


def _overloaded(extra: int) -> Patterns:
    """The three pictures among more random patterns than a hundred neurons can hold."""
    pixels = np.random.default_rng(0).integers(2, size=(extra, len(THREE_PICTURES)))
    stored = (*THREE_PICTURES.stored, *("".join(map(str, pattern)) for pattern in pixels))
    return Patterns(side=THREE_PICTURES.side, stored=stored, cue=THREE_PICTURES.cue)


# The second neuron copies the first, and the first contradicts the second.
_CHASE = Network(weights=((0, -2), (2, 0)), thresholds=(-1, 1), start=(1, 0))
# The first neuron turns itself off whenever it is on.
_BLINKER = Network(weights=((-2, 1), (1, 0)), thresholds=(-0.5, 0.5), start=(0, 0))

EXAMPLES: dict[str, Example] = {
    "three-neurons": _network(Text("Three neurons", "三个神经元"), THREE_NEURONS, "in-turn", "off"),
    "positive-definite": _network(
        Text("Positive definite weights", "正定的权重"),
        Network(weights=((3, 2, 0), (2, 3, 2), (0, 2, 3)), thresholds=(1, 1, 1), start=(1, 0, 0)),
        "synchronous",
        "keep",
    ),
    "theorem-1-symmetric": _network(
        Text("Asymmetric: a cycle of four", "不对称：长度为四的循环"),
        Network(weights=((1, -3), (3, 1)), thresholds=(-1, 2), start=(0, 0)),
        "synchronous",
        "keep",
    ),
    "theorem-1-positive-definite": _network(
        Text("Not positive definite: two neurons swap", "非正定：两个神经元不断互换"),
        Network(weights=((0, 2), (2, 0)), thresholds=(1, 1), start=(1, 0)),
        "synchronous",
        "keep",
    ),
    "theorem-2-symmetric": _network(
        Text("Asymmetric: an endless chase", "不对称：永无止境的追逐"), _CHASE, "random", "on"
    ),
    "theorem-2-non-negative-diagonal": _network(
        Text("Negative diagonal: a neuron blinks", "对角元为负：神经元不停闪烁"), _BLINKER, "random", "on"
    ),
    "theorem-3-symmetric": _network(
        Text("Asymmetric: it leaves a minimum", "不对称：离开了极小点"), _CHASE, "in-turn", "keep"
    ),
    "theorem-3-non-negative-diagonal": _network(
        Text("Negative diagonal: it leaves a minimum", "对角元为负：离开了极小点"),
        _BLINKER,
        "in-turn",
        "keep",
    ),
    "theorem-3-ties-keep": _network(
        Text("Ties go on: it leaves a minimum", "平局取 1：离开了极小点"),
        Network(weights=((0, 2), (2, 0)), thresholds=(0, 1), start=(0, 0)),
        "in-turn",
        "on",
    ),
    "theorem-4-symmetric": _network(
        Text("Asymmetric: it rests on a slope", "不对称：停在了斜坡上"),
        Network(weights=((0, 0), (6, 0)), thresholds=(1, -1), start=(0, 1)),
        "in-turn",
        "keep",
    ),
    "theorem-4-zero-diagonal": _network(
        Text("Positive diagonal: it rests on a slope", "对角元为正：停在了斜坡上"),
        Network(weights=((4, 1), (1, 0)), thresholds=(1, 2), start=(0, 0)),
        "in-turn",
        "keep",
    ),
    "three-pictures": Example(Text("Three pictures", "三幅图案"), THREE_PICTURES, "memory"),
    "overloaded": Example(Text("An overloaded memory", "过载的记忆"), _overloaded(37), "memory"),
}

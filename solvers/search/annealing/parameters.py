"""Annealing's parameters."""

import math
from typing import Literal

from solvers import vocabulary
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.search import labels, starts
from solvers.search.neighbourhoods import Moves
from solvers.text import Text

PRESETS: dict[Text, Settings] = {
    Text("Quenched: cooled too fast", "淬火：降温过快"): {"cooling": 0.5, "candidates": 3},
    Text("Too hot: a random walk", "温度过高：随机游走"): {"acceptance": 0.95, "cooling": 0.01},
}

_ACCEPTANCE = Control(
    Text("Starting heat", "初始热度"),
    Text(
        "The share of uphill moves from a good tour that the first temperature would let through.",
        "在初始温度下，从一条较好的回路出发的上坡移动有多大比例会被接受。",
    ),
    symbol="p₀",
    main=True,
    log=True,
)
_COOLING = Control(
    vocabulary.COOLING_RATE,
    Text(
        "The fraction of the temperature lost after each stage. Slower tends to give shorter tours.",
        "每个阶段之后温度下降的比例。降得越慢，回路往往越短。",
    ),
    symbol="1−α",
    main=True,
    log=True,
)
_CANDIDATES = Control(
    Text("Candidates per city", "每个城市的候选数"),
    Text("Moves tried at each temperature, for each city.", "每个温度下为每个城市尝试的移动次数。"),
    log=True,
)
_PROPOSALS = Control(
    Text("Draw moves from", "候选的来源"),
    Text(
        "Among many cities, nearly every move between far ones is refused.",
        "城市很多时，远处城市之间的移动几乎都会被拒绝。",
    ),
    choices={"any": Text("The whole neighbourhood", "整个邻域"), "near": Text("Near cities", "邻近的城市")},
)
_FEW = 30  # cities: up to here the textbook's plain form does well


class AnnealingParameters(Parameters):
    moves: Moves = parameter("2-opt", labels.MOVES)
    acceptance: float = parameter(0.2, _ACCEPTANCE, (0.001, 0.95))
    cooling: float = parameter(0.04, _COOLING, (0.001, 0.9))
    candidates: int = parameter(100, _CANDIDATES, (1, 10_000))
    proposals: Literal["any", "near"] = parameter("any", _PROPOSALS)
    start: starts.Start = parameter("random", labels.START)


def defaults_for(count: int) -> Settings:
    if count <= _FEW:
        return {}
    return {"moves": "3-opt", "proposals": "near", "candidates": min(200, math.ceil(6000 / math.sqrt(count)))}

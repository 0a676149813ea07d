"""How binary neurons are updated, and the weights of the TSP's grid."""

from dataclasses import replace
from typing import Literal, TypeAlias

from solvers.hopfield.plain import parameters as plain
from solvers.parameters import Control, Parameters, parameter
from solvers.text import Text

Update: TypeAlias = Literal["synchronous", "random", "in-turn"]
Ties: TypeAlias = Literal["off", "on", "keep"]

UPDATE = Control(
    Text("Updating", "更新方式"),
    Text(
        "All neurons at once (synchronous), or one at a time (asynchronous).",
        "所有神经元同时更新（同步），或每次更新一个（异步）。",
    ),
    main=True,
    choices={
        "synchronous": Text("all at once", "同步"),
        "random": Text("one at random", "异步：随机"),
        "in-turn": Text("one in turn", "异步：依次"),
    },
)
TIES = Control(
    Text("Tie rule", "平局规则"),
    Text("What a neuron does when its field z is exactly 0.", "局部场 z 恰好为 0 时神经元取什么值。"),
    main=True,
    choices={"off": Text("turn off", "取 0"), "on": Text("turn on", "取 1"), "keep": Text("keep", "保持")},
)
DISTANCE_WEIGHT = replace(
    plain.DISTANCE_WEIGHT,
    help=Text(
        "How much length counts, the longest detour being 1. Too high, and cities are left out.",
        "路程的重要程度（最大绕行量记为 1）。太高会漏掉城市。",
    ),
)


class GridParameters(Parameters):
    distance_weight: float = parameter(0.95, DISTANCE_WEIGHT, (0.05, 50))
    row_weight: float = parameter(1.0, plain.ROW_WEIGHT, (0.05, 50))
    column_weight: float = parameter(1.0, plain.COLUMN_WEIGHT, (0.05, 50))
    bias: float = parameter(0.5, plain.BIAS, (0, 1.5))


class BinaryParameters(GridParameters):
    update: Update = parameter("random", UPDATE)
    ties: Ties = parameter("off", TIES)

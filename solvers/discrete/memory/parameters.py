"""The memory's parameters."""

from typing import Literal, TypeAlias

from solvers.hopfield.binary.parameters import TIES, UPDATE, Ties, Update
from solvers.parameters import Control, Parameters, parameter
from solvers.text import Text

Storage: TypeAlias = Literal["hebb", "projection"]

STORAGE = Control(
    Text("Storage rule", "存储规则"),
    Text(
        "Hebb's rule adds the patterns up. The projection rule also discounts what they have in common.",
        "Hebb 规则把各图案直接相加。投影规则还会扣除它们的共同部分。",
    ),
    main=True,
    restarts=True,
    choices={"hebb": Text("Hebb's", "Hebb 规则"), "projection": Text("projection", "投影规则")},
)
NOISE = Control(
    Text("Noise", "噪声"),
    Text(
        "The share of the cue's pixels that are flipped before recall.",
        "回忆开始前，线索中被翻转的像素比例。",
    ),
    main=True,
    restarts=True,
)


class MemoryParameters(Parameters):
    noise: float = parameter(0.2, NOISE, (0, 1))
    storage: Storage = parameter("hebb", STORAGE)
    update: Update = parameter("random", UPDATE)
    ties: Ties = parameter("keep", TIES)

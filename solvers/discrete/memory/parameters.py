"""The memory's parameters."""

from solvers.hopfield.binary.parameters import TIES, UPDATE, Ties, Update
from solvers.parameters import Control, Parameters, parameter
from solvers.text import Text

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
    update: Update = parameter("random", UPDATE)
    ties: Ties = parameter("keep", TIES)

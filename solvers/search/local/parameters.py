"""Local search's parameters."""

from dataclasses import replace
from typing import Literal, TypeAlias

from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.search import labels, starts
from solvers.search.neighbourhoods import Moves
from solvers.text import Text

Subset: TypeAlias = Literal["whole", "first", "random"]

PRESETS: dict[Text, Settings] = {
    Text("Textbook", "教材"): {"moves": "swap", "subset": "whole", "start": "file"},
    Text("One at random", "每次随机一个"): {"moves": "swap", "subset": "random", "k": 1, "start": "file"},
}


class LocalParameters(Parameters):
    moves: Moves = parameter("2-opt", labels.MOVES)
    subset: Subset = parameter(
        "first",
        Control(
            Text("Compare", "比较范围"),
            Text("Which untried neighbours are compared before moving.", "移动之前比较哪些还没试过的邻居。"),
            symbol="S",
            main=True,
            choices={
                "whole": Text("Whole neighbourhood", "整个邻域"),
                "first": Text("First improvement", "首次改进"),
                "random": Text("A random k", "随机 k 个"),
            },
        ),
    )
    start: starts.Start = parameter("random", replace(labels.START, main=True))
    k: int = parameter(
        1,
        Control(
            Text("Random neighbours", "随机邻居数"),
            Text("How many are drawn at a time with “A random k”.", "选择“随机 k 个”时，每次抽取多少个。"),
            symbol="k",
            log=True,
        ),
        between=(1, 1000),
    )

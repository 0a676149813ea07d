"""Iterated search's parameters."""

from solvers import vocabulary
from solvers.parameters import Control, Parameters, parameter
from solvers.search.iterated.segments import MOST_EDGES
from solvers.text import Text


class IteratedParameters(Parameters):
    depth: int = parameter(
        MOST_EDGES,
        Control(
            Text("Move depth", "移动深度"),
            Text("The most edges that one move may replace.", "一次移动最多替换多少条边。"),
            main=True,
        ),
        between=(3, MOST_EDGES),
    )
    reach: int = parameter(
        100,
        Control(
            Text("Kick reach", "扰动范围"),
            Text(
                "The steps of a random walk between near cities, from one cut of a kick to the next.",
                "扰动的一个切口到下一个切口之间，在邻近城市间随机游走的步数。",
            ),
            main=True,
            log=True,
        ),
        between=(1, 1000),
    )
    patience: float = parameter(
        1.0,
        Control(
            vocabulary.PATIENCE,
            Text(
                "Scales how many kicks in a row may gain nothing before the search starts afresh.",
                "按比例调整连续多少次扰动没有收获之后重新开始。",
            ),
            main=True,
            log=True,
        ),
        between=(0.01, 100),
    )
    effort: float = parameter(
        1.0,
        Control(
            Text("Effort", "投入"),
            Text("Scales the number of kicks before the search rests.", "按比例调整搜索停下之前的扰动次数。"),
            log=True,
        ),
        between=(0.01, 100),
    )

"""The words and controls that several search solvers use."""

from solvers import vocabulary
from solvers.parameters import Control
from solvers.roles import Role
from solvers.search.starts import Start
from solvers.solver import Series
from solvers.text import Message, Text

ORIGIN = Text("Start", "起点")
ACCEPTED_MOVE, CANDIDATE = Text("accepted move", "接受的移动"), Text("candidate", "候选")
TOUR_LENGTH = Text("Tour length", "回路长度")
BEST = Series(Text("Best", "最优"), Role.VALID, "stairs", key="best")
SETTING_UP = Text(
    "The search is being set up for these cities. Until it is ready, a [state|rough tour] stands in.",
    "正在为这些城市准备搜索。完成之前，先用一条[state|粗略的回路]代替。",
)

_MOVES = {
    "swap": Text("Swap two cities", "交换两个城市"),
    "2-opt": Text("2-opt: reverse a stretch", "2-opt：反转一段"),
    "or-opt": Text("Or-opt: move 1–3 cities", "Or-opt：移动 1–3 个城市"),
    "3-opt": Text("3-opt: replace three edges", "3-opt：替换三条边"),
}
MOVES = Control(
    Text("Moves", "移动方式"),
    Text("Which tours count as neighbours of a tour.", "哪些回路算作一条回路的邻居。"),
    main=True,
    choices=_MOVES,
)
_STARTS = {
    "random": Text("Random tour", "随机回路"),
    "file": Text("Cities in order", "按城市顺序"),
    "nearest": vocabulary.NEAREST_NEIGHBOUR,
    "greedy": vocabulary.GREEDY_EDGES,
}
BY_HAND = Text("your own tour", "你画的回路")
POLISHING = Text("polishing {solver}'s tour", "改进 {solver} 的回路")
START = Control(
    Text("Start", "初始回路"),
    Text("The tour that the search begins with.", "搜索从哪条回路开始。"),
    restarts=True,
    choices=_STARTS,
)


def origin_of(start: Start, label: str | None) -> Message:
    """Where a search began. Only a start that the user gave has a label."""
    if label is None:
        return _STARTS[start]()
    return BY_HAND() if label in ("hand", "") else POLISHING(solver=label)

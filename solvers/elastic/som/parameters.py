"""The Kohonen ring's parameters."""

from solvers import vocabulary
from solvers.elastic import labels
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.text import Text

_RATE = Control(
    vocabulary.LEARNING_RATE,
    Text("The share of its way to the city that the winner moves.", "获胜点向城市移动的距离比例。"),
    symbol="η",
    main=True,
)
_SHRINK = Control(
    Text("Narrowing", "收窄幅度"),
    Text(
        "The fraction of the neighbourhood lost after each epoch. Slower tends to give shorter tours.",
        "每轮之后邻域缩小的比例。收得越慢，回路往往越短。",
    ),
    main=True,
    log=True,
)
_RADIUS = Control(
    Text("Starting width", "初始邻域"),
    Text(
        "The share of the ring that moves with the winner at first. Too little, and the ring tangles.",
        "开始时随获胜点一起移动的那段环所占的比例。太小则环会打结。",
    ),
    symbol="σ₀",
    main=True,
    log=True,
    restarts=True,
)
_POINTS = Control(
    labels.POINTS_PER_CITY,
    Text(
        "At the end. With too few, cities must share a point.", "指结束时。点太少时，多个城市只能共用一个点。"
    ),
    symbol="M/n",
    restarts=True,
)


class SomParameters(Parameters):
    rate: float = parameter(0.6, _RATE, (0.01, 0.95))
    shrink: float = parameter(0.02, _SHRINK, (0.0005, 0.5))
    radius: float = parameter(0.1, _RADIUS, (0.001, 0.3))
    points_per_city: float = parameter(3.0, _POINTS, (1, 8))


_SHRINK_UP_TO = ((50, 0.02), (300, 0.005), (2500, 0.01), (20_000, 0.02))  # (cities, shrink)


def defaults_for(count: int) -> Settings:
    """Few cities get a calm ring to watch. More gain from bold pulls, which shake the ring."""
    shrink = next((shrink for most, shrink in _SHRINK_UP_TO if count <= most), 0.05)
    return {"shrink": shrink, "rate": 0.6 if count <= 50 else 0.9}


PRESETS: dict[Text, Settings] = {
    Text("Too narrow: it tangles", "邻域过窄：环会打结"): {"radius": 0.003, "rate": 0.9},
    Text("Narrowed too fast", "收窄过快"): {"shrink": 0.5},
}

"""The controls of the network on the roads. The rates are shares, so the map's scale makes no difference."""

from typing import Literal

from solvers import vocabulary
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.text import Text

THRESHOLD_RATE = Control(
    Text("Discs' rate", "圆盘的学习率"),
    Text("How fast a city's threshold λ is learned. At 0 it stays.", "城市阈值 λ 的学习速度。为 0 时不变。"),
    "η",
    main=True,
    log=True,
)
MOAT_RATE = Control(
    Text("Moats' rate", "护城河的学习率"),
    Text(
        "How fast a wall's moat μ is learned. At 0 there are none.",
        "护城河 μ 的学习速度。为 0 时没有护城河。",
    ),
    "κ",
    main=True,
    log=True,
)
PENALTY_RATE = Control(
    Text("Penalties' rate", "惩罚的学习率"),
    Text(
        "How fast a city's penalty A is learned. Slower is more exact.", "城市惩罚 A 的学习速度。越慢越精确。"
    ),
    "p",
    main=True,
    log=True,
)
PENALTY = Control(
    Text("First penalty", "初始惩罚"),
    Text("Each A at the start, as a share of the city's spacing.", "起初每个 A 占该城市间距的比例。"),
    "A₀",
    log=True,
    restarts=True,
)
FADING = Control(
    Text("Penalties fade", "惩罚消退的范围"),
    Text("Where the penalties are forgotten at a tour.", "得到回路时，哪些地方的惩罚被遗忘。"),
    choices={
        "never": Text("Nowhere", "不消退"),
        "patches": Text("In a random patch", "随机的一片"),
        "all": Text("Everywhere", "全部"),
    },
)
PRICED = Control(
    Text("Priced roads", "定价道路"),
    Text("How many of a city's cheapest roads get a neuron.", "每个城市最便宜的多少条道路配有神经元。"),
)
PATIENCE = Control(
    vocabulary.PATIENCE,
    Text(
        "Stop after so many faults for each city have brought no shorter tour.",
        "平均每个城市出错这么多次仍没有更短的回路时停止。",
    ),
    log=True,
)


class RoadsParameters(Parameters):
    threshold_rate: float = parameter(0.03, THRESHOLD_RATE, (0, 0.3))
    moat_rate: float = parameter(0.25, MOAT_RATE, (0, 0.5))
    penalty_rate: float = parameter(0.02, PENALTY_RATE, (0, 0.3))
    penalty: float = parameter(0.02, PENALTY, (0, 10))
    fading: Literal["never", "patches", "all"] = parameter("patches", FADING)
    roads: int = parameter(10, PRICED, (3, 20))
    patience: int = parameter(3000, PATIENCE, (1, 1_000_000))


def defaults_for(cities: int) -> Settings:
    """A tour needs every fault gone at once, and on a large map haste breeds more faults than it mends."""
    return {"penalty_rate": round(0.02 * (100 / cities) ** 0.4, 4), "roads": 6} if cities > 100 else {}

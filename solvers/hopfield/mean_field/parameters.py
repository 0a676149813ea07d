"""Mean-field annealing's controls."""

from solvers import vocabulary
from solvers.hopfield.display import labels
from solvers.parameters import Control, Parameters, parameter
from solvers.text import Text

COOLING = Control(
    Text("Cooling", "冷却速度"),
    Text("The share of the temperature lost at each step down.", "每次降温减少的比例。"),
    "c",
    main=True,
    log=True,
)
HEAT = Control(
    Text("Heat", "加热程度"),
    Text(
        "The temperature at which a cooling starts, in mean distances between the melted cities.",
        "每次冷却的起始温度，以被熔化城市之间的平均距离为单位。",
    ),
    "T₀",
    main=True,
    log=True,
)
ROW_WEIGHT = Control(
    labels.ROW_WEIGHT,
    Text(
        "The penalty for one city at two stops. Too high, and stops decide too early.",
        "对一个城市占两站的惩罚。太高会让各站过早决定。",
    ),
    "a",
    main=True,
    log=True,
)
PATIENCE = Control(
    vocabulary.PATIENCE,
    Text(
        "How many coolings may fail to improve a tour before it is given up. At 0 each starts afresh.",
        "连续多少次冷却没有改进后就放弃当前回路。为 0 时每次都重新开始。",
    ),
)


class MeanFieldParameters(Parameters):
    cooling: float = parameter(0.03, COOLING, (0.001, 0.5))
    heat: float = parameter(0.55, HEAT, (0.01, 3))
    row_weight: float = parameter(0.3, ROW_WEIGHT, (0.01, 10))
    patience: int = parameter(50, PATIENCE, (0, 10_000))

"""The learning network's controls. Weights and temperatures are in units of a typical short leg."""

import numpy as np

from solvers import vocabulary
from solvers.hopfield.display import labels
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.text import Text

DISTANCE = Control(
    labels.DISTANCE_WEIGHT, Text("How much length counts.", "路程所占的分量。"), "D", main=True
)
TEMPERATURE = Control(
    vocabulary.TEMPERATURE,
    Text(
        "How soft the neurons are. At 0 each stop has one city.",
        "神经元的柔和程度。为 0 时每站只有一个城市。",
    ),
    "T",
    main=True,
    log=True,
)
RATE = Control(
    vocabulary.LEARNING_RATE,
    Text("Scales all three rates. At 0 nothing is learned.", "同时缩放三个学习率。为 0 时不学习。"),
    "r",
    main=True,
)
ROWS = Control(
    labels.ROW_WEIGHT,
    Text(
        "The penalty for a broken row, before learning adds to it.",
        "行约束被破坏时的惩罚，学习在此基础上增加。",
    ),
    "A₀",
    log=True,
)
_HOW_FAST = Text("How fast these are learned. At 0 they stay as they are.", "学习的快慢。为 0 时保持不变。")
EDGE_RATE = Control(Text("Edge lifts", "边的抬升"), _HOW_FAST, "q", log=True)
ROW_RATE = Control(Text("Row weights", "各行权重"), _HOW_FAST, "p", log=True)
THRESHOLD_RATE = Control(Text("Thresholds", "各行阈值"), _HOW_FAST, "η", log=True)
FADING = Control(
    Text("Fading of lifts", "抬升的消退"),
    Text(
        "The share of each edge's lift that is forgotten at a new tour.",
        "到达新回路时，每条边的抬升量被遗忘的比例。",
    ),
    "ρ",
)
ROW_FADING = Control(
    Text("Fading of rows", "各行的消退"),
    Text("The same for the row weights, on average.", "行权重被遗忘的平均比例。"),
    "φ",
)
WARMING = Control(
    Text("Warming", "升温"),
    Text("For comparison: heat added at each minimum, on average.", "用于对比：每到极小点时平均增加的热量。"),
    "h",
)
COOLING = Control(
    vocabulary.COOLING,
    Text("The share of that heat which leaves after a sweep.", "每轮扫描后这些热量散去的比例。"),
    "κ",
    log=True,
)
RESTARTS = Control(
    Text("Restart", "重新开始"),
    Text("For comparison: start at random again at each minimum.", "用于对比：每到极小点就重新随机开始。"),
)
PATIENCE = Control(
    vocabulary.PATIENCE,
    Text("Stop after this many minima without a shorter tour.", "连续这么多个极小点都没有更短的回路时停止。"),
    log=True,
)

MOST_SOFT_CITIES = 15
_SIZES = (20, 30, 50, 100, 200)  # the rates were tuned at these, and are interpolated between them
_HARD_RATES = {
    "row_rate": (0.3, 0.13, 0.048, 0.012, 0.012),
    "threshold_rate": (0.025, 0.03, 0.04, 0.03, 0.02),
    "row_fading": (0.35, 0.25, 0.17, 0.33, 0.5),
}


class LearningParameters(Parameters):
    distance: float = parameter(1.0, DISTANCE, (0, 5))
    temperature: float = parameter(0.2, TEMPERATURE, (0, 3))
    rate: float = parameter(1.0, RATE, (0, 3))
    rows: float = parameter(1.5, ROWS, (0.0001, 10))
    edge_rate: float = parameter(0.1, EDGE_RATE, (0, 1))
    row_rate: float = parameter(1.4, ROW_RATE, (0, 3))
    threshold_rate: float = parameter(0.1, THRESHOLD_RATE, (0, 1))
    fading: float = parameter(0.8, FADING, (0, 1))
    row_fading: float = parameter(0.1, ROW_FADING, (0, 0.5))
    warming: float = parameter(0.0, WARMING, (0, 3))
    cooling: float = parameter(0.1, COOLING, (0.005, 0.5))
    restart: bool = parameter(False, RESTARTS)
    patience: int = parameter(20_000, PATIENCE, (1, 10_000_000))


def defaults_for(cities: int) -> Settings:
    """Soft columns are the ones to watch. Hard ones scale, from slack rows that tighten slowly."""
    if cities <= MOST_SOFT_CITIES:
        return {}
    by_size = {name: round(float(np.interp(cities, _SIZES, row)), 3) for name, row in _HARD_RATES.items()}
    return {"temperature": 0.0, "rows": 0.0002, "edge_rate": 0.02, "patience": 200_000, **by_size}

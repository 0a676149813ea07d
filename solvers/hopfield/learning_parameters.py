"""The learning network's controls. Weights and temperatures are in units of a typical detour."""

from solvers.parameters import Control, Parameters, parameter
from solvers.text import Text


class LearningParameters(Parameters):
    distance: float = parameter(
        1.0,
        Control(
            Text("Distance weight", "距离权重"),
            Text(
                "How much length counts. Too low, and any tour will do; too high, and cities are left out.",
                "路程所占的分量。太低则任何回路都行，太高则会漏掉城市。",
            ),
            "D",
            main=True,
        ),
        between=(0, 5),
    )
    temperature: float = parameter(
        0.03,
        Control(
            Text("Temperature", "温度"),
            Text(
                "How soft the neurons are once the heat of a lift has gone. Too high, and none decides.",
                "抬升带来的热量散去后神经元的柔和程度。太高则没有神经元能作出决定。",
            ),
            "T₀",
            main=True,
            log=True,
        ),
        between=(0.003, 3),
    )
    rate: float = parameter(
        1.0,
        Control(
            Text("Learning rate", "学习率"),
            Text(
                "How far a lift raises the valley. At 0 the network stays in the minimum it reaches.",
                "每次抬升把能量谷抬高多少。为 0 时网络停在所到达的极小点。",
            ),
            "r",
            main=True,
        ),
        between=(0, 3),
    )
    rows: float = parameter(
        0.3,
        Control(
            Text("Row weight", "行权重"),
            Text(
                "The penalty for not visiting a city exactly once, before learning adds to it.",
                "城市未被恰好访问一次时的惩罚，学习会在此基础上增加。",
            ),
            "A",
            log=True,
        ),
        between=(0.05, 10),
    )
    warming: float = parameter(
        1.0,
        Control(
            Text("Warming", "升温"),
            Text(
                "How much a lift raises the temperature. At 0 the lifted edges alone must free the state.",
                "每次抬升把温度提高多少。为 0 时只能靠被抬高的边把状态推出去。",
            ),
            "h",
        ),
        between=(0, 3),
    )
    cooling: float = parameter(
        0.1,
        Control(
            Text("Cooling", "降温"),
            Text(
                "The share of the heat that leaves after a sweep. Slower gives better minima, and fewer.",
                "每轮扫描后散去的热量比例。越慢，极小点越好，但数量越少。",
            ),
            "κ",
            log=True,
        ),
        between=(0.005, 0.5),
    )
    fading: float = parameter(
        0.8,
        Control(
            Text("Fading", "消退"),
            Text(
                "The share of each edge's lift that is forgotten at the next minimum.",
                "到下一个极小点时，每条边的抬升量被遗忘的比例。",
            ),
            "ρ",
        ),
        between=(0, 1),
    )
    memory: float = parameter(
        0.3,
        Control(
            Text("Memory", "记忆"),
            Text(
                "The discount on the edges of the best recent tour, which keeps its good parts together.",
                "近期最短回路上各边的折扣，用来保住其中好的部分。",
            ),
            "m",
        ),
        between=(0, 1),
    )
    patience: int = parameter(
        2000,
        Control(
            Text("Patience", "耐心"),
            Text(
                "Stop after this many minima without a shorter tour.",
                "连续这么多个极小点都没有更短的回路时停止。",
            ),
            log=True,
        ),
        between=(1, 100_000),
    )

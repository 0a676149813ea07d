"""The plain network's parameters, the learning rule's, and the paper's settings."""

from solvers import vocabulary
from solvers.hopfield.plain.parameters import DescentParameters
from solvers.parameters import Control, Settings, parameter
from solvers.text import Text

LEARNING_RATE = Control(
    vocabulary.LEARNING_RATE,
    Text("How far a lift moves A, B and D up the gradient.", "每次抬升让 A、B、D 沿梯度上升多少。"),
    "p, q, r",
    main=True,
    log=True,
)
LEARNING_STEPS = Control(
    vocabulary.LEARNING_STEPS,
    Text("The run rests after this many. It can go on.", "学习这么多次后暂停，之后仍可继续。"),
)
UNTIL_ESCAPE = Control(
    Text("Lift until it escapes", "抬升到逃离为止"),
    Text(
        "One learning step repeats its lift until other neurons fire.",
        "一次学习会重复抬升，直到激活的神经元发生变化。",
    ),
)
MAX_LIFTS = Control(
    Text("Most lifts in a step", "每次学习最多抬升次数"),
    Text("Where lifting until it escapes gives up.", "抬升到逃离为止时，最多尝试的次数。"),
    log=True,
)
RESTORE_WEIGHTS = Control(
    Text("Restore the weights", "恢复权重"),
    Text(
        "Hill-climbing learning: after each escape, take the lifts back and settle again.",
        "爬山学习：每次逃离后撤销抬升，再重新稳定下来。",
    ),
)


class AbdParameters(DescentParameters):
    learning_rate: float = parameter(0.001, LEARNING_RATE, (0.0001, 1))
    learning_steps: int = parameter(23, LEARNING_STEPS, (0, 1000))
    until_escape: bool = parameter(False, UNTIL_ESCAPE)
    max_lifts: int = parameter(500, MAX_LIFTS, (1, 10_000))
    restore_weights: bool = parameter(False, RESTORE_WEIGHTS)


def _published(penalty: float, distance: float, temperature: float, rate: float) -> Settings:
    weights = {"row_weight": penalty, "column_weight": penalty, "distance_weight": distance, "bias": 1.0}
    rule = {"learning_rate": rate, "until_escape": False, "restore_weights": False}
    return {**weights, "temperature": temperature, **rule}


PAPER_10 = _published(penalty=1.0, distance=2.0, temperature=0.25, rate=0.001)
PAPER_20 = _published(penalty=10.0, distance=14.0, temperature=0.2, rate=0.0002)
PRESETS = {
    Text("The paper's, for 10 cities", "论文设置：10 个城市"): PAPER_10,
    Text("The paper's, for 20 cities", "论文设置：20 个城市"): PAPER_20,
}

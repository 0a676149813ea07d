"""The weights of the TSP's energy, which most networks share, and the temperature and time step."""

from dataclasses import replace

from solvers import vocabulary
from solvers.hopfield.display import labels
from solvers.parameters import Control, Parameters, parameter
from solvers.text import Text

ROW_WEIGHT = Control(
    labels.ROW_WEIGHT,
    Text("The penalty for visiting a city other than once.", "对城市访问次数不为一的惩罚。"),
    "A",
    log=True,
)
COLUMN_WEIGHT = Control(
    Text("Column weight", "列权重"),
    Text("The penalty for a stop with other than one city.", "对一站的城市数不为一的惩罚。"),
    "B",
    log=True,
)
DISTANCE_WEIGHT = Control(
    labels.DISTANCE_WEIGHT,
    Text(
        "How much length counts. Too low, and cities repeat; too high, and cities are left out.",
        "路程的重要程度。太低会重复访问城市，太高会漏掉城市。",
    ),
    "D",
    main=True,
    log=True,
)
TEMPERATURE = Control(
    vocabulary.TEMPERATURE,
    Text(
        "How soft the neurons are. Cold ones decide at once; hot ones never do.",
        "神经元的柔和程度。温度低时立刻决定，温度高时始终不决定。",
    ),
    "T",
    main=True,
    log=True,
)
BIAS = Control(
    Text("Bias", "偏置"),
    Text(
        "How much may be on in a neuron's row or column before that holds it back.",
        "同行或同列的其他神经元总和超过此值后，就会抑制该神经元。",
    ),
    "h",
)
TIME_STEP = Control(
    Text("Time step", "时间步长"),
    Text("How far one update moves a neuron toward its input.", "每次更新让神经元向其输入靠近多少。"),
    "dt",
    log=True,
)


class DescentParameters(Parameters):
    distance_weight: float = parameter(2.0, DISTANCE_WEIGHT, (0.05, 50))
    temperature: float = parameter(0.25, TEMPERATURE, (0.01, 2))
    row_weight: float = parameter(1.0, ROW_WEIGHT, (0.05, 50))
    column_weight: float = parameter(1.0, COLUMN_WEIGHT, (0.05, 50))
    bias: float = parameter(1.0, BIAS, (0, 1.5))
    time_step: float = parameter(0.5, TIME_STEP, (0.01, 1))


class PlainParameters(DescentParameters):
    time_step: float = parameter(0.5, replace(TIME_STEP, main=True), (0.01, 1))

"""The self-feedback, its decay, and the energy's weights."""

from solvers.hopfield.plain.parameters import COLUMN_WEIGHT, DISTANCE_WEIGHT, ROW_WEIGHT
from solvers.parameters import Control, Parameters, parameter
from solvers.text import Text

FEEDBACK = Control(
    Text("Self-feedback", "自反馈"),
    Text(
        "How hard each neuron pushes against its own output at the start. At 0 there is no chaos.",
        "开始时每个神经元抵抗自身输出的强度。为 0 时没有混沌。",
    ),
    "z₀",
    main=True,
)
DECAY = Control(
    Text("Decay", "衰减"),
    Text(
        "The share of the self-feedback lost in each sweep. Slower decay searches longer.",
        "每轮扫描中自反馈减少的比例。衰减越慢，搜索越久。",
    ),
    "β",
    main=True,
    log=True,
)
INPUT_GAIN = Control(
    Text("Input gain", "输入增益"),
    Text("How much the energy counts against the self-feedback.", "相对于自反馈，能量所起作用的大小。"),
    "α",
    log=True,
)


class ChaoticParameters(Parameters):
    feedback: float = parameter(0.08, FEEDBACK, (0, 0.2))
    decay: float = parameter(0.003, DECAY, (0.0002, 0.1))
    distance_weight: float = parameter(2.0, DISTANCE_WEIGHT, (0.05, 50))
    input_gain: float = parameter(0.015, INPUT_GAIN, (0.001, 0.1))
    row_weight: float = parameter(1.0, ROW_WEIGHT, (0.05, 50))
    column_weight: float = parameter(1.0, COLUMN_WEIGHT, (0.05, 50))

"""The grid's weights, and the cooling schedule."""

from solvers import vocabulary
from solvers.hopfield.binary.parameters import DISTANCE_WEIGHT, GridParameters
from solvers.parameters import Control, parameter
from solvers.text import Text

HOTTEST = Control(
    vocabulary.STARTING_TEMPERATURE,
    Text("How readily neurons flip uphill when a cooling begins.", "每次降温开始时，神经元多容易向上翻转。"),
    "T₀",
    main=True,
    log=True,
)
SWEEPS = Control(
    Text("Sweeps a cooling", "每次降温的扫描轮数"),
    Text("A slower cooling tends to end on a shorter tour.", "降温越慢，得到的回路往往越短。"),
    main=True,
    log=True,
)
LAST_SHARE = Control(
    Text("Final share of T₀", "最终温度占 T₀ 的比例"),
    Text("How far the temperature falls before it is set to 0.", "温度降到何种程度后直接置为 0。"),
    log=True,
)


class BoltzmannParameters(GridParameters):
    distance_weight: float = parameter(1.8, DISTANCE_WEIGHT, (0.05, 50))
    temperature: float = parameter(0.2, HOTTEST, (0.01, 2))
    sweeps: int = parameter(1000, SWEEPS, (1, 1_000_000))
    final_share: float = parameter(0.4, LAST_SHARE, (0.01, 1))

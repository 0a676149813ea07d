"""The learning rule's controls. Rates are in units of a neuron's usual cost, whatever its size."""

from dataclasses import replace

from solvers import vocabulary
from solvers.discrete.rules.solver import RulesParameters
from solvers.hopfield.learning.parameters import RATE
from solvers.parameters import Control, Settings, parameter
from solvers.problems.binary.base import Formulated
from solvers.text import Text

FADING = Control(
    Text("Fading", "消退"),
    Text(
        "The share of what the rules' weights have learned that a fading takes.",
        "每次消退时，规则权重学到的部分被遗忘的比例。",
    ),
    "ρ",
    main=True,
)
PATIENCE = Control(
    vocabulary.PATIENCE,
    Text(
        "The run rests after so many minima without a better state.",
        "连续这么多个极小点都没有更好的状态时暂停。",
    ),
    log=True,
)
_HOW_FAST = Text("How fast this is learned. At 0 it stays as it is.", "它的学习速度。为 0 时保持不变。")
PENALTY_RATE = Control(Text("Weights' rate", "权重的学习率"), _HOW_FAST, "p", main=True, log=True)
MULTIPLIER_RATE = Control(Text("Multipliers' rate", "乘子的学习率"), _HOW_FAST, "η", log=True)
THRESHOLD_RATE = Control(Text("Thresholds' rate", "阈值的学习率"), _HOW_FAST, "q", log=True)


_WITH_COST_AND_RULES = {
    "penalty": 0.003,
    "penalty_rate": 0.003,
    "multiplier_rate": 0.01,
    "threshold_rate": 0.05,
    "fading": 0.0,
}


class BinaryLearningParameters(RulesParameters):
    rate: float = parameter(1.0, replace(RATE, symbol=""), (0, 5))
    penalty_rate: float = parameter(0.3, PENALTY_RATE, (0, 3))
    multiplier_rate: float = parameter(0.1, MULTIPLIER_RATE, (0, 1))
    threshold_rate: float = parameter(0.4, THRESHOLD_RATE, (0, 5))
    fading: float = parameter(0.1, FADING, (0, 0.5))
    patience: int = parameter(20_000, PATIENCE, (1, 100_000_000))


def defaults_for(problem: Formulated) -> Settings:
    """Patience lasts a second or so. With a cost, slack rules let it steer."""
    neurons, rules = len(problem.formulation), len(problem.formulation.rules)
    if not problem.has_cost:
        return {"patience": max(20_000, min(1_000_000, 400_000_000 // max(rules, 1)))}
    patience = min(100 * 2 ** min(neurons, 20), max(10_000, 40_000_000 // (neurons + 20)))
    return {"patience": patience, **(_WITH_COST_AND_RULES if rules else {})}

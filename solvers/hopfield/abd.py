"""The Hopfield network that learns its weights A, B and D, as Jin Haihe's paper describes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from solvers.arrays import Floats
from solvers.hopfield import abd_rule, continuous, descent
from solvers.hopfield.abd_rule import Learning, Rule, has_left, learn, new_learning
from solvers.hopfield.continuous import ContinuousNetwork, NetworkParameters, NetworkState
from solvers.hopfield.energy import energies
from solvers.hopfield.faults import first_fault
from solvers.parameters import Control, Settings, parameter
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View

LEARNING_RATE = Control(
    Text("Learning rate", "学习率"),
    Text("How far a lift moves A, B and D up the gradient.", "每次抬升让 A、B、D 沿梯度上升多少。"),
    "p, q, r",
    main=True,
    log=True,
)
LEARNING_STEPS = Control(
    Text("Learning steps", "学习次数"),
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


class AbdParameters(NetworkParameters):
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

DESCEND, STUCK, LIFT, ESCAPE = range(4)
STUCK_ON_TOUR = Text(
    "Stuck on a [valid|valid tour] of length {length}. No neuron can lower the [state|energy]. "
    "Next, learning [lift|lifts this valley].",
    "卡在长度为 {length} 的[valid|有效回路]上，没有神经元能再降低[state|能量]。"
    "接下来，学习会[lift|抬高这个谷]。",
)
STILL_STUCK = Text(
    "Still on the same [valid|tour] of length {length}: the [lift|lift] raised other valleys too. "
    "Raise the learning rate to see it move.",
    "仍是长度为 {length} 的同一条[valid|回路]：[lift|抬升]也抬高了其他的谷。调高学习率可以看到它移动。",
)
LIFTED = Text(
    "Learning raises the weights to [row|A = {row}], [column|B = {column}] and [distance|D = {distance}]. "
    "That [lift|lifts the energy e] here by {rise}.",
    "学习把权重提高到 [row|A = {row}]、[column|B = {column}]、[distance|D = {distance}]，"
    "使此处的[lift|能量 e 抬高]了 {rise}。",
)
SETTLING = Text(
    "The network settles under the [lift|lifted weights]. So far the same neurons fire.",
    "网络在[lift|抬升后的权重]下重新稳定。目前激活的仍是原来的神经元。",
)
LEFT = Text(
    "The state has [lift|left its valley]: other neurons fire now.",
    "状态已[lift|离开原来的谷]：激活的神经元变了。",
)
LIFT_AGAIN = Text(
    "After lift {count} the same neurons fire, so learning [lift|lifts again].",
    "第 {count} 次抬升后激活的神经元没有变，于是[lift|再次抬升]。",
)
RESTORED = Text(
    "The state is out, so the [fade|original weights are restored] and the network settles again.",
    "状态已经逃离，于是[fade|恢复原始权重]，让网络重新稳定。",
)
ESCAPES = Text("Escapes", "逃离次数")


@dataclass(kw_only=True)
class AbdState(NetworkState):
    learning: Learning


class HopfieldAbd(ContinuousNetwork[AbdParameters, AbdState]):
    title = Text("Hopfield network, learning as published", "Hopfield 网络（论文中的学习）")
    parameters_model = AbdParameters
    presets: ClassVar[Mapping[Text, Settings]] = {
        Text("The paper's, for 10 cities", "论文设置：10 个城市"): PAPER_10,
        Text("The paper's, for 20 cities", "论文设置：20 个城市"): PAPER_20,
    }
    phases = (
        continuous.DESCEND_PHASE,
        continuous.STUCK_PHASE,
        (Text("Lift", "抬升"), Role.LIFT),
        (Text("Escape", "逃离"), Role.STATE),
    )
    series = (Series(continuous.FREE_ENERGY_LABEL, Role.HEAT, own_scale=True), *continuous.LATER_SERIES)
    charts = (
        Chart(
            continuous.ENERGY,
            Text("Does learning lift the valley?", "学习抬高了谷底吗？"),
            (descent.COST, descent.FREE_ENERGY, descent.ORIGINAL_COST, descent.VALID),
            {
                Role.STATE: Text("e while settling", "稳定过程中的 e"),
                Role.LIFT: Text("lift by learning", "学习带来的抬升"),
                Role.FADE: Text("weights restored", "恢复权重"),
            },
        ),
        continuous.TERMS_CHART,
        Chart(
            Text("Weights", "权重"),
            Text("What has it learned?", "它学到了什么？"),
            (descent.ROW_WEIGHT, descent.COLUMN_WEIGHT, descent.DISTANCE_WEIGHT),
        ),
        Chart(
            Text("Length", "长度"),
            Text("Are the tours getting shorter?", "回路在变短吗？"),
            (descent.BEST_LENGTH, descent.LENGTH),
        ),
    )

    def start(self, rng: np.random.Generator, trace: Trace) -> AbdState:
        cities = len(self.problem)
        state = AbdState(
            rng=rng, best=np.arange(cities), descent=self.random_descent(rng), learning=new_learning(cities)
        )
        descent.record_levels(state.descent, self.setup, state.clock, trace, Role.STATE.value)
        return state

    def advance(self, state: AbdState, trace: Trace) -> None:
        p = self.parameters
        repeats = p.max_lifts if p.until_escape else 1
        rule = Rule(p.learning_rate, p.learning_steps, repeats, p.restore_weights)
        learn(state.descent, state.learning, self.setup, rule, state.best, state.clock, trace)

    def disturb(self, state: AbdState, trace: Trace) -> None:
        super().disturb(state, trace)
        progress = state.learning.progress
        mid_lift = progress["stage"] not in (abd_rule.DESCENDING, abd_rule.STUCK, abd_rule.RESTORED)
        progress["stage"] = abd_rule.ESCAPING if mid_lift else abd_rule.DESCENDING

    def neurons(self, state: AbdState) -> Floats:
        return state.descent.network.y

    def energy_at(self, state: AbdState, neurons: Floats) -> float:
        """e, since that is what a lift raises."""
        return energies(state.descent.weights, self.setup.distances, neurons)[0]

    def observe(self, state: AbdState, focus: Focus | None) -> View:
        progress = state.learning.progress
        facts = ((LEARNING_STEPS.label, int(progress["learning_steps"])), (ESCAPES, int(progress["escapes"])))
        return replace(self.view(state, focus, *self._story(state)), facts=facts)

    def _story(self, state: AbdState) -> tuple[Message, int]:
        progress, weights = state.learning.progress, state.descent.weights
        match progress["stage"]:
            case abd_rule.STUCK:
                return self._stuck(state), STUCK
            case abd_rule.SAME_VALLEY:
                return LIFT_AGAIN(count=progress["repeats"]), STUCK
            case abd_rule.LIFTED:
                learned = {name: weights[name] for name in ("row", "column", "distance")}
                return LIFTED(**learned, rise=progress["rise"]), LIFT
            case abd_rule.ESCAPING | abd_rule.OUT:
                return (
                    LEFT if has_left(state.descent.network.y, state.learning.valley) else SETTLING
                )(), ESCAPE
            case abd_rule.RESTORED:
                return RESTORED(), ESCAPE
        return self.descending(state), DESCEND

    def _stuck(self, state: AbdState) -> Message:
        if fault := first_fault(state.descent.network.y, self.problem.labels):
            return continuous.STUCK_ON_FAULT(fault=fault.sentence)
        wording = STILL_STUCK if state.learning.progress["unmoved"] else STUCK_ON_TOUR
        return wording(length=self.length_now(state))

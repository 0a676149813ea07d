"""The Hopfield network that learns its weights A, B and D, as Jin Haihe's paper describes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from solvers.arrays import Floats
from solvers.hopfield.abd import dynamics as abd_rule
from solvers.hopfield.abd.dynamics import Learning, Rule, has_left, learn, new_learning
from solvers.hopfield.abd.parameters import LEARNING_STEPS, PAPER_10, PAPER_20, AbdParameters
from solvers.hopfield.display.faults import first_fault
from solvers.hopfield.engines.sigmoid.energy import energies
from solvers.hopfield.plain import continuous
from solvers.hopfield.plain import dynamics as descent
from solvers.hopfield.plain.continuous import ContinuousNetwork, NetworkState
from solvers.parameters import Settings
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View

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

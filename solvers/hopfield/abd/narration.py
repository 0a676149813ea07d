"""What the network says and charts as it learns A, B and D."""

from solvers import vocabulary
from solvers.clock import Clock
from solvers.hopfield.abd import dynamics
from solvers.hopfield.abd.dynamics import Learning, has_left
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import Decoding
from solvers.hopfield.plain import sampling
from solvers.hopfield.plain.dynamics import Descent
from solvers.hopfield.plain.narration import TERMS_CHART, descending
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text

DESCEND, STUCK, LIFT, ESCAPE = range(4)
PHASES = (labels.DESCEND, labels.STUCK, labels.LIFT, labels.ESCAPE)
CHARTS = (
    Chart(
        vocabulary.ENERGY,
        Text("Does learning lift the valley?", "学习抬高了谷底吗？"),
        (sampling.COST, sampling.FREE_ENERGY, sampling.ORIGINAL_COST, sampling.VALID),
        {
            Role.STATE: Text("e while settling", "稳定过程中的 e"),
            Role.LIFT: Text("lift by learning", "学习带来的抬升"),
            Role.FADE: Text("weights restored", "恢复权重"),
        },
        extra=(sampling.ORIGINAL_COST,),
    ),
    TERMS_CHART,
    labels.weights_chart(sampling.ROW_WEIGHT, sampling.COLUMN_WEIGHT, sampling.DISTANCE_WEIGHT),
    labels.length_chart(sampling.BEST_LENGTH, sampling.LENGTH),
)

ENERGY_F = Text("[heat|energy F]", "[heat|能量 F ]")  # the chart leads with e, which updates can raise
STUCK_ON_TOUR = Text(
    "Stuck on a [valid|valid tour] of length {length}. No neuron can lower the [heat|energy F]. "
    "Next, learning [lift|lifts this valley].",
    "卡在长度为 {length} 的[valid|有效回路]上，没有神经元能再降低[heat|能量 F]。"
    "接下来，学习会[lift|抬高这个谷]。",
)
STILL_STUCK = Text(
    "Still on the same [valid|tour] of length {length}: the [lift|lift] raised other valleys too.",
    "仍是长度为 {length} 的同一条[valid|回路]：[lift|抬升]也抬高了其他的谷。",
).advising(
    Advice(
        Text("Raise the learning rate to see it move.", "调高学习率可以看到它移动。"),
        "parameter:learning_rate",
    )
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
RESTORED = Text(
    "The state is out, so the [fade|original weights are restored] and the network settles again.",
    "状态已经逃离，于是[fade|恢复原始权重]，让网络重新稳定。",
)
ESCAPES = Text("Escapes", "逃离次数")


def situation(descent: Descent, learning: Learning, decoded: Decoding, clock: Clock) -> tuple[Message, int]:
    progress = learning.progress
    match progress.stage:
        case dynamics.STUCK:
            return decoded.verdict(STILL_STUCK if progress.unmoved else STUCK_ON_TOUR), STUCK
        case dynamics.SAME_VALLEY:
            return labels.LIFT_AGAIN(count=progress.repeats), STUCK
        case dynamics.LIFTED:
            row, column, distance = descent.weights.row, descent.weights.column, descent.weights.distance
            return LIFTED(row=row, column=column, distance=distance, rise=progress.rise), LIFT
        case dynamics.ESCAPING | dynamics.OUT:
            return (LEFT if has_left(descent.network.y, learning.valley) else SETTLING)(), ESCAPE
        case dynamics.RESTORED:
            return RESTORED(), ESCAPE
    return descending(descent, decoded, clock, ENERGY_F), DESCEND

"""What the learning network says and charts."""

import math

from solvers import vocabulary
from solvers.clock import RUNNING, Clock
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import EDITED, Decoding
from solvers.hopfield.learning import cycle, sampling
from solvers.hopfield.learning.cycle import Learner, LearningSetup
from solvers.hopfield.learning.dynamics import EDGE
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text

DESCEND, STUCK, LEARN, ESCAPE = range(4)
PHASES = (labels.DESCEND, labels.STUCK, labels.LEARN, labels.ESCAPE)
CHARTS = (
    Chart(
        vocabulary.ENERGY,
        vocabulary.IS_THE_ENERGY_FALLING,
        (sampling.ENERGY, sampling.ORIGINAL_ENERGY, sampling.LENGTH, sampling.BEST_LENGTH),
        {Role.STATE: labels.DESCENT, Role.LIFT: labels.A_LIFT, Role.FADE: labels.FADING},
        extra=(sampling.ORIGINAL_ENERGY,),
    ),
    labels.terms_chart(
        sampling.DISTANCE_TERM, sampling.ROW_TERM, sampling.THRESHOLD_TERM, sampling.ENTROPY_TERM
    ),
    labels.weights_chart(
        sampling.TOTAL_LIFT, sampling.TEMPERATURE, sampling.ROW_WEIGHT, sampling.THRESHOLD_SPREAD
    ),
    labels.length_chart(sampling.BEST_LENGTH, sampling.LENGTH),
)

DESCENDING = Text(
    "Stop by stop, the cities compete and the cheapest gains. The [state|energy] never rises in a descent.",
    "各城市逐站竞争，代价最低的占上风。下降时[state|能量]从不上升。",
)
SETTLING = Text(
    "The neurons settle on the [lift|new ground]. So far the same ones fire.",
    "神经元在[lift|新的地形]上重新稳定。目前激活的仍是原来那些。",
)
ESCAPING = Text(
    "The state has [lift|left its valley]. Other neurons fire, and the [state|energy] falls.",
    "状态已[lift|离开原来的谷]。激活的神经元变了，[state|能量]在下降。",
)
FIRST_TOUR = Text(
    "Stuck in a [valid|valid tour] of length {length}. No update can lower the [state|energy].",
    "陷在一条长度为 {length} 的[valid|有效回路]里。任何更新都不能再降低[state|能量]。",
)
SHORTER = Text(
    "It escaped into a [valid|shorter tour], from {best} to {length}. Now it is stuck again.",
    "它逃进了一条[valid|更短的回路]：从 {best} 降到 {length}。现在又陷住了。",
)
NO_TOUR = Text("Stuck, and not in a tour. {decoded}.", "陷住了，而且不是回路。{decoded}。")
NOT_LEARNING = Text(
    "Stuck for good. {decoded}.",
    "永远陷住了。{decoded}。",
).advising(
    Advice(
        Text("Raise the [lift|learning rate] to let it escape.", "调高[lift|学习率]才能让它逃离。"),
        "parameter:rate",
    )
)
OUT_OF_PATIENCE = Text(
    "{count} minima in a row brought no shorter tour. It can go on searching.",
    "连续 {count} 个极小点都没有带来更短的回路。还可以继续搜索。",
)
EDGES_LIFTED = Text(
    "Learning [lift|lifts the energy] of this tour: its [lift|edges] now cost more. No neuron has moved.",
    "学习[lift|抬高了这条回路的能量]：它的各条[lift|边]代价都变大了。神经元都没有动。",
)
ROWS_LIFTED = Text(
    "Learning [lift|lifts the energy] of this state: broken or undecided [row|rows] now cost more.",
    "学习[lift|抬高了这个状态的能量]：未定或被破坏的[row|行]代价变大了。",
)
NOTHING_LEARNED = Text(
    "No coefficient that is free to learn has a slope here.", "可学习的系数在这里的导数都是 0。"
)
FADED = Text(
    "Before it learns from this tour, the network [fade|forgets] part of what it learned earlier.",
    "在从这条回路学习之前，网络先[fade|遗忘]一部分以前学到的东西。",
)
WARM = Text(
    "For comparison, [heat|heat] softens the neurons: T = {temperature}. As it leaves, the energy can rise.",
    "作为对比，[heat|热量]使神经元变软：T = {temperature}。热量散去时，能量可能上升。",
)
RESTARTED = Text(
    "For comparison, the neurons [heat|start at random] again.", "作为对比，神经元[heat|重新随机开始]。"
)


def situation(learner: Learner, setup: LearningSetup, decoded: Decoding, clock: Clock) -> tuple[Message, int]:
    """The sentence, and the phase."""
    progress, changed = learner.progress, learner.changes.entries["kind"][: learner.changes.used[0]]
    match progress.stage:
        case cycle.EDITED:
            return EDITED(decoded=decoded.clause), DESCEND
        case cycle.STUCK:
            return _stuck(learner, setup, decoded, clock), STUCK
        case cycle.SAME_VALLEY:
            return labels.LIFT_AGAIN(count=progress.increments), LEARN
        case cycle.FADED:
            return FADED(), LEARN
        case cycle.LIFTED:
            return (
                EDGES_LIFTED if EDGE in changed else ROWS_LIFTED if len(changed) else NOTHING_LEARNED
            )(), LEARN
        case cycle.RESTARTED:
            return RESTARTED(), ESCAPE
    if progress.heat or progress.cooled:
        return WARM(temperature=learner.learned.temperature[0]), ESCAPE
    if not progress.increments or setup.restarts:
        return DESCENDING(), DESCEND
    return (ESCAPING(), ESCAPE) if cycle.has_left(learner) else (SETTLING(), LEARN)


def _stuck(learner: Learner, setup: LearningSetup, decoded: Decoding, clock: Clock) -> Message:
    progress = learner.progress
    length, best, fruitless = progress.length, progress.previous_best, progress.fruitless
    if clock.status != RUNNING:
        return NOT_LEARNING(decoded=decoded.clause)
    if fruitless and fruitless % setup.patience == 0:
        return OUT_OF_PATIENCE(count=fruitless)
    if math.isinf(length):
        return NO_TOUR(decoded=decoded.clause)
    if math.isinf(best):
        return FIRST_TOUR(length=length)
    return (labels.NO_SHORTER if fruitless else SHORTER)(length=length, best=best)

"""What the learning rule says, and its step in numbers."""

from solvers.arrays import Floats
from solvers.discrete.learning.dynamics import KEPT_THRESHOLD, Rule
from solvers.discrete.learning.sampling import LearningProgress
from solvers.discrete.rules import narration, sampling
from solvers.hopfield.display import labels
from solvers.hopfield.display.learning_step import Lesson
from solvers.hopfield.engines.binary.sparse import SparseNetwork, SparseWiring, fault
from solvers.problems.binary.base import Formulated
from solvers.roles import Role
from solvers.text import Message, Text

DESCEND, STUCK, LEARN, SOLVED = range(4)
PHASES = (labels.DESCEND, labels.STUCK, labels.LEARN, narration.SOLVED_PHASE)

LIFTED = Text(
    "Learning [lift|lifts the energy] by {rise}: each [invalid|broken rule] now weighs more.",
    "学习把[lift|能量抬高]了 {rise}：每条[invalid|被违反的规则]都变重了。",
)
SHIFTED = Text(
    "Each neuron's [pull|threshold] is halved, and then learns against the side that it is on.",
    "每个神经元的[pull|阈值]先减半，再朝着不利于它现状的方向学习。",
)
FADED = Text(
    "The rules [fade|forget] part of their learned weight, so that old lessons do not bind for ever.",
    "各条规则[fade|遗忘]一部分学到的权重，旧的教训因此不会永远起作用。",
)
CLEARED = Text(
    "The [pull|thresholds] are [fade|forgotten], so the neurons settle under the cost alone.",
    "[pull|阈值]被[fade|遗忘]，神经元只在代价的作用下重新稳定。",
)
RESTING = Text(
    "It has long found no better state. That does not show that there is none, and it can search on.",
    "很久没有找到更好的状态了。这并不说明不存在，还可以继续搜索。",
)


def of_learning(net: SparseNetwork, progress: LearningProgress) -> Message | None:
    if progress.event == sampling.LIFTED:
        return LIFTED(rise=net.totals.change)
    if progress.event == sampling.FADED:
        return (CLEARED if progress.rate and not progress.shifts else FADED)()
    return SHIFTED() if progress.event == sampling.SHIFTED else None


def lessons(
    problem: Formulated,
    net: SparseNetwork,
    wiring: SparseWiring,
    rule: Rule,
    progress: LearningProgress,
    noises: Floats,
    notes: Floats,
) -> list[Lesson]:
    """Those of the step just taken, as far as the notes reach. A threshold's "before" is its half."""
    found = []
    if progress.event == sampling.LIFTED:
        for number, penalty, one, multiplier, other in notes[: net.totals.broken].tolist():
            index = int(number)
            name, excess, at_most = problem.rule_name(index), net.excesses[index], wiring.at_most[index]
            numbers = penalty, rule.penalty_rate, one, fault(excess, at_most), net.penalties[index]
            found.append(Lesson("A", name, Role.ROW, *numbers))
            if not at_most:
                numbers = multiplier, rule.multiplier_rate, other, float(excess), net.multipliers[index]
                found.append(Lesson("λ", name, Role.COLUMN, *numbers))
    if progress.event == sampling.SHIFTED:
        for neuron, before in enumerate(notes[: len(net.spins), 1].tolist()):
            size = noises[progress.first_noise + neuron] * wiring.scales[neuron]
            numbers = (
                KEPT_THRESHOLD * before,
                progress.rate,
                size,
                net.spins[neuron] / 2,
                net.thresholds[neuron],
            )
            found.append(Lesson("θ", problem.neuron_name(int(wiring.places[neuron])), Role.PULL, *numbers))
    return found

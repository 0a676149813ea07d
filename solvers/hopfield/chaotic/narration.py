"""What the chaotic network says and charts."""

from collections.abc import Sequence

from solvers import vocabulary
from solvers.hopfield.chaotic import dynamics, sampling
from solvers.hopfield.chaotic.dynamics import Chaos, ChaosSetup
from solvers.hopfield.chaotic.parameters import FEEDBACK
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import EDITED, LOWER_DISTANCE, Decoding
from solvers.hopfield.display.neuron_detail import field_in_numbers
from solvers.hopfield.engines.sigmoid.neurons import inputs, sigmoid
from solvers.hopfield.readout import FIRING
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Message, Text, fixed
from solvers.view import Focus, Line, Plot

TRACED = Text("Traced neuron", "跟踪的神经元")
NEURON = Text("{city} at stop {stop}", "{city} 在第 {stop} 站")
PHASES = (
    (Text("Chaos", "混沌"), Role.HEAT),
    (Text("Settle", "收敛"), Role.STATE),
    (Text("Still", "静止"), Role.VALID),
)
CHARTS = (
    Chart(
        vocabulary.ENERGY,
        Text("When does the energy calm down?", "能量何时平静下来？"),
        (sampling.ENERGY,),
        {Role.HEAT: Text("neurons jump", "神经元跳动"), Role.STATE: Text("neurons drift", "神经元缓慢变化")},
    ),
    labels.terms_chart(sampling.ROW_TERM, sampling.COLUMN_TERM, sampling.DISTANCE_TERM),
    Chart(FEEDBACK.label, Text("How much self-feedback is left?", "自反馈还剩多少？"), (sampling.FEEDBACK,)),
    Chart(
        vocabulary.LENGTH,
        Text("Does every start end on the same tour?", "每次出发都得到同一条回路吗？"),
        (sampling.LENGTH, sampling.BEST_LENGTH),
    ),
)
_BIFURCATION = Text("One neuron", "单个神经元")
_SWEEP, _OUTPUT = Text("sweep", "扫描轮数"), Text("output y", "输出 y")
_FEEDBACK_LEFT = Text("self-feedback z / z₀", "自反馈 z / z₀")

AT_RANDOM = Text(
    "The neurons start at random, with a strong [heat|self-feedback]. Nothing after this is random.",
    "神经元从随机值开始，并带有很强的[heat|自反馈]。此后不再有任何随机性。",
)
JUMPING = Text(
    "[heat|Self-feedback] pushes each neuron off its own output, so the neurons jump about and the "
    "[state|energy] rises as well as falls.",
    "[heat|自反馈]把每个神经元推离自己的输出，所以神经元来回跳动，[state|能量]有升有降。",
)
DRIFTING = Text(
    "The neurons drift as the [heat|self-feedback] fades. The [state|energy] can still rise. {decoded}.",
    "[heat|自反馈]逐渐消退，神经元只是缓慢变化。[state|能量]仍可能上升。{decoded}。",
)
DRIFTING_ON_TOUR = Text(
    "{decoded}. It counts if it outlasts the [heat|self-feedback].",
    "{decoded}。若[heat|自反馈]消退后它仍在，才算数。",
)
NO_FEEDBACK = Text(
    "The [heat|self-feedback] is 0, so there is no chaos. {decoded}.",
    "[heat|自反馈]为 0，所以没有混沌。{decoded}。",
)
STILL_ON_TOUR = Text(
    "The [heat|chaos] has died out, on a [valid|valid tour] of length {length}. A new start may differ.",
    "[heat|混沌]已经消失，停在长度为 {length} 的[valid|有效回路]上。重新开始可能得到别的回路。",
)
STILL_ON_FAULT = Text(
    "The [heat|chaos] has died out without a tour. {fault}", "[heat|混沌]已经消失，但没有得到回路。{fault}"
)
UNDECIDED = Text("Every neuron is less than half on.", "每个神经元的激活都不到一半。").advising(
    LOWER_DISTANCE
)
NEXT_X = Text(
    "next x = k·x {memory}, α·u {drive}, [heat|feedback {feedback}] = {x}",
    "下一个 x = k·x {memory}，α·u {drive}，[heat|自反馈 {feedback}] = {x}",
)
NEXT_Y = Text("next y = σ({x} / {steepness}) = {y}", "下一个 y = σ({x} / {steepness}) = {y}")


def sentence(chaos: Chaos, decoded: Decoding) -> Message:
    progress = chaos.progress
    if progress.by_hand:
        return EDITED(decoded=decoded.clause)
    if not progress.feedback and progress.phase != dynamics.STILL:
        return NO_FEEDBACK(decoded=decoded.clause)
    if progress.phase == dynamics.CHAOS:
        return JUMPING() if progress.sweeps or progress.position else AT_RANDOM()
    if progress.phase == dynamics.SETTLE:
        return (DRIFTING if decoded.fault else DRIFTING_ON_TOUR)(decoded=decoded.clause)
    if chaos.network.y.max() < FIRING:
        return STILL_ON_FAULT(fault=UNDECIDED)
    return decoded.verdict(STILL_ON_TOUR, STILL_ON_FAULT)


def bifurcation(probe: sampling.Probe) -> Plot:
    sweeps, outputs, feedback = probe.history[: probe.traced.entries].T.copy()
    lines = [
        Line(_OUTPUT, sweeps, outputs, Role.STATE, "dots"),
        Line(_FEEDBACK_LEFT, sweeps, feedback / (feedback.max(initial=0) or 1), Role.HEAT),
    ]
    return Plot(_BIFURCATION, _SWEEP, _OUTPUT, lines)


def update_in_numbers(chaos: Chaos, setup: ChaosSetup, neuron: Focus, names: Sequence[str]) -> list[Message]:
    terms = inputs(chaos.network, setup.weights, setup.distances, *neuron)
    x_terms = dynamics.x_terms(chaos, setup, *neuron)
    memory, drive, feedback, x = (fixed(each, 4, plus=True) for each in (*x_terms, sum(x_terms)))
    return [
        *field_in_numbers(neuron, chaos.network.y[neuron], terms, names, decimals=3),
        NEXT_X(memory=memory, drive=drive, feedback=feedback, x=x),
        NEXT_Y(x=x, steepness=dynamics.STEEPNESS, y=fixed(sigmoid(sum(x_terms) / dynamics.STEEPNESS))),
    ]

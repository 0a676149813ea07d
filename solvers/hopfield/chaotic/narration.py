"""What the chaotic network says and charts."""

from collections.abc import Sequence

from solvers.hopfield.chaotic import dynamics
from solvers.hopfield.chaotic.dynamics import Chaos, Setup
from solvers.hopfield.display.faults import first_fault
from solvers.hopfield.display.neuron_detail import HEADING, INPUT
from solvers.hopfield.readout import tour_of
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Message, Text, fixed
from solvers.view import Focus, Line, Plot

FEEDBACK, TRACED = Text("Self-feedback", "自反馈"), Text("Traced neuron", "跟踪的神经元")
NEURON = Text("{city} at stop {stop}", "{city} 在第 {stop} 站")
PHASES = (
    (Text("Chaos", "混沌"), Role.HEAT),
    (Text("Settle", "收敛"), Role.STATE),
    (Text("Still", "静止"), Role.VALID),
)
SERIES = (
    Series(Text("energy e", "能量 e")),
    Series(Text("each city once", "每城一次"), Role.ROW),
    Series(Text("one city a stop", "每站一城"), Role.COLUMN),
    Series(Text("distance", "距离"), Role.DISTANCE),
    Series(Text("self-feedback z", "自反馈 z"), Role.HEAT),
    Series(Text("tour after the chaos", "混沌之后的回路"), Role.STATE, "dots"),
    Series(Text("best so far", "目前最短"), Role.VALID, "stairs"),
)
CHARTS = (
    Chart(
        Text("Energy", "能量"),
        Text("When does the energy calm down?", "能量何时平静下来？"),
        (dynamics.ENERGY,),
        {Role.HEAT: Text("neurons jump", "神经元跳动"), Role.STATE: Text("neurons drift", "神经元缓慢变化")},
    ),
    Chart(
        Text("Terms", "各项"),
        Text("What is the energy made of?", "能量由哪几项组成？"),
        (dynamics.ROW_TERM, dynamics.COLUMN_TERM, dynamics.DISTANCE_TERM),
    ),
    Chart(FEEDBACK, Text("How much self-feedback is left?", "自反馈还剩多少？"), (dynamics.FEEDBACK,)),
    Chart(
        Text("Length", "长度"),
        Text("Does every start end on the same tour?", "每次出发都得到同一条回路吗？"),
        (dynamics.LENGTH, dynamics.BEST_LENGTH),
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
    "The neurons drift as the [heat|self-feedback] fades. The [state|energy] can still rise. {fault}.",
    "[heat|自反馈]逐渐消退，神经元只是缓慢变化。[state|能量]仍可能上升。{fault}。",
)
DRIFTING_ON_TOUR = Text(
    "The neurons spell a [valid|valid tour] of length {length}. It counts if it outlasts the "
    "[heat|self-feedback].",
    "神经元给出了长度为 {length} 的[valid|有效回路]。若[heat|自反馈]消退后它仍在，才算数。",
)
STILL_ON_TOUR = Text(
    "The [heat|chaos] has died out, on a [valid|valid tour] of length {length}. A new start may differ.",
    "[heat|混沌]已经消失，停在长度为 {length} 的[valid|有效回路]上。重新开始可能得到别的回路。",
)
STILL_ON_FAULT = Text(
    "The [heat|chaos] has died out without a tour. {fault}", "[heat|混沌]已经消失，但没有得到回路。{fault}"
)
UNDECIDED = Text("Lower the [distance|distance weight].", "请调低[distance|距离权重]。")
NEXT_X = Text(
    "next x = k·x {memory}, α·u {drive}, [heat|feedback {feedback}] = {x}",
    "下一个 x = k·x {memory}，α·u {drive}，[heat|自反馈 {feedback}] = {x}",
)
NEXT_Y = Text("next y = σ({x} / {steepness}) = {y}", "下一个 y = σ({x} / {steepness}) = {y}")


def sentence(chaos: Chaos, problem: Cities) -> Message:
    progress = chaos.progress
    if progress["phase"] == dynamics.CHAOS:
        return JUMPING() if progress["sweeps"] or progress["position"] else AT_RANDOM()
    still, tour = progress["phase"] == dynamics.STILL, tour_of(chaos.y)
    if tour is not None:
        return (STILL_ON_TOUR if still else DRIFTING_ON_TOUR)(length=problem.length(tour))
    fault = first_fault(chaos.y, problem.labels)
    assert fault is not None
    if not still:
        return DRIFTING(fault=fault.what)
    return STILL_ON_FAULT(fault=fault.sentence if chaos.y.max() >= 0.5 else UNDECIDED)


def bifurcation(chaos: Chaos) -> Plot:
    sweeps, outputs, feedback = chaos.history[: chaos.progress["traced"]].T.copy()
    lines = [
        Line(_OUTPUT, sweeps, outputs, Role.STATE, "dots"),
        Line(_FEEDBACK_LEFT, sweeps, feedback / (feedback.max(initial=0) or 1), Role.HEAT),
    ]
    return Plot(_BIFURCATION, _SWEEP, _OUTPUT, lines)


def update_in_numbers(chaos: Chaos, setup: Setup, neuron: Focus, labels: Sequence[str]) -> list[Message]:
    city, stop = neuron
    row, column, distance = dynamics.inputs(chaos, setup, city, stop)
    memory, drive, feedback = dynamics.pushes(chaos, setup, city, stop)
    x = memory + drive + feedback
    return [
        HEADING(city=labels[city], stop=stop + 1, y=f"{chaos.y[neuron]:.2f}"),
        INPUT(
            row=fixed(row, 3, plus=True),
            column=fixed(column, 3, plus=True),
            distance=fixed(distance, 3, plus=True),
            u=fixed(row + column + distance, 3, plus=True),
        ),
        NEXT_X(
            memory=fixed(memory, 4, plus=True),
            drive=fixed(drive, 4, plus=True),
            feedback=fixed(feedback, 4, plus=True),
            x=fixed(x, 4, plus=True),
        ),
        NEXT_Y(x=fixed(x, 4, plus=True), steepness=dynamics.STEEPNESS, y=f"{dynamics.output(x):.2f}"),
    ]

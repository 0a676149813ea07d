"""What a descending network says and charts."""

from collections.abc import Sequence

from solvers import vocabulary
from solvers.clock import STEP, Clock
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import EDITED, Decoding
from solvers.hopfield.display.neuron_detail import field_in_numbers
from solvers.hopfield.engines.sigmoid.neurons import inputs, sigmoid
from solvers.hopfield.plain.dynamics import Descent, DescentSetup
from solvers.hopfield.plain.sampling import COLUMN_TERM, DISTANCE_TERM, FREE_ENERGY, ROW_TERM, VALID
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text, fixed
from solvers.view import Focus

DESCEND, STUCK = range(2)
PHASES = (labels.DESCEND, labels.STUCK)
TERMS_CHART = labels.terms_chart(ROW_TERM, COLUMN_TERM, DISTANCE_TERM)
CHARTS = (
    Chart(
        vocabulary.ENERGY,
        vocabulary.IS_THE_ENERGY_FALLING,
        (FREE_ENERGY, VALID),
        {Role.STATE: labels.DESCENT},
    ),
    TERMS_CHART,
)

THE_ENERGY = Text("[state|energy]", "[state|能量]")
AT_RANDOM = Text(
    "Every neuron starts at random. Each update will move one of them so that the {energy} falls.",
    "每个神经元从随机值开始。每次更新会调整其中一个，使{energy}下降。",
)
FALLING = Text(
    "The neurons compete and the {energy} falls. {decoded}.", "神经元相互竞争，{energy}在下降。{decoded}。"
)
STUCK_ON_TOUR = Text(
    "Stuck on a [valid|valid tour] of length {length}. No neuron can lower the [state|energy], "
    "even if a shorter tour exists.",
    "卡在长度为 {length} 的[valid|有效回路]上。即使有更短的回路，也没有神经元能再降低[state|能量]。",
).advising(Advice(Text("Try another seed.", "可以换个种子再试。"), "seed"))
MOVED = Text("x moved from {old} toward u, to {new}", "x 从 {old} 向 u 移到了 {new}")
WILL_MOVE = Text("x will move from {old} toward u, to {new}", "x 将从 {old} 向 u 移到 {new}")
OUTPUT = Text(
    "y = σ(x / T) = σ({x} / [heat|{temperature}]) = {y}", "y = σ(x / T) = σ({x} / [heat|{temperature}]) = {y}"
)


def last_updated(descent: Descent) -> Focus | None:
    city, stop = int(descent.sweep.progress.city), int(descent.sweep.progress.stop)
    return None if city < 0 else (city, stop)


def descending(descent: Descent, decoded: Decoding, clock: Clock, energy: Text = THE_ENERGY) -> Message:
    """`energy` is what to call F, the one curve that no update raises."""
    if not clock.counts[STEP]:
        return AT_RANDOM(energy=energy)
    if last_updated(descent) is None:
        return EDITED(decoded=decoded.clause)
    return FALLING(energy=energy, decoded=decoded.clause)


def update_in_numbers(
    descent: Descent, setup: DescentSetup, neuron: Focus, names: Sequence[str]
) -> list[Message]:
    """The update just made, for the neuron updated last; for any other, the one that it would make now."""
    network, temperature = descent.network, descent.weights.temperature
    terms, x = inputs(network, descent.weights, setup.distances, *neuron), network.x[neuron]
    if neuron == last_updated(descent):
        wording, old, new = MOVED, descent.sweep.progress.previous_x, x
    else:
        wording, old, new = WILL_MOVE, x, x + setup.time_step * (sum(terms) - x)
    y = sigmoid(new / temperature)
    return [
        *field_in_numbers(neuron, network.y[neuron], terms, names, decimals=2),
        wording(old=fixed(old, plus=True), new=fixed(new, plus=True)),
        OUTPUT(x=fixed(new, plus=True), temperature=f"{temperature:.3g}", y=fixed(y)),
    ]

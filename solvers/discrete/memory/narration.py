"""What the associative memory says and charts."""

from solvers.clock import CYCLING, FINISHED, STEP, Clock
from solvers.discrete.memory import sampling
from solvers.discrete.memory.dynamics import MemorySetup, nearest, unstable_count
from solvers.hopfield.binary import narration as binary
from solvers.hopfield.engines.binary.update import BinaryNetwork
from solvers.hopfield.engines.binary.wiring import BinaryNeurons, field
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text
from solvers.view import Focus

PHASES = ((Text("Recall", "回忆"), Role.STATE), *binary.PHASES[1:])
OVERLAP, STABLE = Text("Overlap", "重合度"), Text("Stable patterns", "稳定的图案")
CHARTS = (
    binary.energy_chart(sampling.ENERGY),
    Chart(OVERLAP, Text("How close is it to a stored pattern?", "离存储的图案有多近？"), (sampling.OVERLAP,)),
)

NOTHING_STORED = Text(
    "Nothing is stored, so every weight is 0 and the tie rule decides each pixel.",
    "还没有存储图案，所有权重都是 0，每个像素都由平局规则决定。",
).advising(Advice(Text("Store a pattern.", "请存储一个图案。"), "cities"))
CUE = Text(
    "Recall starts from the cue, with {flipped} of its {pixels} pixels flipped by [heat|noise].",
    "回忆从线索开始，其 {pixels} 个像素中有 {flipped} 个被[heat|噪声]翻转。",
)
_PATTERN = Text("[valid|pattern {pattern}]", "[valid|图案 {pattern}] ")
_INVERSE = Text("the [invalid|inverse of pattern {pattern}]", "[invalid|图案 {pattern} 的反色]")
RECALLING = Text(
    "Each pixel follows the others' vote. Pixels unlike {nearest}: {differing}. "
    "Pixels that would still change: {unstable}.",
    "每个像素服从其他像素的表决。与{nearest}不同的像素：{differing} 个。还会改变的像素：{unstable} 个。",
)
RECALLED = Text(
    "It has [valid|recalled pattern {pattern}] exactly.", "它[valid|准确地想起了图案 {pattern}]。"
)
_LOWER_NOISE = Advice(Text("Lower the noise.", "请调低噪声。"), "parameter:noise")
WRONG_PATTERN = Text(
    "It recalled the [invalid|wrong pattern]: {pattern}, though the cue is most like {meant}.",
    "它[invalid|想错了]：得到图案 {pattern}，而线索最像图案 {meant}。",
).advising(_LOWER_NOISE)
INVERTED = Text(
    "It settled on [invalid|pattern {pattern} inverted]: the weights store each inverse too.",
    "它停在了[invalid|图案 {pattern} 的反色]上：权重同时存下了每个图案的反色。",
).advising(_LOWER_NOISE)
SPURIOUS = Text(
    "It settled in a [invalid|spurious state], never stored. Pixels unlike {nearest}: {differing}.",
    "它停在了从未存储过的[invalid|伪状态]，与{nearest}相差 {differing} 个像素。",
)
OVERLOADED = Text(
    "{event} [invalid|Overloaded]: {stored} patterns where about {capacity} fit; {stable} still stable.",
    "{event}[invalid|过载]：容量约为 {capacity} 个，却存了 {stored} 个，仍稳定的有 {stable} 个。",
).advising(Advice(Text("Store fewer.", "请少存一些。"), "cities"))
INTERFERING = Text(
    "{event} The patterns [invalid|interfere]: {stable} of {stored} stable. "
    "Two agree on {shared}% of their pixels, counting blank ones; Hebb's rule works best at 50%.",
    "{event}图案[invalid|互相干扰]：{stored} 个中有 {stable} 个稳定。"
    "算上空白，其中两个有 {shared}% 的像素相同；Hebb 规则在 50% 时效果最好。",
).advising(Advice(Text("Choose the projection rule.", "请改用投影规则。"), "parameter:storage"))
TIED = Text(
    "{event} Only {stable} of {stored} are stable: where patterns differ in one pixel alone, its field is 0.",
    "{event}{stored} 个中只有 {stable} 个稳定：若图案只差一个像素，该像素的局部场为 0。",
).advising(Advice(Text("Set the tie rule to “keep”.", "请把平局规则设为“保持”。"), "parameter:ties"))

PIXEL = Text(
    "[focus|The pixel in row {row}, column {column}] is {y}.",
    "[focus|第 {row} 行第 {column} 列的像素]为 {y}。",
)
FIELD = Text("z = Σw·y − θ = {total} − ({threshold}) = {z}")


def detail(setup: MemorySetup, neurons: BinaryNeurons, pixel: Focus, side: int, ties: str) -> list[Message]:
    neuron = pixel[0] * side + pixel[1]
    z, threshold = field(setup.wiring, neurons, neuron), setup.wiring.thresholds[neuron]
    return [
        PIXEL(row=pixel[0] + 1, column=pixel[1] + 1, y=neurons.y[neuron]),
        FIELD(total=z + threshold, threshold=threshold, z=z),
        binary.decision(z, ties)(),
    ]


def sentence(setup: MemorySetup, network: BinaryNetwork, clock: Clock) -> Message:
    if not len(setup.spins):
        return NOTHING_STORED()
    if clock.status == CYCLING:
        return binary.TWO_STATE_CYCLE()
    pattern, overlap = nearest(setup.spins, network.neurons.y)
    differing = round((1 - abs(overlap)) * len(setup.cue) / 2)
    if clock.status == FINISHED:
        return _with_load(setup, _outcome(setup, pattern, overlap, differing))
    if not clock.counts[STEP] and not network.progress.by_hand:
        return _with_load(setup, CUE(flipped=setup.noisy_pixels, pixels=len(setup.cue)))
    unstable = unstable_count(setup.wiring, network.neurons, setup.rule.ties)
    return RECALLING(nearest=_named(pattern, overlap), differing=differing, unstable=unstable)


def _outcome(setup: MemorySetup, pattern: int, overlap: float, differing: int) -> Message:
    if differing:
        return SPURIOUS(nearest=_named(pattern, overlap), differing=differing)
    if overlap < 0:
        return INVERTED(pattern=pattern + 1)
    likeness = setup.spins @ (2 * setup.cue - 1)
    if likeness[pattern] == likeness.max():
        return RECALLED(pattern=pattern + 1)
    return WRONG_PATTERN(pattern=pattern + 1, meant=likeness.argmax() + 1)


def _with_load(setup: MemorySetup, event: Message) -> Message:
    stored, capacity = len(setup.spins), setup.capacity
    if stored > capacity:
        return OVERLOADED(event=event, stored=stored, capacity=capacity, stable=setup.stable)
    if setup.stable == stored:
        return event
    if setup.storage == "projection":
        return TIED(event=event, stored=stored, stable=setup.stable)
    return INTERFERING(
        event=event, stored=stored, stable=setup.stable, shared=round(100 * setup.shared_pixels)
    )


def _named(pattern: int, overlap: float) -> Message:
    return (_PATTERN if overlap >= 0 else _INVERSE)(pattern=pattern + 1)

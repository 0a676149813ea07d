"""What the associative memory says."""

from solvers.parameters import Control
from solvers.text import Message, Text

NOISE = Control(
    Text("Noise", "噪声"),
    Text(
        "The share of the cue's pixels that are flipped before recall.",
        "回忆开始前，线索中被翻转的像素比例。",
    ),
    main=True,
    restarts=True,
)
OVERLAP = Text("Overlap", "重合度")
OVERLAP_LABEL = Text("overlap with the nearest pattern", "与最近图案的重合度")
HOW_CLOSE = Text("How close is it to a stored pattern?", "离存储的图案有多近？")
STABLE = Text("Stable patterns", "稳定的图案")
SOME_OF = Text("{some} / {all}", "{some} / {all}")

NOTHING_STORED = Text(
    "Nothing is stored, so every weight is 0 and the tie rule decides each pixel. Store a pattern.",
    "还没有存储图案，所有权重都是 0，每个像素都由平局规则决定。请存储一个图案。",
)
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
WRONG_PATTERN = Text(
    "It recalled the [invalid|wrong pattern]: {pattern}, though the cue is most like {meant}. "
    "Lower the noise.",
    "它[invalid|想错了]：得到图案 {pattern}，而线索最像图案 {meant}。请调低噪声。",
)
INVERTED = Text(
    "It settled on [invalid|pattern {pattern} inverted]: Hebb's rule stores each inverse too. "
    "Lower the noise.",
    "它停在了[invalid|图案 {pattern} 的反色]上：Hebb 规则同时存下了每个图案的反色。请调低噪声。",
)
SPURIOUS = Text(
    "It settled in a [invalid|spurious state], never stored. Pixels unlike {nearest}: {differing}.",
    "它停在了从未存储过的[invalid|伪状态]，与{nearest}相差 {differing} 个像素。",
)
OVERLOADED = Text(
    "{event} [invalid|Overloaded]: {stored} patterns where about {capacity} fit; {stable} still stable. "
    "Store fewer.",
    "{event}[invalid|过载]：容量约为 {capacity} 个，却存了 {stored} 个，仍稳定的有 {stable} 个。请少存一些。",
)
TOO_ALIKE = Text(
    "{event} The patterns [invalid|interfere]: {stable} of {stored} stable. Make them less alike.",
    "{event}图案[invalid|互相干扰]：{stored} 个中有 {stable} 个稳定。请让它们差别更大。",
)

PIXEL = Text(
    "[focus|The pixel in row {row}, column {column}] is {y}.",
    "[focus|第 {row} 行第 {column} 列的像素]为 {y}。",
)
FIELD = Text("z = Σw·y − θ = {total} − ({threshold}) = {z}", "z = Σw·y − θ = {total} − ({threshold}) = {z}")


def named(pattern: int, overlap: float) -> Message:
    return (_PATTERN if overlap >= 0 else _INVERSE)(pattern=pattern + 1)

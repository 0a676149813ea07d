"""The phases, sentences, curves and charts that both rings use."""

from solvers import vocabulary
from solvers.elastic.patch import Patch
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Advice, Message, Text

OPEN, BEND, CATCH, READ, WARM = range(5)
PHASES = (
    (Text("Open", "张开"), Role.STATE),
    (Text("Bend", "弯曲"), Role.HEAT),
    (Text("Catch", "贴近城市"), Role.PULL),
    (Text("Read off", "读出回路"), Role.VALID),
    (Text("Warm", "加热"), Role.HEAT),
)

WARM_ON = Advice(Text("Play on to [heat|warm it again].", "继续播放可[heat|再次加热]。"), "play")
ARRIVED = Text(
    "The [state|ring] has reached the cities. Their order along it is a [valid|tour] of length {length}.",
    "[state|环]已贴合各城市。城市沿环的顺序就是一条长度为 {length} 的[valid|回路]。",
).advising(WARM_ON)
ARRIVED_LONGER = Text(
    "The [state|ring] has reached the cities, in an order of length {length}. "
    "The [valid|tour] read from it earlier was shorter, and is kept.",
    "[state|环]已贴合各城市，其顺序的长度为 {length}。此前从环上读出的[valid|回路]更短，因此保留了它。",
).advising(WARM_ON)
WARMING = Text(
    "The [state|ring] is [heat|warm again] at the [heat|{count} circled cities], and held still elsewhere. "
    "A new order there is kept only if the tour is shorter.",
    "[state|环]在[heat|圈出的 {count} 个城市]处[heat|重新加热]，其余部分固定不动。"
    "只有回路变短，才保留那里的新顺序。",
)
WARMING_ALL = Text(
    "The whole [state|ring] is [heat|warm again]. A new order is kept only if the tour is shorter.",
    "整个[state|环]被[heat|重新加热]。只有回路变短，才保留新的顺序。",
)
KEPT = Text(
    "This [heat|warming] gave a shorter tour, so it is [valid|kept]. The [valid|best tour] measures {best}, "
    "and the ring goes on from it.",
    "这次[heat|加热]得到了更短的回路，因此[valid|保留]。[valid|最短回路]长 {best}，环从它继续。",
)
UNDONE = Text(
    "This [heat|warming] gave no shorter tour, so it is [invalid|undone]: the ring will go back to the "
    "[valid|best tour], at {best}.",
    "这次[heat|加热]没有得到更短的回路，因此[invalid|撤销]：环将回到长 {best} 的[valid|最短回路]。",
)
ADD_POINTS = Advice(Text("Add ring points.", "请增加环点。"), "parameter:points_per_city")
ONE_SPOT = Text(
    "All the cities are on one spot, so the [state|ring] shrinks onto it and any order is a shortest tour.",
    "所有城市都在同一位置，因此[state|环]缩到这一点上，任何顺序都是最短回路。",
)

RING_POINTS = Text("Ring points", "环点数")
POINTS_PER_CITY = Text("Ring points per city", "每个城市的环点数")

DISTANCE_SERIES = Series(
    Text("Cities' distance from the ring", "城市到环的距离"), Role.PULL, steep_start=False, key="distance"
)
RING_SERIES = Series(
    Text("Ring's length", "环的长度"), Role.DISTANCE, own_scale=True, steep_start=False, key="ring_length"
)
TOUR_SERIES = Series(Text("Tour read from the ring", "从环读出的回路"), Role.VALID, "stairs", key="length")


def distance_chart(*series: int) -> Chart:
    return Chart(
        Text("Distance", "距离"), Text("Is the ring reaching the cities?", "环在靠近城市吗？"), series
    )


def tour_chart(*series: int) -> Chart:
    return Chart(
        vocabulary.TOUR, Text("Is the ring's tour getting shorter?", "环给出的回路在变短吗？"), series
    )


def arrival(length: float, best: float) -> Text:
    """For a ring that has reached the cities, and whose last tour has this length."""
    return ARRIVED_LONGER if length > 1.0001 * best else ARRIVED


def warming(patch: Patch, best: float) -> tuple[int, Message]:
    """The phase and the sentence of a ring that has been warmed again."""
    if patch.progress.cold:
        return READ, (KEPT if best < patch.progress.before else UNDONE)(best=best)
    if len(patch.anchors):
        return WARM, WARMING(count=len(patch.members) - len(patch.anchors))
    return WARM, WARMING_ALL()

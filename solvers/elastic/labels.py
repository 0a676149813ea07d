"""The phases, sentences, curves and charts that both rings use."""

from solvers import vocabulary
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Advice, Text

OPEN, BEND, CATCH, READ = range(4)
PHASES = (
    (Text("Open", "张开"), Role.STATE),
    (Text("Bend", "弯曲"), Role.HEAT),
    (Text("Catch", "贴近城市"), Role.PULL),
    (Text("Read off", "读出回路"), Role.VALID),
)

ARRIVED = Text(
    "The [state|ring] has reached the cities. Their order along it is a [valid|tour] of length {length}.",
    "[state|环]已贴合各城市。城市沿环的顺序就是一条长度为 {length} 的[valid|回路]。",
)
ARRIVED_LONGER = Text(
    "The [state|ring] has reached the cities, in an order of length {length}. "
    "The [valid|tour] read from it earlier was shorter, and is kept.",
    "[state|环]已贴合各城市，其顺序的长度为 {length}。此前从环上读出的[valid|回路]更短，因此保留了它。",
)
ADD_POINTS = Advice(Text("Add ring points.", "请增加环点。"), "parameter:points_per_city")
ONE_SPOT = Text(
    "All the cities are on one spot, so the [state|ring] shrinks onto it and any order is a shortest tour.",
    "所有城市都在同一位置，因此[state|环]缩到这一点上，任何顺序都是最短回路。",
)

RING_POINTS = Text("Ring points", "环点数")
POINTS_PER_CITY = Text("Ring points per city", "每个城市的环点数")

DISTANCE_SERIES = Series(
    Text("Cities' distance from the ring", "城市到环的距离"), Role.PULL, steep_start=False
)
RING_SERIES = Series(Text("Ring's length", "环的长度"), Role.DISTANCE, own_scale=True, steep_start=False)
TOUR_SERIES = Series(Text("Tour read from the ring", "从环读出的回路"), Role.VALID, "stairs")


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

"""What the Kohonen ring shows: the city presented, the winner, and the neighbours pulled along."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import FINISHED, Clock
from solvers.elastic import kohonen, words
from solvers.elastic.kohonen import NOBODY, Lesson, Pupil, reach, strength
from solvers.elastic.picture import Picture
from solvers.elastic.ring import ring_length
from solvers.roles import Role
from solvers.text import Message, Text
from solvers.view import Layer, Line, Marks, Plot, View

PHASES = (
    words.PHASES[words.OPEN],
    (Text("Bend", "收窄弯曲"), Role.HEAT),
    *words.PHASES[words.CATCH :],
)
_OPEN_ABOVE = 0.04  # σ as a share of the ring
_TOUCHING = 0.1  # of a mean edge

STARTING = Text(
    "A small [state|ring] of neurons starts in the middle. [focus|One city] at a time is shown to it, "
    "and [pull|pulls] the nearest stretch closer.",
    "一个由神经元组成的小[state|环]从中心出发。每次向它展示[focus|一个城市]，该城市把最近的一段[pull|拉近]。",
)
PRESENTED = Text(
    "[focus|City {city}] is presented. The [focus|nearest ring point] wins and moves toward it, "
    "[pull|pulling {count} neighbours] along.",
    "展示[focus|城市 {city}]。[focus|最近的环点]获胜并向它移动，同时[pull|带动 {count} 个邻居]。",
)
WAITING = Text("The [state|ring] waits for the next city.", "[state|环]在等待下一个城市。")
FOLLOWING = Text(
    "A city moved. The [heat|neighbourhood] is wide enough for the [state|ring] to follow it, "
    "and narrows again from there.",
    "有城市移动了。[heat|邻域]保持足够的宽度，让[state|环]跟随它，然后重新收窄。",
)
FELL_SHORT = Text(
    "The ring [invalid|stopped short of some cities], so their order is rough (length {length}). "
    "Narrow more slowly, raise the learning rate, or add ring points.",
    "环[invalid|还没到达部分城市就停下了]，所以它们的顺序很粗略（长度 {length}）。"
    "请放慢收窄、提高学习率或增加环点。",
)
RULE = Text(
    "ΔY = [pull|{rate}·exp(−d²/(2·{radius}²))]·(X − Y), d points from the winner",
    "ΔY = [pull|{rate}·exp(−d²/(2·{radius}²))]·(X − Y)，d 为与获胜点相隔的点数",
)
EPOCH = Text(
    "City {presented} of {count} in this epoch; then [heat|σ] shrinks by {percent}%",
    "本轮的第 {presented}/{count} 个城市；之后 [heat|σ] 缩小 {percent}%",
)
RADIUS, OF_RING = Text("Neighbourhood", "邻域"), Text("{percent}% of the ring", "环的 {percent}%")
PULL_X = Text("Ring points from the winner", "与获胜点相隔的点数")
PULL_Y = Text("Share of the way moved", "移动的比例")
NEIGHBOURS, WINNER = Text("Neighbours", "邻居"), Text("Winner", "获胜点")


def describe(lesson: Lesson, pupil: Pupil, clock: Clock, picture: Picture) -> View:
    gauges = pupil.gauges
    ring, radius = pupil.points[: gauges["size"]], float(gauges["radius"])
    span, length, percent = reach(radius, len(ring)), ring_length(ring), 100 * radius / len(ring)
    offsets = np.arange(-span, span + 1)
    shares = np.array([strength(lesson.rate, radius, offset) for offset in offsets.tolist()])
    layers: list[Layer] = [picture.ring(ring, 0.0)]
    if gauges["city"] != NOBODY and clock.status != FINISHED:
        layers += _pulls(lesson, pupil, picture, offsets, shares)
    phase, sentence = _situation(lesson, pupil, clock, picture)
    count, shrink = len(lesson.cities), f"{100 * lesson.shrink:.2g}"
    return View(
        layers=[*layers, _bell(offsets, shares)],
        sentence=sentence,
        phase=phase,
        detail=[
            RULE(rate=f"{lesson.rate:.2g}", radius=f"{radius:.3g}"),
            EPOCH(presented=gauges["presented"], count=count, percent=shrink),
        ],
        facts=[(RADIUS, OF_RING(percent=f"{percent:.2g}")), (words.RING_POINTS, len(ring))],
        levels={
            kohonen.DISTANCE: float(gauges["distance"]) * lesson.scale,
            kohonen.RING_LENGTH: length * lesson.scale,
            kohonen.RADIUS: percent,
            kohonen.TOUR_LENGTH: float(gauges["tour_length"]),
        },
    )


def _situation(lesson: Lesson, pupil: Pupil, clock: Clock, picture: Picture) -> tuple[int, Message]:
    """The phase and the sentence."""
    gauges, count = pupil.gauges, len(lesson.cities)
    size, radius, city = int(gauges["size"]), float(gauges["radius"]), int(gauges["city"])
    if (lesson.cities == lesson.cities[0]).all():
        return words.READ, words.ONE_SPOT()
    if clock.status == FINISHED:
        beaten = gauges["tour_length"] > 1.0001 * clock.best_length
        touching = gauges["distance"] <= _TOUCHING * ring_length(pupil.points[:size]) / count
        ending = FELL_SHORT if not touching else words.ARRIVED_LONGER if beaten else words.ARRIVED
        return words.READ, ending(length=gauges["tour_length"])
    share = radius / size
    phase = words.OPEN if share > _OPEN_ABOVE else words.BEND if share * count > 0.3 else words.CATCH
    if gauges["following"]:
        return phase, FOLLOWING()
    if city == NOBODY:
        return phase, WAITING() if gauges["presented"] else STARTING()
    return phase, PRESENTED(city=picture.cities.labels[city], count=2 * reach(radius, size))


def _pulls(lesson: Lesson, pupil: Pupil, picture: Picture, offsets: Ints, shares: Floats) -> list[Layer]:
    """Arrows from where the points were to where the last step took them."""
    city, winner = int(pupil.gauges["city"]), offsets == 0
    now = pupil.points[(pupil.gauges["winner"] + offsets) % pupil.gauges["size"]]
    moves = (lesson.cities[city] - now) * (shares / (1 - shares))[:, None]
    return [
        picture.arrows(now - moves, moves, Role.PULL),
        picture.arrows((now - moves)[winner], moves[winner], Role.FOCUS),
        Marks(np.array([city]), Role.FOCUS),
    ]


def _bell(offsets: Ints, shares: Floats) -> Plot:
    places, winner = offsets.astype(float), offsets == 0
    lines = [
        Line(NEIGHBOURS, places, shares, Role.PULL, "dots"),
        Line(WINNER, places[winner], shares[winner], Role.FOCUS, "ball"),
    ]
    return Plot(RADIUS, PULL_X, PULL_Y, lines)

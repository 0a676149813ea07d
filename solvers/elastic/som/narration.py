"""What the Kohonen ring says and shows: the city presented, the winner, and the neighbours pulled along."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import Clock
from solvers.elastic import labels
from solvers.elastic.patch import for_whole_map
from solvers.elastic.picture import RingPicture
from solvers.elastic.ring import ring_length
from solvers.elastic.som.dynamics import NO_CITY, Som, SomSetup, moving, strength
from solvers.elastic.som.sampling import DISTANCE, RADIUS, RING_LENGTH, TOUR_LENGTH, radius_percent
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text
from solvers.view import Layer, Line, Marks, Plot, View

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
    "The ring [invalid|stopped short of some cities], so their order is rough (length {length}).",
    "环[invalid|还没到达部分城市就停下了]，所以它们的顺序很粗略（长度 {length}）。",
).advising(
    Advice(Text("Narrow more slowly.", "请放慢收窄。"), "parameter:shrink"),
    Advice(Text("Raise the learning rate.", "请提高学习率。"), "parameter:rate"),
    labels.ADD_POINTS,
)
RULE = Text(
    "ΔY = [pull|{rate}·exp(−d²/(2·{radius}²))]·(X − Y), d points from the winner",
    "ΔY = [pull|{rate}·exp(−d²/(2·{radius}²))]·(X − Y)，d 为与获胜点相隔的点数",
)
EPOCH = Text(
    "City {presented} of {count} in this epoch; then [heat|σ] shrinks by {percent}%",
    "本轮的第 {presented}/{count} 个城市；之后 [heat|σ] 缩小 {percent}%",
)
NEIGHBOURHOOD, OF_RING = Text("Neighbourhood", "邻域"), Text("{percent}% of the ring", "环的 {percent}%")
PULL_X = Text("Ring points from the winner", "与获胜点相隔的点数")
PULL_Y = Text("Share of the way moved", "移动的比例")
NEIGHBOURS, WINNER = Text("Neighbours", "邻居"), Text("Winner", "获胜点")


CHARTS = (
    labels.distance_chart(DISTANCE, RING_LENGTH),
    Chart(NEIGHBOURHOOD, Text("How much of the ring moves together?", "多长的一段环一起移动？"), (RADIUS,)),
    labels.tour_chart(TOUR_LENGTH),
)


def describe(setup: SomSetup, som: Som, clock: Clock, picture: RingPicture) -> View:
    progress = som.progress
    ring, radius = som.points[: progress.size], float(progress.radius)
    distance, length = for_whole_map(som.patch, progress.distance, ring)
    (first, last), percent = moving(som), radius_percent(som)
    offsets = np.arange(first, last + 1)
    shares = np.array([strength(setup.rate, radius, offset) for offset in offsets.tolist()])
    layers = picture.patched_ring(som.patch, ring, 0.0)
    if progress.city != NO_CITY and not som.patch.progress.cold:
        layers += _pulls(setup, som, picture, offsets, shares)
    phase, sentence = _situation(setup, som, clock, picture)
    count, shrink = len(setup.cities), f"{100 * setup.shrink:.2g}"
    return View(
        layers=[*layers, _bell(offsets, shares)],
        sentence=sentence,
        phase=phase,
        detail=[
            RULE(rate=f"{setup.rate:.2g}", radius=f"{radius:.3g}"),
            EPOCH(presented=progress.presented, count=count, percent=shrink),
        ],
        facts=[(NEIGHBOURHOOD, OF_RING(percent=f"{percent:.2g}")), (labels.RING_POINTS, len(ring))],
        levels={
            DISTANCE: distance * setup.scale,
            RING_LENGTH: length * setup.scale,
            RADIUS: percent,
            TOUR_LENGTH: float(progress.tour_length),
        },
    )


def _situation(setup: SomSetup, som: Som, clock: Clock, picture: RingPicture) -> tuple[int, Message]:
    """The phase and the sentence."""
    progress, count = som.progress, len(setup.cities)
    size, radius, city = int(progress.size), float(progress.radius), int(progress.city)
    if som.patch.progress.number:
        return labels.warming(som.patch, clock.best_length)
    if (setup.cities == setup.cities[0]).all():
        return labels.READ, labels.ONE_SPOT()
    if som.patch.progress.cold:
        touching = progress.distance <= _TOUCHING * ring_length(som.points[:size]) / count
        ending = labels.arrival(progress.tour_length, clock.best_length) if touching else FELL_SHORT
        return labels.READ, ending(length=progress.tour_length)
    share = radius / size
    phase = labels.OPEN if share > _OPEN_ABOVE else labels.BEND if share * count > 0.3 else labels.CATCH
    if progress.following:
        return phase, FOLLOWING()
    if city == NO_CITY:
        return phase, WAITING() if progress.presented else STARTING()
    return phase, PRESENTED(city=picture.cities.labels[city], count=2 * moving(som)[1])


def _pulls(setup: SomSetup, som: Som, picture: RingPicture, offsets: Ints, shares: Floats) -> list[Layer]:
    """Arrows from where the points were to where the last step took them."""
    city, winner = int(som.progress.city), offsets == 0
    now = som.points[(som.progress.winner + offsets) % som.progress.size]
    moves = (setup.cities[city] - now) * (shares / (1 - shares))[:, None]
    return [
        picture.arrows(now - moves, moves, Role.PULL),
        picture.arrows((now - moves)[winner], moves[winner], Role.FOCUS),
        Marks(som.patch.members[[city]], Role.FOCUS),
    ]


def _bell(offsets: Ints, shares: Floats) -> Plot:
    places, winner = offsets.astype(float), offsets == 0
    lines = [
        Line(NEIGHBOURS, places, shares, Role.PULL, "dots"),
        Line(WINNER, places[winner], shares[winner], Role.FOCUS, "ball"),
    ]
    return Plot(NEIGHBOURHOOD, PULL_X, PULL_Y, lines)

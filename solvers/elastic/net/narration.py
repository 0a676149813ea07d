"""What the elastic net says and shows: the ring, its two forces, a city's reach, and the charts."""

import numpy as np

from solvers import vocabulary
from solvers.arrays import Floats
from solvers.clock import DIVERGED, STEP, Clock
from solvers.elastic import labels
from solvers.elastic.net.annealing import TOUCHING, Net, NetSetup, cooling_now, measure, new_workspace
from solvers.elastic.net.dynamics import Pull, forces
from solvers.elastic.net.sampling import DISTANCE, ENERGY, RING_LENGTH, SERIES, TEMPERATURE, TOUR_LENGTH
from solvers.elastic.patch import for_whole_map
from solvers.elastic.picture import RingPicture
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Advice, Message, Text
from solvers.view import Layer, Line, Plot, View

CHARTS = (
    labels.distance_chart(DISTANCE, RING_LENGTH),
    Chart(
        SERIES[ENERGY].label,
        Text("What do updates and cooling do to the energy?", "更新和降温各使能量如何变化？"),
        (ENERGY,),
        {Role.STATE: Text("Ring updates", "环的更新"), Role.HEAT: Text("Cooling or warming", "降温或加热")},
    ),
    Chart(SERIES[TEMPERATURE].label, vocabulary.HOW_COLD_IS_IT, (TEMPERATURE,)),
    labels.tour_chart(TOUR_LENGTH),
)

STARTING = Text(
    "A small [state|ring] starts in the middle. [pull|Cities pull] on it, "
    "and [distance|tension] keeps it short.",
    "一个小[state|环]从中心出发。[pull|城市拉动它]，[distance|张力]使它保持较短。",
)
OPENING = Text(
    "It is [heat|hot]: each city [pull|pulls] on much of the [state|ring], so the ring feels only the map's "
    "rough shape.",
    "[heat|温度很高]：每个城市都[pull|拉动][state|环]的一大段，所以环只感受到地图的大致形状。",
)
BENDING = Text(
    "[heat|Cooling] shortens each city's reach. The [state|ring] bends toward groups of cities, where their "
    "[pull|pull] beats its [distance|tension].",
    "[heat|降温]缩小了每个城市的作用范围。在[pull|拉力]胜过[distance|张力]的地方，[state|环]弯向成群的城市。",
)
CATCHING = Text(
    "Each city now [pull|pulls] only its nearest stretch of the [state|ring] toward itself.",
    "现在每个城市只把[state|环]上离它最近的一段[pull|拉向]自己。",
)
FOLLOWING = Text(
    "A city moved. The [state|ring] is [heat|warm] enough to follow it, and cools again from there.",
    "有城市移动了。[state|环]保持足够的[heat|温度]来跟随它，然后重新降温。",
)
_LOWER_TENSION = Advice(Text("Lower the tension.", "请调低张力。"), "parameter:tension")
FELL_SHORT = Text(
    "The ring [invalid|froze short of some cities], so their order is rough (length {length}).",
    "环[invalid|还没到达部分城市就冻结了]，所以它们的顺序很粗略（长度 {length}）。",
).advising(Advice(Text("Cool more slowly.", "请放慢降温。"), "parameter:cooling"), labels.ADD_POINTS)
COLLAPSED = Text(
    "The ring has [invalid|collapsed] to a point: the pulls cancel and [distance|tension] wins.",
    "环[invalid|缩成了一个点]：各方拉力相互抵消，[distance|张力]占了上风。",
).advising(
    Advice(Text("Play on while it [heat|cools].", "请继续播放，等待[heat|降温]。"), "play"), _LOWER_TENSION
)
HAS_DIVERGED = Text(
    "The ring [invalid|diverged]: each step overshot more than the last.",
    "环[invalid|发散了]：每一步都比上一步冲得更远。",
).advising(
    Advice(Text("Lower the step size before the next run.", "再次运行前请调低步长。"), "parameter:step_size"),
    Advice(Text("Choose the fast method to avoid this.", "改用快速方法可以避免发散。"), "parameter:method"),
)
TOO_MANY_FOR_FIXED_RING = Text(
    "A ring that does not grow takes at most {limit} cities, and there are {count}. "
    "Use method=fast with grow=true.",
    "不生长的环最多处理 {limit} 个城市，而现在有 {count} 个。请使用 method=fast 和 grow=true。",
)

ENERGY_SUM = Text(
    "E = [pull|reaching the cities {attraction}] + [distance|tension {tension}] = {energy}",
    "E = [pull|城市项 {attraction}] + [distance|张力项 {tension}] = {energy}",
)
PATCH_ENERGY_SUM = Text(
    "Warm part: E = [pull|reaching the cities {attraction}] + [distance|tension {tension}] = {energy}",
    "加热部分：E = [pull|城市项 {attraction}] + [distance|张力项 {tension}] = {energy}",
)
UPDATE_COUNT = Text(
    "Update {update} of {updates} at [heat|T = {temperature}]; then T falls by {percent}%",
    "在 [heat|T = {temperature}] 下的第 {update}/{updates} 次更新；之后 T 下降 {percent}%",
)
FAST_RULE = Text(
    "Each point moves to where [pull|Σ v·(X − Y)/T] and [distance|tension] cancel",
    "每个点移到 [pull|Σ v·(X − Y)/T] 与[distance|张力]相互抵消之处",
)
TEXTBOOK_RULE = Text("ΔY = {eta}·([pull|Σ v·(X − Y)/T] + [distance|{tension}·(Y₊ − 2Y + Y₋)])")

REACH = Text("A city's reach", "城市的作用范围")
REACH_X = Text("Distance from the city", "到城市的距离")
REACH_Y = Text("Weight of a ring point", "环点的权重")
TYPICAL_CITY = Text("Mean distance to the ring", "到环的平均距离")

_COLLAPSED_BELOW = 0.1  # of the map's width, and of the cities' distance from the ring
_LONGEST_ARROW = 0.08  # of the map's width


def describe(setup: NetSetup, net: Net, clock: Clock, picture: RingPicture, first_temperature: float) -> View:
    workspace = new_workspace(net, setup.cities)
    ring, temperature = net.points[: net.progress.size], float(net.progress.temperature)
    attraction, tension, distance = measure(setup, net, workspace)
    mean_distance, length = for_whole_map(net.patch, distance, ring)
    phase, sentence = _situation(setup, net, clock, distance, length)
    return View(
        layers=[
            *picture.patched_ring(net.patch, ring, temperature),
            *_arrows(picture, net, workspace.pull),
            _reach(first_temperature, temperature, distance, setup.scale),
        ],
        sentence=sentence,
        phase=phase,
        detail=[
            TEXTBOOK_RULE(eta=setup.rate * temperature, tension=setup.tension)
            if setup.textbook
            else FAST_RULE(),
            (PATCH_ENERGY_SUM if len(net.patch.pins) else ENERGY_SUM)(
                attraction=attraction, tension=tension, energy=attraction + tension
            ),
            UPDATE_COUNT(
                update=min(net.progress.updates, setup.updates),
                updates=setup.updates,
                temperature=temperature,
                percent=f"{100 * cooling_now(setup, net):.2g}",
            ),
        ],
        facts=[(SERIES[TEMPERATURE].label, temperature), (labels.RING_POINTS, len(ring))],
        levels={
            DISTANCE: mean_distance * setup.scale,
            RING_LENGTH: length * setup.scale,
            ENERGY: attraction + tension,
            TEMPERATURE: temperature,
            TOUR_LENGTH: float(net.progress.tour_length),
        },
    )


def _situation(
    setup: NetSetup, net: Net, clock: Clock, distance: float, length: float
) -> tuple[int | None, Message]:
    """The phase and the sentence."""
    progress, status = net.progress, clock.status
    edge = length / len(setup.cities)
    if status == DIVERGED:
        return None, HAS_DIVERGED()
    if net.patch.progress.number:
        return labels.warming(net.patch, clock.best_length)
    if (setup.cities == setup.cities[0]).all():
        return labels.READ, labels.ONE_SPOT()
    if length < _COLLAPSED_BELOW * min(1.0, 5 * distance):
        return labels.OPEN, COLLAPSED()
    if net.patch.progress.cold:
        arrived = labels.arrival(progress.tour_length, clock.best_length)
        ending = arrived if distance <= 3 * TOUCHING * edge else FELL_SHORT
        return labels.READ, ending(length=progress.tour_length)
    if clock.counts[STEP] == 0:
        return labels.OPEN, STARTING()
    if progress.temperature > length / 20:
        phase, text = labels.OPEN, OPENING
    elif progress.temperature > edge / 4:
        phase, text = labels.BEND, BENDING
    else:
        phase, text = labels.CATCH, CATCHING
    return phase, (FOLLOWING if progress.following else text)()


def _arrows(picture: RingPicture, net: Net, pull: Pull) -> list[Layer]:
    """Both forces on one scale, so that equal and opposite arrows mean balance."""
    ring, temperature = net.points[: net.progress.size], float(net.progress.temperature)
    pulls, tensions = np.empty((2, *ring.shape))
    forces(ring, net.stiffness, temperature, pull, pulls, tensions)
    pulls[net.patch.pins] = tensions[net.patch.pins] = 0.0
    strongest = np.linalg.norm([pulls, tensions], axis=2).max()
    zoom = min(_LONGEST_ARROW, 2 * temperature) / strongest if strongest else 0.0
    return [
        picture.arrows(ring, zoom * pulls, Role.PULL),
        picture.arrows(ring, zoom * tensions, Role.DISTANCE),
    ]


def _reach(first: float, temperature: float, distance: float, scale: float) -> Plot:
    """The bell exp(−d²/2T²) that weighs ring points, narrowing as the run cools."""

    def bell(width: float, gaps: Floats) -> tuple[Floats, Floats]:
        return scale * gaps, np.exp(-0.5 * (gaps / width) ** 2)

    widths = np.linspace(0, 3.5, 36)
    lines = [
        Line(vocabulary.AT_THE_START, *bell(first, first * widths), Role.BASELINE),
        Line(vocabulary.NOW, *bell(temperature, temperature * widths), Role.HEAT),
        Line(TYPICAL_CITY, *bell(temperature, np.array([distance])), Role.PULL, "ball"),
    ]
    return Plot(REACH, REACH_X, REACH_Y, lines)

"""What iterated search shows: the kick, each move that repairs it, and the verdict."""

import numpy as np

from solvers import vocabulary
from solvers.clock import STEP, Clock
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.search.exchange import Exchange
from solvers.search.iterated import dynamics
from solvers.search.iterated.dynamics import IteratedSearch
from solvers.search.iterated.sampling import BEST, LENGTH
from solvers.solver import Chart
from solvers.text import Advice, Text
from solvers.view import Layer, Marks, Tour, View

PREPARING, KICKING, IMPROVING, JUDGING = range(4)
PHASES = (
    (Text("Prepare", "准备"), Role.BASELINE),
    (Text("Kick", "扰动"), Role.LIFT),
    (Text("Improve", "改进"), Role.STATE),
    (Text("Keep or undo", "保留或撤销"), Role.VALID),
)
CHARTS = (
    Chart(
        vocabulary.LENGTH,
        Text("Do the kicks lead to shorter tours?", "扰动带来更短的回路了吗？"),
        [LENGTH, BEST],
        {
            Role.STATE: Text("improving", "改进"),
            Role.LIFT: Text("kick", "扰动"),
            Role.HEAT: Text("restart", "重新开始"),
        },
    ),
)
_MOST_MARKS = 200
_BUSY = {dynamics.KICKED: KICKING, dynamics.IMPROVED: IMPROVING, dynamics.FOUND_NOTHING: IMPROVING}

BUILDING = Text(
    "Building the greedy tour, shortest edges first. Until it is ready, a [state|rough tour] stands in.",
    "正在从最短的边开始构造贪心回路。完成之前，先用一条[state|粗略的回路]代替。",
)
RANKING = Text(
    "Spanning trees are showing which edges at each city are the most promising. Moves will try only those.",
    "正在用生成树找出每个城市最有希望的几条边，之后的移动只尝试这些边。",
)
RANKED = Text(
    "Each city now knows its promising edges, and in turn looks for a move that shortens the [state|tour].",
    "每个城市都已知道自己最有希望的边，将依次寻找能缩短[state|回路]的移动。",
)
NOTHING_TO_MERGE = Text(
    "Kicks have stopped paying, and no part of the tour that they led to improves the [valid|best].",
    "扰动不再有收获，所得的回路中也没有能改进[valid|最优回路]的部分。",
)
FIRST_MINIMUM = Text(
    "No city finds a shorter tour: a [state|local minimum], at {length}. It takes a kick to leave it.",
    "没有城市能找到更短的回路：到达[state|局部极小点]，长度 {length}。只有扰动才能离开它。",
)
CAME_BACK = Text(
    "The moves led back to the [state|same tour] as before the kick, at {length}. Another kick follows.",
    "这些移动又回到了扰动前的[state|同一条回路]，长度 {length}。接着再扰动一次。",
)
RESTING = Text(
    "After {kicks} kicks the search rests, with a [valid|best tour] of {best}.",
    "扰动 {kicks} 次后搜索暂停，[valid|最优回路]长 {best}。",
).advising(Advice(Text("Play on for more.", "继续播放可以再找更短的。"), "play"))
_EVENTS = {
    dynamics.BEGAN: Text(
        "The [state|greedy tour] measures {length}. Each city in turn will look for a move that shortens it.",
        "[state|贪心回路]长 {length}。各城市将依次寻找能缩短它的移动。",
    ),
    dynamics.KICKED: Text(
        "[lift|Kick]: [removed|four edges] are cut and [added|bridged anew], taking the tour from {kept} to "
        "{length}. The [focus|cities at the cuts] wake up.",
        "[lift|扰动]：切断[removed|四条边]并[added|重新搭桥]，回路从 {kept} 变为 {length}。"
        "[focus|切口处的城市]被唤醒。",
    ),
    dynamics.IMPROVED: Text(
        "From city {city}, a chain trades [removed|{edges} edges] for [added|others]: down to {length}.",
        "从城市 {city} 出发，一连串交换把 [removed|{edges} 条边]换成了[added|另一些边]：降到 {length}。",
    ),
    dynamics.FOUND_NOTHING: Text(
        "City {city} finds no shorter tour, and sleeps until one of its edges changes. "
        "[focus|Still awake]: {waiting}.",
        "城市 {city} 找不到更短的回路，在它的边改变之前不再查看。[focus|仍醒着]：{waiting}。",
    ),
    dynamics.NEW_BEST: Text(
        "[valid|A new best tour]: the kick and its repairs led from {kept} to {length}. It is kept.",
        "[valid|新的最优回路]：扰动加上修补，从 {kept} 变为 {length}，予以保留。",
    ),
    dynamics.KEPT: Text(
        "The kick and its repairs led from {kept} to {length}. That is no longer, so it is [valid|kept].",
        "扰动加上修补，从 {kept} 变为 {length}。没有变长，[valid|予以保留]。",
    ),
    dynamics.MERGED: Text(
        "Kicks have stopped paying. The earlier best [added|borrows the better parts] of this tour: "
        "from {kept} to {length}.",
        "扰动不再有收获。原先的最优回路[added|借用当前回路中更好的部分]：从 {kept} 变为 {length}。",
    ),
    dynamics.RESUMED: Text(
        "The [valid|improved best tour], at {length}, is searched and kicked in its turn.",
        "接下来搜索并扰动这条[valid|改进后的最优回路]，长度 {length}。",
    ),
    dynamics.RESTARTED: Text(
        "[heat|Restart]: a new greedy tour of {length}, with some edges of the best, may find a new valley.",
        "[heat|重新开始]：新的贪心回路长 {length}，继承了最优回路的一部分边，也许能通向另一个山谷。",
    ),
    dynamics.UNDONE: Text(
        "The kick and its repairs led from {kept} to {length}. That is longer, so it is [invalid|undone].",
        "扰动加上修补，从 {kept} 变为 {length}。变长了，[invalid|予以撤销]。",
    ),
}
KICKS, RESTARTS = Text("Kicks", "扰动次数"), Text("Restarts", "重启次数")


def view(
    cities: Cities, search: IteratedSearch, clock: Clock, preparing: Text | None, kicks: int, restarts: int
) -> View:
    cycle, event = search.cycle, int(search.cycle.event)
    tour, exchange = search.now.tour.astype(np.int64), _exchange(cities, search)
    layers: list[Layer] = [Tour(tour), *exchange.layers(), exchange.table()]
    front, waiting = search.queue.extent.tolist()
    if waiting <= _MOST_MARKS and event in _BUSY:
        awake = search.queue.ring.take(front + np.arange(waiting), mode="wrap")
        layers.append(Marks(awake.astype(np.int64), Role.FOCUS))
    text = preparing or _text(search, clock, exchange)
    numbers = {
        "length": cycle.length,
        "kept": cycle.kept_length,
        "best": clock.best_length,
        "city": cities.labels[cycle.city],
        "edges": len(exchange.removed),
        "waiting": waiting,
        "kicks": kicks,
    }
    return View(
        layers,
        text(**{name: value for name, value in numbers.items() if f"{{{name}}}" in text.en}),
        phase=JUDGING if event >= dynamics.NEW_BEST and not preparing else _BUSY.get(event, PREPARING),
        detail=[exchange.sum()] if len(exchange.removed) else [],
        facts=[(KICKS, str(kicks)), (RESTARTS, str(restarts))],
        levels={LENGTH: float(cycle.length), BEST: float(clock.best_length)},
    )


def _exchange(cities: Cities, search: IteratedSearch) -> Exchange:
    """The latest move's edges; at a verdict, all that the cycle has changed."""
    cycle = search.cycle
    if cycle.event == dynamics.MERGED or (cycle.event >= dynamics.NEW_BEST and cycle.kicks):
        return Exchange.between(cities, search.kept.tour.astype(np.int64), search.now.tour.astype(np.int64))
    count = cycle.edges if cycle.event in (dynamics.KICKED, dynamics.IMPROVED) else 0
    return Exchange.net(cities, search.removed[:count].tolist(), search.added[:count].tolist())


def _text(search: IteratedSearch, clock: Clock, exchange: Exchange) -> Text:
    if clock.rested_at == clock.counts[STEP]:
        return RESTING
    if search.cycle.event >= dynamics.NEW_BEST and not len(exchange.removed):
        if search.cycle.event == dynamics.MERGED:
            return NOTHING_TO_MERGE
        return CAME_BACK if search.cycle.kicks else FIRST_MINIMUM
    return _EVENTS[search.cycle.event]

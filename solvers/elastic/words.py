"""What the elastic net says."""

from solvers.roles import Role
from solvers.solver import Series
from solvers.text import Text

OPEN, BEND, CATCH, READ = range(4)
PHASES = (
    (Text("Open", "张开"), Role.STATE),
    (Text("Bend", "降温弯曲"), Role.HEAT),
    (Text("Catch", "贴近城市"), Role.PULL),
    (Text("Read off", "读出回路"), Role.VALID),
)

STARTING = Text(
    "A small [state|ring] starts in the middle. [pull|Cities pull] it outward, "
    "and [distance|tension] keeps it short.",
    "一个小[state|环]从中心出发。[pull|城市把它向外拉]，[distance|张力]使它保持较短。",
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
ARRIVED = Text(
    "The [state|ring] has reached the cities. Their order along it is a [valid|tour] of length {length}.",
    "[state|环]已贴合各城市。城市沿环的顺序就是一条长度为 {length} 的[valid|回路]。",
)
ARRIVED_LONGER = Text(
    "The [state|ring] has reached the cities, in an order of length {length}. "
    "The [valid|tour] read from it earlier was shorter, and is kept.",
    "[state|环]已贴合各城市，其顺序的长度为 {length}。此前从环上读出的[valid|回路]更短，因此保留了它。",
)
FELL_SHORT = Text(
    "The ring [invalid|froze short of some cities], so their order is rough (length {length}). "
    "Cool more slowly, or add ring points.",
    "环[invalid|还没到达部分城市就冻结了]，所以它们的顺序很粗略（长度 {length}）。请放慢降温或增加环点。",
)
COLLAPSED = Text(
    "The ring has [invalid|collapsed] to a point: the pulls cancel and [distance|tension] wins. "
    "Wait for it to [heat|cool], or lower the tension or starting temperature.",
    "环[invalid|缩成了一个点]：各方拉力相互抵消，[distance|张力]占了上风。请等待[heat|降温]，或调低张力或初始温度。",
)
ONE_SPOT = Text(
    "All the cities are on one spot, so the [state|ring] shrinks onto it and any order is a shortest tour.",
    "所有城市都在同一位置，因此[state|环]缩到这一点上，任何顺序都是最短回路。",
)
DIVERGED = Text(
    "The ring [invalid|diverged]: each step overshot more than the last. "
    "Lower the step size or the tension and reset, or choose the fast method.",
    "环[invalid|发散了]：每一步都比上一步冲得更远。请调低步长或张力后重置，或改用快速方法。",
)
TOO_MANY_FOR_FIXED_RING = Text(
    "A ring that does not grow takes at most {limit} cities, and there are {count}. "
    "Use method=fast with grow=true.",
    "不生长的环最多处理 {limit} 个城市，而现在有 {count} 个。请使用 method=fast 和 grow=true。",
)

ENERGY_SUM = Text(
    "E = [pull|reaching the cities {reaching}] + [distance|tension {stretching}] = {energy}",
    "E = [pull|城市项 {reaching}] + [distance|张力项 {stretching}] = {energy}",
)
UPDATE_COUNT = Text(
    "Update {update} of {updates} at [heat|T = {temperature}]; then T falls by {percent}%",
    "在 [heat|T = {temperature}] 下的第 {update}/{updates} 次更新；之后 T 下降 {percent}%",
)
FAST_RULE = Text(
    "Each point moves to where [pull|Σ v·(X − Y)/T] and [distance|tension] cancel",
    "每个点移到 [pull|Σ v·(X − Y)/T] 与[distance|张力]相互抵消之处",
)
TEXTBOOK_RULE = Text(
    "ΔY = {eta}·([pull|Σ v·(X − Y)/T] + [distance|{tension}·(Y₊ − 2Y + Y₋)])",
    "ΔY = {eta}·([pull|Σ v·(X − Y)/T] + [distance|{tension}·(Y₊ − 2Y + Y₋)])",
)

TEMPERATURE = Text("Temperature", "温度")
RING_POINTS = Text("Ring points", "环点数")
REACH = Text("A city's reach", "城市的作用范围")
REACH_X = Text("Distance from the city", "到城市的距离")
REACH_Y = Text("Weight of a ring point", "环点的权重")
REACH_AT_START = Text("At the start", "开始时")
REACH_NOW = Text("Now", "现在")
TYPICAL_CITY = Text("Mean distance to the ring", "到环的平均距离")

DISTANCE_SERIES = Series(
    Text("Cities' distance from the ring", "城市到环的距离"), Role.PULL, steep_start=False
)
RING_SERIES = Series(Text("Ring's length", "环的长度"), Role.DISTANCE, own_scale=True, steep_start=False)
TOUR_SERIES = Series(Text("Tour read from the ring", "从环读出的回路"), Role.VALID, "stairs")
DISTANCE_CHART = Text("Distance", "距离"), Text("Is the ring reaching the cities?", "环在靠近城市吗？")
TOUR_CHART = Text("Tour", "回路"), Text("Is the ring's tour getting shorter?", "环给出的回路在变短吗？")

"""The choices and words that all binary networks share."""

from typing import Literal, TypeAlias

from solvers.clock import CYCLING, FINISHED
from solvers.parameters import Control
from solvers.roles import Role
from solvers.text import Text

Update: TypeAlias = Literal["synchronous", "random", "in-turn"]
Ties: TypeAlias = Literal["off", "on", "keep"]

UPDATE = Control(
    Text("Updating", "更新方式"),
    Text(
        "All neurons at once (synchronous), or one at a time (asynchronous).",
        "所有神经元同时更新（同步），或每次更新一个（异步）。",
    ),
    main=True,
    choices={
        "synchronous": Text("all at once", "同步"),
        "random": Text("one at random", "异步：随机"),
        "in-turn": Text("one in turn", "异步：依次"),
    },
)
TIES = Control(
    Text("Tie rule", "平局规则"),
    Text("What a neuron does when its field z is exactly 0.", "局部场 z 恰好为 0 时神经元取什么值。"),
    main=True,
    choices={"off": Text("turn off", "取 0"), "on": Text("turn on", "取 1"), "keep": Text("keep", "保持")},
)

ENERGY, ENERGY_LABEL = Text("Energy", "能量"), Text("energy E", "能量 E")
IS_IT_FALLING = Text("Is the energy falling?", "能量在下降吗？")
BY_HAND = Text("by hand", "手动")
ENERGY_LEGEND = {Role.STATE: Text("update", "更新"), Role.FOCUS: BY_HAND}
UPDATING, SETTLED, CIRCLING = range(3)
PHASES = (
    (Text("Update", "更新"), Role.STATE),
    (Text("Equilibrium", "平衡态"), Role.VALID),
    (Text("Cycle", "循环"), Role.INVALID),
)

TWO_STATE_CYCLE = Text(
    "A [invalid|cycle]: all neurons react to the same old state, so two states alternate for ever. "
    "Update one at a time instead.",
    "出现[invalid|循环]：所有神经元都对同一个旧状态作出反应，两个状态永远交替。请改为异步更新。",
)
_ABOVE = Text("z > 0, so y = 1", "z > 0，所以 y = 1")
_BELOW = Text("z < 0, so y = 0", "z < 0，所以 y = 0")
_TIED = {
    "off": Text("z = 0 and ties go off, so y = 0", "z = 0，平局取 0，所以 y = 0"),
    "on": Text("z = 0 and ties go on, so y = 1", "z = 0，平局取 1，所以 y = 1"),
    "keep": Text("z = 0 and ties keep, so y stays", "z = 0，平局保持，所以 y 不变"),
}


def verdict(z: float, ties: str) -> Text:
    """The rule that decides a neuron with this field, in words."""
    return _TIED[ties] if z == 0 else _ABOVE if z > 0 else _BELOW


def phase_of(status: int) -> int:
    return {FINISHED: SETTLED, CYCLING: CIRCLING}.get(int(status), UPDATING)

"""The elastic net's parameters. Lengths are fractions of the map's longest side."""

from typing import Literal

from solvers import vocabulary
from solvers.elastic import labels
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.text import Text

_METHOD = Control(
    vocabulary.METHOD,
    Text(
        "The textbook takes a small step down the energy's slope. The fast method moves the whole ring "
        "to where the forces balance, and cannot diverge.",
        "教材方法沿能量的坡度走一小步；快速方法把整个环直接移到受力平衡处，不会发散。",
    ),
    main=True,
    restarts=True,
    choices={"fast": Text("Fast descent", "快速下降"), "textbook": Text("Textbook gradient", "教材梯度法")},
)
_TENSION = Control(
    Text("Tension", "张力"),
    Text(
        "How hard the ring pulls itself short. Too little and it wanders; too much and it opens late.",
        "环收缩自身的力度。太小则回路曲折，太大则环迟迟张不开。",
    ),
    symbol="γ",
    main=True,
    log=True,
)
_COOLING = Control(
    vocabulary.COOLING_RATE,
    Text(
        "The fraction of the temperature lost at each cooling step. Slower tends to give shorter tours.",
        "每次降温时温度下降的比例。降得越慢，回路往往越短。",
    ),
    symbol="1−α",
    main=True,
    log=True,
)
_TEMPERATURE = Control(
    vocabulary.STARTING_TEMPERATURE,
    Text(
        "How far a city reaches for ring points at the start, as a fraction of the map's width.",
        "开始时城市吸引环上各点的范围，以地图宽度为单位。",
    ),
    symbol="T₀",
    log=True,
    restarts=True,
)
_POINTS = Control(
    labels.POINTS_PER_CITY,
    Text(
        "With too few, cities must share a point. A growing ring uses up to twice as many.",
        "点太少时，多个城市只能共用一个点。会生长的环最多使用两倍的点数。",
    ),
    symbol="M/n",
    restarts=True,
)
_GROW = Control(
    Text("Grow the ring", "让环生长"),
    Text(
        "Fast method: add points as it cools, and stiffen links among many cities. "
        "Off, the ring is the textbook's, with fixed points and one tension.",
        "快速方法：随降温增加环点，并加强城市密集处的张力。关闭后即为教材中的环：点数固定，张力处处相同。",
    ),
    restarts=True,
)
_SHAKE = Control(
    Text("Shake", "抖动"),
    Text(
        "Fast method: how far the ring is shaken at each cooling step, in units of the temperature. "
        "It lets a city change to a better stretch of the ring.",
        "快速方法：每次降温时环被抖动的幅度，以温度为单位。它让城市有机会换到环上更合适的一段。",
    ),
)
_UPDATES = Control(
    Text("Fast updates per temperature", "每个温度的快速更新次数"),
    Text("Fast method: ring updates between two cooling steps.", "快速方法：两次降温之间环的更新次数。"),
)
_TEXTBOOK_UPDATES = Control(
    Text("Textbook updates per temperature", "每个温度的教材法更新次数"),
    Text("Textbook method: ring updates between two cooling steps.", "教材方法：两次降温之间环的更新次数。"),
)
_STEP_SIZE = Control(
    Text("Step size", "步长"),
    Text(
        "Textbook method: the gradient step, in units of the temperature. Too large, and the ring diverges.",
        "教材方法：梯度步长，以温度为单位。太大时环会发散。",
    ),
    symbol="η/T",
    log=True,
)


class ElasticParameters(Parameters):
    method: Literal["fast", "textbook"] = parameter("fast", _METHOD)
    tension: float = parameter(10.0, _TENSION, (0.1, 1000))
    cooling: float = parameter(0.01, _COOLING, (0.0005, 0.3))
    temperature: float = parameter(0.2, _TEMPERATURE, (0.01, 1))
    points_per_city: float = parameter(2.5, _POINTS, (1, 6))
    grow: bool = parameter(True, _GROW)
    shake: float = parameter(0.0, _SHAKE, (0, 2))
    updates: int = parameter(2, _UPDATES, (1, 50))
    textbook_updates: int = parameter(25, _TEXTBOOK_UPDATES, (1, 100))
    step_size: float = parameter(0.2, _STEP_SIZE, (0.005, 2))


_COOLING_UP_TO = ((50, 0.01), (160, 0.0035), (5000, 0.003), (20_000, 0.009))  # (cities, cooling)


def defaults_for(count: int) -> Settings:
    """Few cities get a calm ring to watch. More gain from shaking and slow cooling, as far as time allows."""
    cooling = next((rate for most, rate in _COOLING_UP_TO if count <= most), 0.02)
    return {"cooling": cooling, "shake": 0.0 if count <= 50 else 1.1 if count <= 160 else 0.6}


PRESETS: dict[Text, Settings] = {
    Text("Durbin and Willshaw", "Durbin 与 Willshaw 的设置"): {"method": "textbook", "cooling": 0.01},
    Text("Cooled too fast", "降温过快"): {"cooling": 0.3, "updates": 1},
    Text("Too hot: the ring collapses", "温度过高：环缩成一点"): {"temperature": 0.6},
    Text("Too long a step: it diverges", "步长过大：发散"): {"method": "textbook", "step_size": 0.3},
}

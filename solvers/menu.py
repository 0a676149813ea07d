"""The Algorithm menu: the families of solvers, the page that lists each, and a line about each solver."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from solvers.own.name import OwnName
from solvers.problems.cities import Cities
from solvers.problems.kinds import Problem
from solvers.registry import BUILT_IN, served, solver_class
from solvers.text import Text

Page: TypeAlias = Literal["tours", "networks"]


@dataclass(frozen=True)
class Family:
    title: Text
    package: str  # the solvers in it belong to this family
    page: Page = "tours"


OWN = Family(Text("Your own", "自己的算法"), "")
FAMILIES = (
    Family(Text("Hopfield networks", "Hopfield 网络家族"), "solvers.hopfield."),
    Family(Text("Elastic rings", "弹性环家族"), "solvers.elastic."),
    Family(Text("Improving a tour", "改进回路"), "solvers.search."),
    Family(Text("Classical methods", "经典方法"), "solvers.own."),
    Family(Text("Binary networks", "二值网络"), "solvers.discrete.", "networks"),
)

# A solver that is not here shows its own `summary`, or else its question.
_LINES = {
    "hopfield-learning": Text("Escapes by raising its valley.", "抬高所在的山谷来逃脱。"),
    "hopfield-roads": Text("A neuron a road, for large maps.", "每条路一个神经元，适合大地图。"),
    "hopfield": Text("Rolls downhill and gets stuck.", "一路下坡，然后被困住。"),
    "hopfield-abd": Text("The paper's rule, unchanged.", "论文的规则，原样照搬。"),
    "hopfield-binary": Text("Every neuron is on or off.", "每个神经元非开即关。"),
    "boltzmann": Text("Noise shakes it out of valleys.", "靠噪声跳出山谷。"),
    "chaotic": Text("Wanders in chaos, then settles.", "先混沌游走，再稳定下来。"),
    "mean-field": Text("A blurred tour sharpens as it cools.", "模糊的回路随降温变得清晰。"),
    "elastic": Text("All cities pull on a rubber band.", "所有城市一起拉一根橡皮筋。"),
    "som": Text("One city at a time pulls the ring.", "每次由一个城市拉动环。"),
    "local-search": Text("Takes only moves that shorten.", "只接受让回路变短的移动。"),
    "annealing": Text("Goes uphill at times, less as it cools.", "有时上坡，越冷越少。"),
    "iterated": Text("Kicks and repairs; the strongest here.", "扰动再修复，这里最强的算法。"),
    "discrete": Text("A few neurons, with every state drawn.", "少量神经元，画出所有状态。"),
    "memory": Text("Recalls a picture from a damaged one.", "从残缺的图案回忆出原图。"),
    "queens": Text("Places queens that do not attack.", "摆放互不攻击的皇后。"),
    "binary-learning": Text("Broken rules weigh more until they give.", "被违反的规则不断加重，直到让步。"),
    "binary-descent": Text("Stops at the first minimum.", "停在第一个极小点。"),
    "binary-boltzmann": Text("Flips by chance while it cools.", "一边降温，一边随机翻转。"),
}


class Entry(NamedTuple):
    name: str
    family: Family
    line: Text


def page_of(problem: Problem) -> Page:
    return "tours" if isinstance(problem, Cities) else "networks"


def entries(page: Page, running: str = "") -> list[Entry]:
    """By family. A saved run's algorithm is listed while it is `running`, even if it is not served."""
    own: dict[str, str] = {**served.copy()}
    if isinstance(running, OwnName):
        own[running] = running
    listed = [Entry(name, OWN, solver_class(name).summary or OWN.title) for name in own.values()]
    for family in FAMILIES:
        names = (
            name for name, home in BUILT_IN.items() if home.startswith(family.package) and name not in own
        )
        listed += [Entry(name, family, _line(name)) for name in names]
    return [entry for entry in listed if entry.family.page == page]


def _line(name: str) -> Text:
    solver = solver_class(name)
    return _LINES.get(name) or solver.summary or solver.question

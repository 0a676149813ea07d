"""The names that several networks give to their units, phases, curves and charts."""

from solvers import vocabulary
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Text

SWEEP, NEURON, UPDATE = Text("sweep", "一轮扫描"), Text("neuron", "单个神经元"), Text("update", "一次更新")
COLUMN = Text("column", "一列神经元")
ONE_COOLING = Text("cooling", "一次降温")

DESCEND = (Text("Descend", "下降"), Role.STATE)
STUCK = (Text("Stuck", "卡住"), Role.BASELINE)
LIFT = (Text("Lift", "抬升"), Role.LIFT)
LEARN = (Text("Learn", "学习"), Role.LIFT)
ESCAPE = (Text("Escape", "逃离"), Role.STATE)
COOL, FROZEN = Text("Cool", "降温"), (vocabulary.FROZEN, Role.VALID)

MINIMA = Text("Minima", "极小点")
ROW_WEIGHT, DISTANCE_WEIGHT = Text("Row weight", "行权重"), Text("Distance weight", "距离权重")
TOURS_LENGTH = Text("tour's length", "回路长度")
BY_HAND, DESCENT = Text("by hand", "手动"), Text("descent", "下降")
A_LIFT, FADING = Text("lift", "抬升"), Text("fading", "消退")
NO_SHORTER = Text(
    "Stuck in a valid tour of length {length}. The [valid|best] is still {best}.",
    "陷在一条长度为 {length} 的有效回路里。[valid|最短]的仍是 {best}。",
)
LIFT_AGAIN = Text(
    "After lift {count} the same neurons fire, so learning [lift|lifts again].",
    "第 {count} 次抬升后激活的神经元没有变，于是[lift|再次抬升]。",
)
SETTLING_AGAIN = Text("Changed by hand. The neurons will settle again.", "已手动修改。神经元将重新稳定。")
FLIP, NUMBER = Text("flip", "一次翻转"), Text("{value}")

# The table of a learning step.
BEFORE, AFTER, RATE, NOISE = Text("before", "之前"), Text("after", "之后"), Text("rate", "速率"), Text("ξ")
SLOPE, WAY_BACK, WHAT = Text("∂F"), Text("way back", "回退量"), Text("of", "系数")
NOT_NOW = Text("The numbers appear at each learning step.", "每到一次学习，这里就会显示其中的数字。")

FREE_ENERGY = Series(Text("energy F", "能量 F"), key="energy")
COST = Series(Text("energy e", "能量 e"), key="energy")
BINARY_ENERGY = Series(Text("energy E", "能量 E"), key="energy")
ORIGINAL_WEIGHTS = Series(Text("original weights", "原始权重"), Role.BASELINE, key="original_energy")
ROW_TERM = Series(Text("each city once", "每城一次"), Role.ROW, key="row_term")
COLUMN_TERM = Series(Text("one city a stop", "每站一城"), Role.COLUMN, key="column_term")
DISTANCE_TERM = Series(Text("distance", "距离"), Role.DISTANCE, key="distance_term")
TERMS = (ROW_TERM, COLUMN_TERM, DISTANCE_TERM)
HEAT = Series(Text("temperature T", "温度 T"), Role.HEAT, key="temperature")
VALID_TOUR = Series(Text("valid tour", "有效回路"), Role.VALID, "marks", key="valid")
BEST_LENGTH = Series(vocabulary.BEST_IN_A_LEGEND, Role.VALID, "stairs", key="best")


def terms_chart(*series: int) -> Chart:
    return Chart(Text("Terms", "各项"), Text("What is the energy made of?", "能量由哪几项组成？"), series)


def weights_chart(*series: int) -> Chart:
    return Chart(Text("Weights", "权重"), Text("What has it learned?", "它学到了什么？"), series)


def length_chart(*series: int) -> Chart:
    return Chart(vocabulary.LENGTH, Text("Are the tours getting shorter?", "回路在变短吗？"), series)

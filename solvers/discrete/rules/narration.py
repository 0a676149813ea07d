"""What every solver of binary problems says and charts."""

import numpy as np

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.discrete.rules import sampling
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary.sparse import SparseNetwork, SparseWiring
from solvers.problems.binary.base import Formulated
from solvers.problems.binary.graphs import MaxCut
from solvers.roles import Role
from solvers.solver import Chart
from solvers.text import Message, Text
from solvers.view import Row, Table

SOLVED_PHASE = (vocabulary.SOLVED, Role.VALID)
CHARTS: tuple[Chart, ...] = (
    Chart(
        vocabulary.ENERGY,
        vocabulary.IS_THE_ENERGY_FALLING,
        (sampling.ENERGY,),
        {Role.STATE: labels.DESCENT, Role.LIFT: labels.A_LIFT, Role.FADE: labels.FADING},
    ),
    Chart(
        Text("Broken", "违反"), Text("How many rules are broken?", "有多少条规则被违反？"), (sampling.BROKEN,)
    ),
    Chart(vocabulary.COST, Text("Is the cost falling?", "代价在下降吗？"), (sampling.COST, sampling.BEST)),
)
RULES, BROKEN_NOW = Text("Rules", "规则"), Text("Rules broken now", "当前违反的规则")
FEWEST_BROKEN = Text("Fewest so far", "目前最少")
CUT = Text("Cut now", "当前的割"), Text("Largest cut so far", "目前最大的割")
COST = Text("Cost now", "当前的代价"), Text("Lowest cost so far", "迄今最低的代价")
COLUMNS = (Text("Rule", "规则"), Text("Sum", "总和"), Text("Wanted", "要求"), Text("A"), Text("λ"))
MOST_ROWS = 40

BEGAN = Text(
    "The neurons begin in a state of their own. [invalid|Broken rules]: {broken}.",
    "神经元处于初始状态。[invalid|被违反的规则]：{broken} 条。",
)
BEGAN_WITHOUT_RULES = Text(
    "The neurons begin with a [distance|cost] of their own.", "神经元处于初始状态，有它的[distance|代价]。"
)
TURNED_ON = Text(
    "{neuron} [added|turns on], which lowers the [state|energy] by {fall}.",
    "{neuron}[added|激活]，[state|能量]下降 {fall}。",
)
TURNED_OFF = Text(
    "{neuron} [removed|turns off], which lowers the [state|energy] by {fall}.",
    "{neuron}[removed|关闭]，[state|能量]下降 {fall}。",
)
STUCK_ON_RULES = Text(
    "No flip helps, yet [invalid|rules are broken]: {broken}, such as “{rule}”.",
    "任何翻转都无济于事，但仍有 {broken} 条[invalid|规则被违反]，例如“{rule}”。",
)
STUCK_ON_COST = Text(
    "No single flip helps. A better state may lie further off.",
    "单独翻转哪个都无济于事。更好的状态也许在更远处。",
)
SOLVED = Text(
    "No rule is broken, so this is [valid|a solution].", "没有任何规则被违反，所以这是[valid|一个解]。"
)
SHOWS_THE_BEST = Text(
    "{sentence} The picture shows the [valid|best state] that it met.",
    "{sentence}图中是它遇到过的[valid|最好状态]。",
)

FIELD = Text("{neuron}: z = {z}", "{neuron}：z = {z}")
PARTS = Text(
    "[distance|cost] {cost}, [row|rules] {rules}, [pull|threshold] {threshold}",
    "[distance|代价] {cost}，[row|规则] {rules}，[pull|阈值] {threshold}",
)
MEANING = Text("z is how much lower the energy is with it on.", "z 表示它激活时能量低多少。")
SETTLED = Text("{neuron} is settled by the clues.", "{neuron}已由提示确定。")


def of_the_state(problem: Formulated, net: SparseNetwork, wiring: SparseWiring, event: int) -> Message:
    totals = net.totals
    if event == sampling.BEGAN:
        return BEGAN(broken=int(totals.broken)) if len(wiring.targets) else BEGAN_WITHOUT_RULES()
    if event == sampling.EDITED:
        return labels.SETTLING_AGAIN()
    if event == sampling.FLIPPED:
        wording = TURNED_ON if net.spins[totals.neuron] > 0 else TURNED_OFF
        return wording(neuron=problem.neuron_name(int(wiring.places[totals.neuron])), fall=-totals.change)
    if totals.broken:
        rule = int(np.flatnonzero(excesses(net, wiring))[0])
        return STUCK_ON_RULES(broken=int(totals.broken), rule=problem.rule_name(rule))
    return (STUCK_ON_COST if problem.has_cost else SOLVED)()


def score(problem: Formulated, net: SparseNetwork, wiring: SparseWiring) -> list[tuple[Text, float | str]]:
    """A cost counts as the best only where no rule is broken."""
    totals, facts = net.totals, list[tuple[Text, float | str]]()
    if len(net.excesses):
        facts.append((BROKEN_NOW, int(totals.broken)))
        facts += [(FEWEST_BROKEN, int(totals.best_broken))] if totals.best_broken else []
    if problem.has_cost:
        now, best = CUT if isinstance(problem, MaxCut) else COST
        present, lowest = map(problem.value_of, _rounded([totals.cost, totals.best_cost], wiring))
        facts += [(now, present), (best, "—" if totals.best_broken else lowest)]
    return facts


def _rounded(sums: list[float], wiring: SparseWiring) -> list[float]:
    """Running sums that differ from 0 only by rounding are 0."""
    return [float(each) if abs(each) > 1000 * wiring.tie else 0.0 for each in sums]


def excesses(net: SparseNetwork, wiring: SparseWiring) -> Ints:
    """0 where a rule is kept."""
    return np.where(wiring.at_most, net.excesses.clip(0), net.excesses)


def rules_table(problem: Formulated, net: SparseNetwork, wiring: SparseWiring) -> Table:
    """The broken rules first, and then the heaviest."""
    broken, targets, rows = excesses(net, wiring) != 0, problem.formulation.rules.targets, []
    urgency = net.penalties + broken * net.penalties.max()
    chosen = np.argpartition(-urgency, min(MOST_ROWS, len(urgency)) - 1)[:MOST_ROWS]
    for rule in chosen[np.lexsort((chosen, -urgency[chosen]))].tolist():
        wanted = f"{'≤' if wiring.at_most[rule] else '='} {targets[rule]}"
        weights = (labels.NUMBER(value=each[rule]) for each in (net.penalties, net.multipliers))
        cells: list[str | Message] = [
            problem.rule_name(rule),
            str(net.excesses[rule] + targets[rule]),
            wanted,
            *weights,
        ]
        rows.append(Row(cells, Role.INVALID if broken[rule] else None))
    return Table(COLUMNS, rows, name=RULES)


def field_in_numbers(
    problem: Formulated, net: SparseNetwork, wiring: SparseWiring, place: int
) -> list[Message]:
    name, neuron = problem.neuron_name(place), int(np.searchsorted(wiring.places, place))
    if not problem.formulation.free[place]:
        return [SETTLED(neuron=name)]
    near = slice(*wiring.neighbours.firsts[neuron : neuron + 2])
    cost = -wiring.linear[neuron] - wiring.weights[near] @ (net.spins[wiring.neighbours.items[near]] > 0)
    z, threshold = net.fields[neuron], -net.thresholds[neuron]
    cost, rules, threshold = _rounded([cost, z - cost - threshold, threshold], wiring)
    return [FIELD(neuron=name, z=z), PARTS(cost=cost, rules=rules, threshold=threshold), MEANING()]

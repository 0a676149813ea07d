"""What local search shows: the tour, the move under test, and the neighbourhood as a table."""

from dataclasses import dataclass

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.search import labels
from solvers.search.exchange import TABLE_ROWS, Exchange, signed
from solvers.search.local.dynamics import Descent, DescentRules, move_at
from solvers.search.local.sampling import LENGTH
from solvers.search.moves import Move, move_lengths, moved, shortens
from solvers.search.neighbourhoods import nth_move
from solvers.solver import Chart
from solvers.text import Message, Text, format_number
from solvers.view import Layer, Row, Table, Tour, View

TAKE_MOVE = "take-move"
TRYING, MOVING, STUCK = range(3)
PHASES = (
    (Text("Try neighbours", "尝试邻居"), Role.STATE),
    (Text("Move", "移动"), Role.VALID),
    (Text("Local minimum", "局部极小点"), Role.BASELINE),
)
CHARTS = (Chart(vocabulary.LENGTH, Text("Is the tour getting shorter?", "回路在变短吗？"), [LENGTH]),)

READY = Text(
    "[state|This tour] measures {length} and has {size} neighbours to try. Is one of them shorter?",
    "[state|这条回路]长 {length}，有 {size} 个邻居可试。其中有更短的吗？",
)
REFUSED = Text(
    "Trading [removed|these edges] for [added|those] gives {new}, no shorter than {length}: "
    "[invalid|ruled out].",
    "把[removed|这些边]换成[added|那些边]得到 {new}，不比 {length} 短：[invalid|排除]。",
)
PROMISING = Text(
    "Trading [removed|these edges] for [added|those] gives {new}, shorter than {length}. "
    "The rest of the subset is compared before moving.",
    "把[removed|这些边]换成[added|那些边]得到 {new}，比 {length} 短。比较完子集中其余的邻居再移动。",
)
TAKEN = Text(
    "[valid|Move taken]: trading [removed|these edges] for [added|those] shortens the tour "
    "from {length} to {new}.",
    "[valid|接受移动]：把[removed|这些边]换成[added|那些边]，回路从 {length} 缩短到 {new}。",
)
MINIMUM = Text(
    "A local minimum at {length}: [invalid|none of its {size} neighbours] is shorter. "
    "Other moves or another start may still find a shorter tour.",
    "局部极小点，长度 {length}：[invalid|{size} 个邻居都不更短]。换一种移动方式或初始回路，也许还能更短。",
)
UNTRIED = Text("Not yet tried", "尚未尝试")
SHARE = Text("{count} of {size}", "{count} / {size}")
COLUMNS = (Text("Neighbour", "邻居"), vocabulary.LENGTH, vocabulary.CHANGE, Text("Verdict", "结论"))
CHOSEN = Text("chosen", "选中")
RULED_OUT = Text("ruled out", "排除")


@dataclass(frozen=True)
class Narration:
    cities: Cities
    rules: DescentRules
    tour: Ints
    descent: Descent

    def view(self, origin: Message) -> View:
        descent, size = self.descent, self.rules.size
        length, tried, chosen = float(descent.length), int(descent.tried), bool(descent.chosen)
        layers: list[Layer] = [Tour(self.tour)]
        exchange = Exchange.between(self.cities, self.tour, self.tour)
        detail = []
        if not chosen and tried in (0, size):
            sentence = (MINIMUM if tried else READY)(length=length, size=size)
        else:
            move = self._move(int(descent.leader) if chosen else move_at(self.rules, descent, tried - 1))
            removed, added = move_lengths(self.cities.space, self.tour, move)
            text = TAKEN if chosen else PROMISING if shortens(removed, added) else REFUSED
            sentence = text(length=length, new=length + added - removed)
            exchange = Exchange.between(self.cities, self.tour, moved(self.tour, move))
            layers += exchange.layers()
            detail.append(exchange.sum())
        layers.append(self._neighbourhood() if size <= TABLE_ROWS else exchange.table())
        return View(
            layers,
            sentence,
            phase=MOVING if chosen else STUCK if tried == size else TRYING,
            detail=detail,
            facts=[(labels.ORIGIN, origin), (UNTRIED, SHARE(count=size - tried, size=size))],
            levels={LENGTH: length + chosen * float(descent.change)},
        )

    def _neighbourhood(self) -> Table:
        tried = {move_at(self.rules, self.descent, place) for place in range(self.descent.tried)}
        rows = [self._row(number, number in tried) for number in range(self.rules.size)]
        return Table(COLUMNS, rows, click=TAKE_MOVE)

    def _row(self, number: int, tried: bool) -> Row:
        move = self._move(number)
        removed, added = move_lengths(self.cities.space, self.tour, move)
        names = [self.cities.labels[city] for city in moved(self.tour, move).tolist()]
        route = ("" if max(map(len, names)) == 1 else " – ").join(names)
        cells = [route, format_number(self.descent.length + added - removed), signed(added - removed)]
        if number == self.descent.leader:
            verdict, role = (
                (CHOSEN, Role.VALID) if self.descent.chosen else (vocabulary.BEST_IN_A_LEGEND, Role.FOCUS)
            )
            return Row([*cells, verdict()], role, [number])
        if tried:
            return Row([*cells, RULED_OUT()], Role.INVALID, [number])
        return Row([*cells, ""], None, [number])

    def _move(self, number: int) -> Move:
        return nth_move(self.rules.kind, len(self.tour), number)

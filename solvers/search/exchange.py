"""The edges that turn one tour into another, as layers, a table and a sum."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.problems.cities import Cities
from solvers.problems.metric import distance
from solvers.roles import Role
from solvers.search.moves import edges_only_in
from solvers.text import Message, Text, format_number
from solvers.view import Edges, Row, Table

TABLE_ROWS = 60

COLUMNS = (Text("Edge", "边"), vocabulary.CHANGE, vocabulary.LENGTH)
REMOVED, ADDED = Text("removed", "去掉"), Text("added", "加入")
SUM = Text(
    "Change = [added|added {added}] − [removed|removed {removed}] = {change}",
    "变化 = [added|加入 {added}] − [removed|去掉 {removed}] = {change}",
)


def signed(value: float) -> str:
    return ("+" if value > 0 else "−" if value < 0 else "") + format_number(abs(value))


@dataclass(frozen=True)
class Exchange:
    cities: Cities
    removed: Ints
    added: Ints

    @classmethod
    def between(cls, cities: Cities, before: Ints, after: Ints) -> Self:
        return cls(cities, edges_only_in(before, after), edges_only_in(after, before))

    @classmethod
    def net(cls, cities: Cities, removed: list[list[int]], added: list[list[int]]) -> Self:
        """Without the edges that were removed and added again."""
        out, into = ({tuple(sorted(pair)) for pair in pairs} for pairs in (removed, added))
        return cls(
            cities, *(np.array(sorted(each), np.int64).reshape(-1, 2) for each in (out - into, into - out))
        )

    def layers(self) -> list[Edges]:
        return [Edges(self.removed, Role.REMOVED), Edges(self.added, Role.ADDED)]

    def table(self) -> Table:
        names = self.cities.labels
        rows = [
            Row([f"{names[a]} – {names[b]}", word(), format_number(self._length(a, b))], role)
            for pairs, word, role in ((self.removed, REMOVED, Role.REMOVED), (self.added, ADDED, Role.ADDED))
            for a, b in pairs[: TABLE_ROWS // 2].tolist()
        ]
        return Table(COLUMNS, rows)

    def sum(self) -> Message:
        removed, added = (
            sum(self._length(a, b) for a, b in pairs.tolist()) for pairs in (self.removed, self.added)
        )
        return SUM(added=float(added), removed=float(removed), change=signed(added - removed))

    def _length(self, a: int, b: int) -> float:
        return distance(self.cities.space, a, b)

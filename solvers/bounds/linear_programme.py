"""The tour as a linear programme (Dantzig, Fulkerson and Johnson), solved by HiGHS.

Each edge has a share between 0 and 1. The shares at each city add up to 2, and those within a set S of cities
to at most |S| − 1. Only some of the edges and some of the sets are written down.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from scipy.sparse import csr_array

from solvers.arrays import Bools, Floats, Ints

_LENGTH_BITS = 23  # HiGHS's tolerances are absolute, so a tour is scaled to a length far above them


class Relaxed(NamedTuple):
    shares: Floats
    bound: float
    reduced_costs: Floats  # a tour with this edge is at least so much longer than the bound


class Whole(NamedTuple):
    shares: Floats
    bound: float  # for tours along the programme's edges, other than those ruled out


class Programme:
    def __init__(self, distances: Floats, length: float) -> None:
        """`length` is that of some tour. An edge far longer is of no use, and counts as twice that."""
        n = len(distances)
        self._exponent = _LENGTH_BITS - math.frexp(length)[1]
        self._costs = np.ldexp(distances.clip(max=2 * length), self._exponent)
        self._sets: Bools = np.zeros((0, n), np.bool_)
        self._measured: list[Floats] = []
        self.edges: Bools = np.zeros((n, n), np.bool_)

    def suits(self, length: float) -> bool:
        """A tour far shorter than the one that set the scale is lost among the tolerances."""
        return math.ldexp(length, self._exponent) >= 1 << (_LENGTH_BITS - 2)

    def add_edges(self, a: Ints, b: Ints) -> None:
        self.edges[a, b] = self.edges[b, a] = True

    def add_sets(self, sets: Bools) -> None:
        """A set and its complement say the same, and the smaller one has fewer edges."""
        larger = 2 * sets.sum(axis=1, keepdims=True) > sets.shape[1]
        self._sets = np.unique(np.vstack([self._sets, sets ^ larger]), axis=0)

    def rule_out(self, shares: Floats) -> None:
        """From now on, whole solutions differ from this one by two edges at least."""
        self._measured.append(shares)

    def relaxed(self, seconds: float) -> Relaxed | None:
        a, b, at_city, within, most = self._rows()
        twos = np.full(len(self.edges), 2.0)
        found = linprog(  # type: ignore[call-overload]  # the stubs leave out sparse rows
            self._costs[a, b],
            within,
            most,
            at_city,
            twos,
            (0, 1),
            options={"time_limit": seconds, "presolve": False},
        )
        if not found.success:
            return None
        bound, reduced_costs = self._dual_bound(
            found["eqlin"].marginals, found["ineqlin"].marginals.clip(max=0), most
        )
        return Relaxed(self._table(a, b, found.x), bound, reduced_costs)

    def whole(self, seconds: float) -> Whole | None:
        """With every share 0 or 1. If time runs out, the best solution so far, if there is one."""
        a, b, at_city, within, most = self._rows()
        others = [LinearConstraint(tour[a, b], ub=len(tour) - 2) for tour in self._measured]
        found = milp(
            self._costs[a, b],
            integrality=np.ones(len(a), np.int64),
            bounds=Bounds(0, 1),
            constraints=[LinearConstraint(at_city, 2, 2), LinearConstraint(within, ub=most), *others],
            options={"time_limit": seconds, "mip_rel_gap": 0, "presolve": False},
        )
        if found.x is None:
            return None
        bound = math.ldexp(found.mip_dual_bound or 0.0, -self._exponent)
        return Whole(self._table(a, b, found.x.round()), bound)

    def _dual_bound(self, city_duals: Floats, set_duals: Floats, most: Floats) -> tuple[float, Floats]:
        """Any duals bound the tours along all edges, written down or not, whatever the tolerances."""
        sets = self._sets[set_duals < 0].astype(np.float64)
        reduced = self._costs - city_duals - city_duals[:, None] - (sets.T * set_duals[set_duals < 0]) @ sets
        np.fill_diagonal(reduced, np.inf)
        bound = math.fsum(np.concatenate([2 * city_duals, most * set_duals, reduced[reduced < 0] / 2]))
        return math.ldexp(bound, -self._exponent), np.ldexp(reduced, -self._exponent)

    def _rows(self) -> tuple[Ints, Ints, "csr_array[np.float64]", "csr_array[np.float64]", Floats]:
        a, b = np.nonzero(np.triu(self.edges, 1))
        ends = np.append(a, b), np.tile(np.arange(len(a)), 2)
        at_city = csr_array((np.ones(2 * len(a)), ends), shape=(len(self.edges), len(a)))
        within = csr_array(self._sets[:, a] & self._sets[:, b]).astype(np.float64)
        return a, b, at_city, within, self._sets.sum(axis=1) - 1.0

    def _table(self, a: Ints, b: Ints, shares: Floats) -> Floats:
        table = np.zeros(self.edges.shape)
        table[a, b] = table[b, a] = shares
        return table

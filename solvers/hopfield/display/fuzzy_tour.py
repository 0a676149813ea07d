"""The tour that undecided neurons half describe: how strongly each two cities are neighbours."""

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Floats, Ints
from solvers.kernel import fast_kernel
from solvers.roles import Role
from solvers.view import Edges

FAINTEST = 0.02
_EDGES_PER_CITY = 4
_NEGLIGIBLE = 1e-6  # a whole row of such outputs adds nothing that shows


def fuzzy_tour(y: Floats) -> Edges:
    """The visible edges, a few per city at most."""
    n = len(y)
    pairs, strengths = np.empty((n * n // 2, 2), np.int64), np.empty(n * n // 2)
    count = _visible_edges(np.ascontiguousarray(y.T), np.zeros((2, n, n), np.float32), pairs, strengths)
    kept = strengths[:count].argsort()[-_EDGES_PER_CITY * n :]
    return Edges(pairs[kept], Role.STATE, strengths[kept])


@fast_kernel
def _visible_edges(by_stop: Floats, zeros: NDArray[np.float32], pairs: Ints, strengths: Floats) -> int:
    """List U[i,k] + U[k,i] where it shows, with U[i,k] = Σ_j y[i,j]·y[k,j+1], and return how many."""
    n, count, stops, onward = len(by_stop), 0, zeros[0], zeros[1]
    for stop in range(n):
        for city in range(n):
            stops[stop, city] = by_stop[stop, city] if by_stop[stop, city] > _NEGLIGIBLE else 0.0
    for stop in range(n):
        for city in range(n):
            output = stops[stop - 1, city]
            if output > 0:
                for other in range(n):
                    onward[city, other] += output * stops[stop, other]
    for city in range(n):
        for other in range(city + 1, n):
            strength = onward[city, other] + onward[other, city]
            if strength > FAINTEST:
                pairs[count, 0], pairs[count, 1], strengths[count] = city, other, min(strength, 1.0)
                count += 1
    return count

"""The tour that undecided neurons half spell: how strongly each two cities are neighbours."""

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.view import Edges

FAINTEST = 0.02
_EDGES_PER_CITY = 4
_NEGLIGIBLE = 1e-12  # products of far smaller outputs are denormal, and slow


def fuzzy_tour(y: Floats) -> Edges:
    """The visible edges, a few per city at most."""
    n = len(y)
    pairs, strengths = np.empty((n * n // 2, 2), np.int64), np.empty(n * n // 2)
    count = _visible_edges(_onward(y), pairs, strengths)
    kept = strengths[:count].argsort()[-_EDGES_PER_CITY * n :]
    return Edges(pairs[kept], Role.STATE, strengths[kept])


def _onward(y: Floats) -> NDArray[np.float32]:
    """U[i,k] = Σ_j y[i,j]·y[k,j+1], precisely enough to draw."""
    stops = np.empty((len(y) + 1, len(y)), np.float32)
    np.maximum(y.T, _NEGLIGIBLE, out=stops[:-1])
    stops[-1] = stops[0]
    return stops[:-1].T @ stops[1:]


@kernel
def _visible_edges(onward: NDArray[np.float32], pairs: Ints, strengths: Floats) -> int:
    """List U[i,k] + U[k,i] where it shows, and return how many."""
    n, count = len(onward), 0
    for city in range(n):
        for other in range(city + 1, n):
            strength = onward[city, other] + onward[other, city]
            if strength > FAINTEST:
                pairs[count, 0], pairs[count, 1], strengths[count] = city, other, min(strength, 1.0)
                count += 1
    return count

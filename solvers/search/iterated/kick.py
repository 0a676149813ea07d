"""The double bridge: four cuts near each other, rejoined in a way that no chain of links can find."""

import numpy as np

from solvers.kernel import inner_part
from solvers.search.iterated.circuit import Circuit, beside
from solvers.search.iterated.segments import Segments, cut_open, place_of, rearrange
from solvers.search.moves import EXCHANGE, Move
from solvers.search.neighbours.candidates import Candidates


@inner_part
def plan_kick(
    near: Candidates, circuit: Circuit, segments: Segments, reach: int, rng: np.random.Generator
) -> None:
    """Turn the pieces B C D A into D C B A. Each cut is a random walk of `reach` steps from the last."""
    n = len(circuit.tour)
    city = int(rng.random() * n)
    cut_open(segments, circuit, city, 1)
    i = j = k = n - 1  # the places to cut after, in order; n − 1 is the first cut
    for _ in range(3):
        city = _walk(near, circuit, city, reach, rng)
        cut = place_of(segments, circuit, city)
        while cut in (i, j, n - 1):
            cut = cut + 1 if cut < n - 1 else 0
        i, j, k = min(i, cut), max(i, min(j, cut)), max(j, cut)
    rearrange(segments, Move(EXCHANGE, -1, i, j))
    rearrange(segments, Move(EXCHANGE, -1, j, k))


@inner_part
def _walk(near: Candidates, circuit: Circuit, city: int, steps: int, rng: np.random.Generator) -> int:
    """Along candidate edges and the tour's own, which also lead out of a cluster."""
    count = near.cities.shape[1]
    for _ in range(steps):
        turn = int(rng.random() * (count + 2))
        if turn >= count or near.costs[city, turn] == np.inf:
            city = beside(circuit, city, 1 if turn & 1 else -1)
        else:
            city = int(near.cities[city, turn])
    return city

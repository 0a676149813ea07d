"""A starting temperature from the sizes of the instance's own uphill moves."""

from functools import cached_property

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space
from solvers.runtime.generator import new_generator
from solvers.search.annealing.proposals import Proposer, near_pairs, propose
from solvers.search.annealing.route import Route, new_route
from solvers.search.greedy import greedy_tour
from solvers.search.moves import move_lengths, shortens
from solvers.search.stepwise import Stepwise, completed

_SAMPLE = 2000
_HALVINGS = 30


class Calibration:
    """What annealing works out from the cities alone. It is kept when a parameter changes."""

    def __init__(self, cities: Cities) -> None:
        self.cities = cities

    @cached_property
    def pairs(self) -> Ints:
        return completed(near_pairs(self.cities))

    def prepare(self, with_pairs: bool) -> Stepwise[None]:
        """This comes before `climbs`."""
        self._greedy_route = new_route((yield from greedy_tour(self.cities)))
        if with_pairs:
            self.pairs = yield from near_pairs(self.cities)

    def climbs(self, proposer: Proposer) -> Floats:
        """Uphill moves from the greedy tour: those from a random one are far larger than a run will meet."""
        sizes = np.empty(_SAMPLE)
        count = _sample(self.cities.space, proposer, self._greedy_route, new_generator(0), sizes)
        return sizes[:count]


def temperature_for(climbs: Floats, acceptance: float) -> float:
    """The T at which the mean of exp(−Δ/T) is `acceptance`. Where nothing goes uphill, any T will do."""
    if not len(climbs):
        return 1.0
    low, high = np.array([climbs.min(), climbs.max()]) / -np.log(acceptance)
    for _ in range(_HALVINGS):
        middle = np.sqrt(low) * np.sqrt(high)
        low, high = (middle, high) if np.exp(-climbs / middle).mean() < acceptance else (low, middle)
    return float(high)


@kernel
def _sample(space: Space, proposer: Proposer, route: Route, rng: np.random.Generator, sizes: Floats) -> int:
    count = 0
    for _ in range(len(sizes)):
        removed, added = move_lengths(space, route.tour, propose(proposer, route, rng))
        sizes[count] = added - removed
        count += shortens(added, removed)
    return count

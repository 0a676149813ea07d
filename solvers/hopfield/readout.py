"""Reading a tour from the neurons. y[city, stop] says "this city is at this stop"; nothing is repaired."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import Clock
from solvers.kernel import kernel
from solvers.problems.metric import Space, tour_length

FIRING = 0.5
_SHORTER = 1 - 1e-12  # the same tour from another first city differs by rounding only


@kernel
def read_tour(y: Floats, tour: Ints) -> bool:
    """Whether exactly one neuron fires in each row and each column. If so, `tour[stop]` is the city."""
    for stop in range(len(y)):
        tour[stop] = -1
    for city in range(len(y)):
        stops = 0
        for stop in range(len(y)):
            if y[city, stop] >= FIRING:
                if tour[stop] >= 0:
                    return False
                tour[stop] = city
                stops += 1
        if stops != 1:
            return False
    return True


@kernel
def score_tour(tour: Ints, space: Space, best: Ints, clock: Clock) -> float:
    """Return a valid tour's true length, and make it the run's best if it is."""
    length = tour_length(space, tour)
    if length < clock.best_length * _SHORTER:
        clock.best_length = length
        for stop in range(len(tour)):
            best[stop] = tour[stop]
    return length


@kernel
def score_neurons(y: Floats, space: Space, tour: Ints, best: Ints, clock: Clock) -> float:
    """Read the neurons into `tour`, keep it if it is the best, and return its length: infinite if invalid."""
    return score_tour(tour, space, best, clock) if read_tour(y, tour) else np.inf


@kernel
def score_winners(y: Floats, winners: Ints, visits: Floats, space: Space, best: Ints, clock: Clock) -> float:
    """`score_neurons` for Potts neurons, where only a stop's winner can fire. `visits` is scratch."""
    for city in range(len(y)):
        visits[city] = 0
    for stop, city in enumerate(winners):
        visits[city] += 1
        if visits[city] > 1 or y[city, stop] <= FIRING:  # at exactly a half, a second city may fire too
            return np.inf
    return score_tour(winners, space, best, clock)


def tour_of(y: Floats) -> Ints | None:
    tour = np.empty(len(y), np.int64)
    return tour if read_tour(y, tour) else None

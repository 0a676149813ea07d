"""Tours to start from."""

from typing import Literal, TypeAlias

import numpy as np

from solvers.arrays import Ints
from solvers.kernel import kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space, distance
from solvers.search.greedy import greedy_tour
from solvers.search.stepwise import completed
from solvers.text import Text

Start: TypeAlias = Literal["random", "file", "nearest", "greedy"]
CAPTIONS = {
    "random": Text("Random tour", "随机回路"),
    "file": Text("Cities in order", "按城市顺序"),
    "nearest": Text("Nearest neighbour", "最近邻"),
    "greedy": Text("Greedy edges", "贪心选边"),
}


def start_tour(cities: Cities, start: Start, rng: np.random.Generator) -> Ints:
    """Each begins at the first city."""
    tour = np.arange(len(cities))
    if start == "random":
        rng.shuffle(tour[1:])
    elif start == "nearest":
        _go_to_nearest(cities.space, tour)
    elif start == "greedy":
        tour = completed(greedy_tour(cities))
    return from_first_city(tour)


def from_first_city(tour: Ints) -> Ints:
    return np.roll(tour, -int(tour.argmin()))


@kernel
def _go_to_nearest(space: Space, tour: Ints) -> None:
    for stop in range(1, len(tour)):
        nearest, shortest = stop, np.inf
        for later in range(stop, len(tour)):
            gap = distance(space, tour[stop - 1], tour[later])
            if gap < shortest:
                nearest, shortest = later, gap
        tour[stop], tour[nearest] = tour[nearest], tour[stop]

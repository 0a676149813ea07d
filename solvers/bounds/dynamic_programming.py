"""Dynamic programming over subsets of the cities (Bellman; Held and Karp), in n²·2ⁿ steps.

All paths start at the last city, the home. Of those that visit the same cities and end at the same one,
only the shortest can be part of an optimal tour.
"""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.kernel import kernel
from solvers.problems.cities import Cities


def shortest_tour(cities: Cities) -> Ints:
    home, distances = len(cities) - 1, cities.distances
    paths = np.full((1 << home, home), np.inf)
    _fill(distances, paths)
    tour, unvisited = [home], len(paths) - 1
    while unvisited:
        tour.append(int((paths[unvisited] + distances[tour[-1], :home]).argmin()))
        unvisited ^= 1 << tour[-1]
    return np.array(tour[::-1])


@kernel
def _fill(distances: Floats, paths: Floats) -> None:
    """paths[subset, end] is the shortest path from home through the subset, which has a bit a city."""
    home = paths.shape[1]
    for subset in range(1, len(paths)):
        for end in range(home):
            if subset >> end & 1:
                earlier = subset ^ 1 << end
                shortest = np.inf if earlier else distances[home, end]
                for before in range(home):
                    shortest = min(shortest, paths[earlier, before] + distances[end, before])
                paths[subset, end] = shortest

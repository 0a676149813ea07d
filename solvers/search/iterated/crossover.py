"""Partition crossover: where two tours differ in separate regions, take the shorter way through each."""

import numpy as np

from solvers.arrays import Ints
from solvers.kernel import inner_kernel, kernel
from solvers.problems.metric import Space
from solvers.search.greedy import follow
from solvers.search.moves import edges_only_in
from solvers.search.neighbours.nearest import edge_lengths

_MOST_REGIONS = 30  # each costs a walk round the tour


def merged(space: Space, tour: Ints, other: Ints) -> Ints:
    """`tour`, with each region that `other` crosses more cheaply, unless that would split the tour."""
    removed, added = edges_only_in(tour, other), edges_only_in(other, tour)
    regions = np.arange(len(tour))
    _connect(np.concatenate([removed, added]), regions)
    gains = np.bincount(regions[removed[:, 0]], edge_lengths(space, removed), len(tour))
    gains = gains - np.bincount(regions[added[:, 0]], edge_lengths(space, added), len(tour))
    links, offered, trial = _links(tour), _links(other), tour.copy()
    for region in np.argsort(-gains)[: min(_MOST_REGIONS, np.count_nonzero(gains > 0))]:
        mixed = np.where((regions == region)[:, None], offered, links)
        if follow(mixed, trial):
            links, tour = mixed, trial.copy()
    return tour


def _links(tour: Ints) -> Ints:
    links = np.empty((len(tour), 2), np.int64)
    links[tour, 0], links[tour, 1] = np.roll(tour, -1), np.roll(tour, 1)
    return links


@kernel
def _connect(edges: Ints, regions: Ints) -> None:
    """Name each city's region after one of its cities (union and find)."""
    for edge in range(len(edges)):
        regions[_root(regions, edges[edge, 0])] = _root(regions, edges[edge, 1])
    for city in range(len(regions)):
        regions[city] = _root(regions, city)


@inner_kernel
def _root(regions: Ints, city: int) -> int:
    while regions[city] != city:
        regions[city] = regions[regions[city]]
        city = regions[city]
    return city

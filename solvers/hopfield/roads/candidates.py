"""Which roads have a neuron. Only a few at each city are kept, and the network's own prices choose them.

Each city always keeps its nearest roads and those of the greedy tour, so the candidates always admit a tour.
From time to time every road is priced, at what turning it on would add to F without the penalties.
The cheapest at each city join, so a road that would fire does not stay out for long.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.hopfield.roads.dynamics import Network
from solvers.hopfield.roads.network import Coefficients, Roads, neurons_on, roads_between
from solvers.hopfield.roads.walls import no_walls, rebuilt
from solvers.kernel import inner_kernel, kernel
from solvers.problems.cities import Cities
from solvers.problems.metric import Space, distance
from solvers.search.greedy import greedy_tour
from solvers.search.moves import tour_edges
from solvers.search.neighbours.kd_tree import insert
from solvers.search.neighbours.nearest import empty_lists, listed_edges, near_edges
from solvers.search.stepwise import PIECE_OF_PAIRS, Stepwise

NEAREST, PER_QUADRANT = 5, 1
NO_PAIRS = np.zeros((0, 2), np.int64)
_NOTES = 60


class FirstRoads(NamedTuple):
    roads: Roads  # these are always candidates
    thresholds: Floats
    spacings: Floats


def first_roads(cities: Cities) -> Stepwise[FirstRoads]:
    """Quadrants reach from cluster to cluster, where prices alone leave too few roads."""
    everyone = np.arange(len(cities))
    tour = tour_edges((yield from greedy_tour(cities)))
    nearest = yield from near_edges(cities, everyone, NEAREST)
    laid_out = cities if cities.points is not None else Cities(points=cities.positions)
    around = yield from near_edges(laid_out, everyone, 1, PER_QUADRANT)
    roads = roads_between(cities.space, np.vstack([tour, nearest, around]))
    yield 20 * len(roads.ends)
    sizes, lengths = np.bincount(roads.ends.ravel()), roads.lengths[roads.incident]
    lengths = lengths[np.lexsort((lengths, np.repeat(everyone, sizes)))]
    first, second, fifth = (lengths[roads.firsts[:-1] + np.minimum(rank, sizes - 1)] for rank in (0, 1, 4))
    return FirstRoads(roads, -(first + second) / 4, _spacings(fifth - first, fifth))


def _spacings(spreads: Floats, lengths: Floats) -> Floats:
    """The geometric mean of a city's own spread of lengths and the usual one."""
    known = spreads if spreads.any() else lengths if lengths.any() else np.ones(1)
    usual = float(np.median(known[known > 0]))
    spacings: Floats = usual * np.sqrt((spreads / usual).clip(0.1, 100))
    return spacings


def untaught(first: FirstRoads, penalty: float) -> Network:
    """Every neuron is off."""
    learned = Coefficients(first.thresholds.copy(), penalty * first.spacings, first.spacings)
    neurons = neurons_on(first.roads, NO_PAIRS)
    return Network(first.roads, neurons, learned, no_walls(first.roads), np.zeros((_NOTES, 2)))


def rewired(net: Network, space: Space, pairs: Ints, firing: Ints) -> Network:
    """The same coefficients, with neurons on these roads, on those in use, and on those that are to fire."""
    roads = roads_between(space, np.vstack([pairs, net.roads.ends[net.neurons.used], firing]))
    neurons = neurons_on(roads, firing)
    return net._replace(roads=roads, neurons=neurons, walls=rebuilt(net.walls, roads, neurons))


class Enclosures(NamedTuple):
    """City a lies inside the walls at the places firsts[a] … firsts[a+1]−1, in rising order."""

    firsts: Ints
    walls: Ints
    moats: Floats
    reaches: Floats  # −λ and all those moats


def enclosures(net: Network) -> Enclosures:
    walls, count = net.walls, net.walls.size[0]
    owners = np.repeat(np.arange(count), np.diff(walls.first_members[: count + 1]))
    real = walls.moats[owners] > 0
    members, owners = walls.members[: len(owners)][real], owners[real]
    order, cities = np.argsort(members, kind="stable"), len(net.learned.thresholds)
    reaches = np.bincount(members, walls.moats[owners], cities) - net.learned.thresholds
    firsts = np.searchsorted(members[order], np.arange(cities + 1))
    return Enclosures(firsts, owners[order], walls.moats[owners[order]], reaches)


@dataclass
class Pricing:
    """One pass over all pairs of cities, a piece at a time."""

    around: Enclosures
    cheapest: Ints
    prices: Floats
    done: int = 0  # cities
    work: int = 0

    @classmethod
    def of(cls, net: Network, roads_a_city: int) -> "Pricing":
        return cls(enclosures(net), *empty_lists(len(net.learned.thresholds), roads_a_city))

    def go_on(self, space: Space) -> int:
        first = self.done
        self.done = min(first + 1 + PIECE_OF_PAIRS // (len(self.prices) - first), len(self.prices))
        work = _price(space, self.around, first, self.done, self.cheapest, self.prices)
        self.work += work
        return work

    @property
    def chosen(self) -> Ints | None:
        count = len(self.prices)
        return listed_edges(np.arange(count), 0, self.cheapest) if self.done == count else None


@kernel
def _price(space: Space, around: Enclosures, first: int, end: int, cheapest: Ints, prices: Floats) -> int:
    work = 0
    for a in range(first, end):
        work += (len(prices) - a) // 2
        for b in range(a + 1, len(prices)):
            price = distance(space, a, b) - around.reaches[a] - around.reaches[b]
            if price < max(prices[a, -1], prices[b, -1]):
                price += 2 * _shared_moats(around, a, b)  # a road inside a wall does not cross it
                work += 4
                if price < prices[a, -1]:
                    insert(cheapest[a], prices[a], b, price)
                if price < prices[b, -1]:
                    insert(cheapest[b], prices[b], a, price)
    return work


@inner_kernel
def _shared_moats(around: Enclosures, a: int, b: int) -> float:
    here, there, shared = around.firsts[a], around.firsts[b], 0.0
    while here < around.firsts[a + 1] and there < around.firsts[b + 1]:
        one, other = around.walls[here], around.walls[there]
        if one == other:
            shared += around.moats[here]
        here, there = here + (one <= other), there + (other <= one)
    return shared

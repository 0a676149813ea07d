"""Neurons descend, and at each minimum the coefficients go up their own derivatives.

    F = Σ d·x + Σ A/2·(degree − 2)² + Σ λ·(degree − 2) + Σ μ·(2 − cut)

The sums are over roads, cities, cities and walls. Only a city or a wall at fault has a derivative, and
only there can a neuron come to flip, so only `energy_terms` and `fade` go through the whole map.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats
from solvers.hopfield.engines.subset import include, take
from solvers.hopfield.roads.network import Coefficients, Neurons, Roads
from solvers.hopfield.roads.walls import NONE, Walls, is_faulty
from solvers.kernel import inline_kernel, inner_kernel, kernel
from solvers.problems.metric import Space, distance

NO_ROAD = -1
WALL_SPACING = 1 / 32  # of s, in the size of a moat's step
ROUNDING = 1e-12  # of a sum's terms: a smaller fall of the energy is a tie


class Network(NamedTuple):
    roads: Roads
    neurons: Neurons
    learned: Coefficients
    walls: Walls
    notes: Floats  # for the page: each coefficient of the latest learning step before it, and its step's size


class Rates(NamedTuple):
    penalty: float  # p
    threshold: float  # η
    moat: float  # κ
    noise: float  # the mean of ξ


@kernel
def energy_terms(net: Network) -> tuple[float, float, float, float]:
    """The four sums of F."""
    length = penalties = thresholds = moats = 0.0
    for road in range(len(net.neurons.on)):
        length += net.roads.lengths[road] * net.neurons.on[road]
    for city in range(len(net.neurons.degrees)):
        excess = net.neurons.degrees[city] - 2
        penalties += net.learned.penalties[city] / 2 * excess**2
        thresholds += net.learned.thresholds[city] * excess
    for wall in range(net.walls.size[0]):
        moats += net.walls.moats[wall] * (2 - net.walls.cuts[wall])
    return length, penalties, thresholds, moats


@inline_kernel
def change_by_flipping(neurons: Neurons, learned: Coefficients, road: int, a: int, b: int) -> float:
    """ΔF, for the road between cities a and b."""
    slope = neurons.costs[road] + _slope(neurons, learned, a) + _slope(neurons, learned, b)
    return float((-slope if neurons.on[road] else slope) + (learned.penalties[a] + learned.penalties[b]) / 2)


@inner_kernel
def _slope(neurons: Neurons, learned: Coefficients, city: int) -> float:
    return float(learned.thresholds[city] + learned.penalties[city] * (neurons.degrees[city] - 2))


@inner_kernel
def next_flip(net: Network) -> tuple[int, float, int]:
    """The road that lowers F most at an unsettled city, or `NO_ROAD`; its ΔF; and the work done."""
    roads, neurons, learned, work = net.roads, net.neurons, net.learned, 0
    while neurons.unsettled.size[0]:
        city = take(neurons.unsettled, neurons.unsettled.size[0] - 1)
        best, lowest = roads.firsts[city], 0.0
        for place in range(roads.firsts[city], roads.firsts[city + 1]):
            change = change_by_flipping(neurons, learned, roads.incident[place], city, roads.others[place])
            if change < lowest:
                best, lowest = place, change
            work += 1
        if lowest < 0:
            road, other = roads.incident[best], roads.others[best]
            terms = abs(neurons.costs[road]) + _size(learned, city) + _size(learned, other)
            if lowest < -ROUNDING * terms:
                return int(road), lowest, work
    return NO_ROAD, 0.0, work


@inner_kernel
def _size(learned: Coefficients, city: int) -> float:
    return float(abs(learned.thresholds[city]) + learned.penalties[city])


@inner_kernel
def flip(net: Network, road: int) -> int:
    neurons, walls, work = net.neurons, net.walls, 0
    neurons.on[road], neurons.used[road] = not neurons.on[road], True
    more = 1 if neurons.on[road] else -1
    for end in range(2):
        city = net.roads.ends[road, end]
        neurons.degrees[city] += more
        neurons.links[city] ^= net.roads.ends[road, 1 - end]
        include(neurons.unsettled, city)
        include(neurons.changed, city)
        include(neurons.faulty, city)
    crossing = walls.last_crossings[road]
    while crossing != NONE:
        wall = walls.crossed_walls[crossing]
        walls.cuts[wall] += more
        if is_faulty(walls, wall):
            include(walls.faulty, wall)
        crossing, work = walls.next_crossings[crossing], work + 1
    return work


@inner_kernel
def drop_mended(net: Network) -> int:
    """Leave only faults in the lists of faults. Returns how many walls no road crosses."""
    cities, walls, closed = net.neurons.faulty, net.walls, 0
    for place in range(cities.size[0] - 1, -1, -1):
        if net.neurons.degrees[cities.items[place]] == 2:
            take(cities, place)
    for place in range(walls.faulty.size[0] - 1, -1, -1):
        closed += walls.cuts[walls.faulty.items[place]] == 0
        if not is_faulty(walls, walls.faulty.items[place]):
            take(walls.faulty, place)
    return closed


@inner_kernel
def learn_at_cities(net: Network, rates: Rates, rng: np.random.Generator) -> float:
    """Returns the rise of F. A step grows with A, so that a fault in a deep valley does not take for ever."""
    faulty, learned, rise = net.neurons.faulty, net.learned, 0.0
    for place in range(faulty.size[0]):
        city, noise = faulty.items[place], 2 * rates.noise * rng.random()
        excess, size = net.neurons.degrees[city] - 2, learned.spacings[city] + learned.penalties[city]
        _note(net.notes, 2 * place, learned.thresholds[city], noise * size)
        _note(net.notes, 2 * place + 1, learned.penalties[city], size)
        threshold = rates.threshold * noise * size * excess
        penalty = rates.penalty * size * excess**2 / 2
        learned.thresholds[city] += threshold
        learned.penalties[city] += penalty
        rise += threshold * excess + penalty * excess**2 / 2
        include(net.neurons.unsettled, city)
    return rise


@inner_kernel
def learn_at_walls(net: Network, rates: Rates, rng: np.random.Generator) -> tuple[float, int]:
    """Returns the rise of F, and the work done.

    A step grows with the gap, which is how far μ is from flipping a road. So a moat soon fills the space
    round a cluster, however wide that is, and does not overshoot.
    """
    walls, neurons, ends, rise, work = net.walls, net.neurons, net.roads.ends, 0.0, 0
    for place in range(walls.faulty.size[0]):
        wall, noise = walls.faulty.items[place], 2 * rng.random()
        lack = 2 - walls.cuts[wall]
        crossing = walls.crossing_roads[walls.first_crossings[wall] : walls.first_crossings[wall + 1]]
        gap, nearest = np.inf, ends[0, 0]
        for road in crossing:
            if neurons.on[road] == (lack < 0):
                change = change_by_flipping(neurons, net.learned, road, ends[road, 0], ends[road, 1])
                if change < gap:
                    gap, nearest = change, ends[road, 0]
        size = max(gap, 0.0) + noise * WALL_SPACING * net.learned.spacings[nearest]
        _note(net.notes, 2 * neurons.faulty.size[0] + place, walls.moats[wall], size)
        widening = max(rates.moat * size * lack, -walls.moats[wall])
        walls.moats[wall] += widening
        for road in crossing:
            neurons.costs[road] -= widening
        if abs(widening) > gap:
            for road in crossing:
                if change_by_flipping(neurons, net.learned, road, ends[road, 0], ends[road, 1]) < 0:
                    include(neurons.unsettled, ends[road, 0])
        rise, work = rise + widening * lack, work + len(crossing)
    return rise, work


@inner_kernel
def _note(notes: Floats, row: int, before: float, size: float) -> None:
    if row < len(notes):
        notes[row, 0], notes[row, 1] = before, size


@inner_kernel
def fade(net: Network, space: Space, centre: int, radius: float) -> float:
    """The penalties round a city go, and with them all that held a poor tour together there.

    Returns the fall of F, which is 0 at a tour.
    """
    fall = 0.0
    for city in range(len(net.learned.penalties)):
        if distance(space, centre, city) <= radius:
            fall += net.learned.penalties[city] / 2 * (net.neurons.degrees[city] - 2) ** 2
            net.learned.penalties[city] = 0.0
            include(net.neurons.unsettled, city)
    return fall

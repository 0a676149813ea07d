"""What happens to a growing ring between temperatures: it gains points, is tuned to its load, and is shaken.

Detail finer than T cannot form, so points about T apart are enough, and only where there are cities.
"""

import math

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.elastic.net.dynamics import Pull, Scratch
from solvers.elastic.ring import after, link_length, ring_length, squared_gap
from solvers.kernel import kernel

FEWEST_POINTS = 16

# Lengths in units of T.
_MERGE_BELOW = 1.2
_SPLIT_ABOVE = 1.4
_IDLE_MERGE_BELOW = 8.0
_IDLE_SPLIT_ABOVE = 10.0
_SHORTEST_LINK = 0.5

# Loads in cities.
_IDLE = 1e-4
_BUSY = 1e-2
_BASE_LOAD = 0.2

_LOAD_WINDOW = 8  # ring points
_TENSION_UNIT = 0.1  # makes the textbook's γ = 10 right for a growing ring too
_SHAKE_MEMORY = 0.9  # neighbours are shaken alike, since tension would undo a zigzag at once


@kernel
def respace(points: Floats, size: int, pins: Ints, temperature: float, pull: Pull, scratch: Scratch) -> int:
    """Drop crowded and idle points and halve long links, in the room that `points` has. Returns the size."""
    ring, fresh, loads, renumbered = points[:size], scratch.vectors, scratch.numbers, scratch.more_numbers
    # Empty country needs few points, however cold it gets.
    idle_unit = max(temperature, 0.2 * ring_length(ring) / len(pull.nearest))
    count = passed = 0
    for point in range(size):
        ahead, total = after(point, size), count + size - point
        load = pull.load[point] + pull.load[ahead]
        pinned = passed < len(pins) and point == pins[passed]
        needed = pinned or (passed % 2 == 1 and point == pins[passed - 1] + 1)  # a strand keeps a free point
        passed += pinned
        if 0 < point < size - 1 and total > FEWEST_POINTS and not needed:
            idle = load + pull.load[point - 1] < _IDLE
            limit = _IDLE_MERGE_BELOW * idle_unit if idle else _MERGE_BELOW * temperature
            if squared_gap(fresh, count - 1, ring, ahead) < limit**2:
                loads[count - 1] += pull.load[point]
                renumbered[point] = count - 1
                continue
        limit = _SPLIT_ABOVE * temperature if load > _BUSY else _IDLE_SPLIT_ABOVE * idle_unit
        cold = pinned and passed % 2 == 0  # the link from one strand to the next
        pieces = 2 if total < len(points) and not cold and link_length(ring, point) > limit else 1
        renumbered[point] = count
        for piece in range(pieces):
            loads[count] = pull.load[point] / pieces
            for axis in range(ring.shape[1]):
                fresh[count, axis] = ring[point, axis] + piece / 2 * (ring[ahead, axis] - ring[point, axis])
            count += 1
    for point in range(count):
        pull.load[point] = loads[point]
        for axis in range(ring.shape[1]):
            points[point, axis] = fresh[point, axis]
    for city in range(len(pull.nearest)):
        pull.nearest[city] = int(renumbered[pull.nearest[city]])
    for each in range(len(pins)):
        pins[each] = int(renumbered[pins[each]])
    return count


@kernel
def set_stiffness(ring: Floats, stiffness: Floats, temperature: float, load: Floats, tension: float) -> None:
    """Set each link's γ so that it pulls in proportion to the cities around it, whatever its length.

    With one γ for all, long links would drag the points out of clusters, and leave the ring slack in them.
    """
    size, half = len(ring), _LOAD_WINDOW // 2
    around = 0.0
    for point in range(-half, half):
        around += load[point % size]
    entering, leaving = half, size - half
    for point in range(size):
        around += load[entering] - load[leaving]
        entering, leaving = after(entering, size), after(leaving, size)
        length = max(link_length(ring, point), _SHORTEST_LINK * temperature)
        stiffness[point] = tension * _TENSION_UNIT * (_BASE_LOAD + around / _LOAD_WINDOW) / length


@kernel
def shake(ring: Floats, spread: float, rng: np.random.Generator) -> None:
    """Displace the ring by a smooth random wave, so that a city can change from one strand to another."""
    novelty = math.sqrt(12 * (1 - _SHAKE_MEMORY**2))  # a uniform draw has the variance 1/12
    for axis in range(ring.shape[1]):
        wave = 0.0
        for point in range(len(ring)):
            wave = _SHAKE_MEMORY * wave + novelty * (rng.random() - 0.5)
            ring[point, axis] += spread * wave

"""Every tour of a few cities, numbered, and which are neighbours under a move."""

from functools import cache
from itertools import permutations

import numpy as np

from solvers.arrays import Ints
from solvers.search.moves import moved
from solvers.search.neighbourhoods import KINDS, Moves, neighbourhood_size, nth_move

MOST_CITIES = 9  # which have 20,160 tours; ten have 181,440


@cache
def all_tours(count: int) -> Ints:
    """One to a row. Each starts at city 0, and is listed in one direction only."""
    return np.array([(0, *rest) for rest in permutations(range(1, count)) if rest[0] < rest[-1]])


def tour_number(tour: Ints) -> int:
    """Its row in `all_tours`, from whichever city and in whichever direction it is written."""
    return int(_numbers(len(tour))[_codes(np.roll(tour, -tour.argmin()))])


@cache
def neighbours(count: int, moves: Moves) -> Ints:
    """For each tour, the numbers of those one move away. The moves are local search's own."""
    kind, tours, stops = KINDS.index(moves), all_tours(count), np.arange(count)
    shuffles = [moved(stops, nth_move(kind, count, each)) for each in range(neighbourhood_size(kind, count))]
    return np.column_stack([_numbers(count)[_codes(tours[:, shuffle])] for shuffle in shuffles])


@cache
def _numbers(count: int) -> Ints:
    """Tours' numbers by their codes."""
    tours, numbers = all_tours(count), np.zeros((count - 1) ** (count - 2), np.uint16)
    numbers[_codes(tours)] = numbers[_codes(np.roll(tours[:, ::-1], 1, axis=1))] = np.arange(len(tours))
    return numbers


def _codes(tours: Ints) -> Ints:
    """The cities as the digits of one number. The first is always 0, and the last is the one left over."""
    count = tours.shape[-1]
    codes: Ints = (tours[..., 1:-1] - 1) @ (count - 1) ** np.arange(count - 2)
    return codes

"""The cities that are awake, in the order of waking. The others have their "don't look" bits set."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Bools, Indices, Ints
from solvers.kernel import inner_kernel
from solvers.search.moves import wrapped

FRONT, SIZE = range(2)


class Queue(NamedTuple):
    ring: Indices
    awake: Bools
    extent: Ints


def full_queue(tour: Ints) -> Queue:
    return Queue(tour.astype(np.uint32), np.ones(len(tour), np.bool_), np.array([0, len(tour)], np.int64))


@inner_kernel
def wake(queue: Queue, city: int) -> None:
    ring, awake, extent = queue
    if not awake[city]:
        ring[wrapped(extent[FRONT] + extent[SIZE], len(ring))], awake[city] = city, True
        extent[SIZE] += 1


@inner_kernel
def next_awake(queue: Queue) -> int:
    ring, awake, extent = queue
    city = ring[extent[FRONT]]
    awake[city], extent[FRONT], extent[SIZE] = False, wrapped(extent[FRONT] + 1, len(ring)), extent[SIZE] - 1
    return int(city)

"""A tour that knows each city's stop, and a journal of the stops rewritten since it was last kept."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Indices, Ints
from solvers.kernel import inner_kernel
from solvers.search.moves import wrapped

_ENTRIES = 64


class Circuit(NamedTuple):
    tour: Indices
    stops: Indices  # tour[stops[city]] is the city


class Journal(NamedTuple):
    stretches: Ints  # each a first stop and a count
    size: Ints


def new_circuit(tour: Ints) -> Circuit:
    stops = np.empty(len(tour), np.uint32)
    stops[tour] = np.arange(len(tour))
    return Circuit(tour.astype(np.uint32), stops)


def new_journal() -> Journal:
    return Journal(np.zeros((_ENTRIES, 2), np.int64), np.zeros(1, np.int64))


@inner_kernel
def beside(circuit: Circuit, city: int, way: int) -> int:
    """The next city (way = 1) or the one before (way = −1)."""
    return int(circuit.tour[wrapped(circuit.stops[city] + way, len(circuit.tour))])


@inner_kernel
def joined(circuit: Circuit, a: int, b: int) -> bool:
    return beside(circuit, a, 1) == b or beside(circuit, a, -1) == b


@inner_kernel
def note(journal: Journal, first: int, count: int, n: int) -> None:
    stretches, size = journal
    if size[0] == len(stretches) or (size[0] and stretches[0, 1] == n):
        size[0], first, count = 0, 0, n  # a full journal becomes one entry: everything
    stretches[size[0], 0], stretches[size[0], 1] = first, count
    size[0] += 1


@inner_kernel
def copy_noted(journal: Journal, source: Circuit, target: Circuit) -> int:
    """Make the two alike again: this keeps a change or undoes it. Returns the stops copied."""
    (stretches, size), n, total = journal, len(source.tour), 0
    for entry in range(size[0]):
        total += stretches[entry, 1]
    if 8 * total > n:  # a plain copy is that much quicker a stop
        for stop in range(n):
            target.tour[stop], target.stops[stop] = source.tour[stop], source.stops[stop]
        size[0], total = 0, n // 8
    for entry in range(size[0]):
        for lap_stop in range(stretches[entry, 0], stretches[entry, 0] + stretches[entry, 1]):
            stop = wrapped(lap_stop, n)
            target.tour[stop], target.stops[source.tour[stop]] = source.tour[stop], stop
    size[0] = 0
    return total

"""A move in the making: the tour cut open into a path, and kept as a short list of its pieces.

Trying a move only rearranges the list. The tour itself is rewritten once, for a move that is taken.
A city's *place* counts along the tour from the first cut; its *rank* counts along the rearranged path.
"""

from collections.abc import MutableSequence
from typing import NamedTuple, Protocol, cast

import numpy as np

from solvers.arrays import Indices, Record
from solvers.kernel import inner_kernel
from solvers.search.iterated.circuit import Circuit, Journal, note
from solvers.search.moves import EXCHANGE, FLIP_FIRST, FLIP_SECOND, Move, wrapped

MOST_EDGES = 50  # that one move replaces


class Head(Record):
    origin: int  # the stop at place 0
    way: int  # that places count
    count: int  # of pieces


class Piece(Protocol):
    """The places low … low+count−1, run through in `way` from `rank` on. A row of four 32-bit numbers."""

    low: int
    count: int
    way: int
    rank: int


class Segments(NamedTuple):
    head: Head
    pieces: MutableSequence[Piece]


def new_segments() -> Segments:
    pieces = np.zeros(MOST_EDGES + 2, [(name, np.int32) for name in Piece.__annotations__])
    return Segments(Head(), cast(MutableSequence[Piece], pieces))


@inner_kernel
def cut_open(segments: Segments, circuit: Circuit, city: int, way: int) -> None:
    """The path starts beside `city`, leads away from it, and ends at it."""
    n, piece = len(circuit.tour), segments.pieces[0]
    segments.head.origin, segments.head.way, segments.head.count = (
        wrapped(circuit.stops[city] + way, n),
        way,
        1,
    )
    piece.low, piece.count, piece.way, piece.rank = 0, n, 1, 0


@inner_kernel
def place_of(segments: Segments, circuit: Circuit, city: int) -> int:
    place: int = (circuit.stops[city] - segments.head.origin) * segments.head.way
    return place + len(circuit.tour) * (place < 0)


@inner_kernel
def city_at(segments: Segments, circuit: Circuit, place: int) -> int:
    return int(circuit.tour[wrapped(segments.head.origin + place * segments.head.way, len(circuit.tour))])


@inner_kernel
def locate(segments: Segments, place: int) -> tuple[int, int]:
    """The rank of a place, and the index of the piece that holds it."""
    holder = 0
    for index in range(1, segments.head.count):
        inside = np.uint32(place - segments.pieces[index].low) < np.uint32(segments.pieces[index].count)
        holder += index * int(inside)
    piece = segments.pieces[holder]
    return piece.rank + (place - first_place(piece)) * piece.way, holder


@inner_kernel
def first_place(piece: Piece) -> int:
    return int(piece.low + (piece.count - 1) * (piece.way < 0))


@inner_kernel
def last_place(piece: Piece) -> int:
    return int(piece.low + (piece.count - 1) * (piece.way > 0))


@inner_kernel
def rearrange(segments: Segments, move: Move) -> None:
    """Like `apply_move`, with ranks for stops."""
    way, i, j, k = move
    first, middle, end = _cut_after(segments, i), _cut_after(segments, j), _cut_after(segments, k)
    exchange = way & EXCHANGE != 0
    if (way & FLIP_FIRST != 0) != exchange:
        _flip(segments, first, middle)
    if (way & FLIP_SECOND != 0) != exchange:
        _flip(segments, middle, end)
    if exchange:
        _flip(segments, first, end)
    for index in range(segments.head.count):
        before = segments.pieces[index - 1]
        segments.pieces[index].rank = before.rank + before.count if index else 0


@inner_kernel
def _cut_after(segments: Segments, rank: int) -> int:
    """Make a piece begin after this rank, and return its index."""
    pieces, index = segments.pieces, 0
    while index < segments.head.count and pieces[index].rank <= rank:
        index += 1
    if index == 0 or pieces[index - 1].rank + pieces[index - 1].count == rank + 1:
        return index
    for later in range(segments.head.count, index - 1, -1):
        pieces[later] = pieces[later - 1]
    segments.head.count += 1
    front, back = pieces[index - 1], pieces[index]
    front.count = rank + 1 - front.rank
    back.count, back.rank = back.count - front.count, rank + 1
    if front.way > 0:
        back.low += front.count
    else:
        front.low += back.count
    return index


@inner_kernel
def _flip(segments: Segments, first: int, end: int) -> None:
    for offset in range((end - first + 1) // 2):
        a, b = segments.pieces[first + offset], segments.pieces[end - 1 - offset]
        a.low, b.low, a.count, b.count = b.low, a.low, b.count, a.count
        a.way, b.way = -b.way, -a.way


@inner_kernel
def list_edges(segments: Segments, circuit: Circuit, removed: Indices, added: Indices) -> None:
    """The edges that closing the path would remove and add: one of each for every piece."""
    for index in range(segments.head.count):
        piece, following = segments.pieces[index], segments.pieces[wrapped(index + 1, segments.head.count)]
        removed[index, 0] = city_at(segments, circuit, piece.low - 1)
        removed[index, 1] = city_at(segments, circuit, piece.low)
        added[index, 0] = city_at(segments, circuit, last_place(piece))
        added[index, 1] = city_at(segments, circuit, first_place(following))


@inner_kernel
def rewrite(segments: Segments, circuit: Circuit, journal: Journal, spare: Indices) -> int:
    """Write the segments into the tour. Its largest piece stays where it is. Returns the stops rewritten."""
    (head, pieces), (tour, stops), n, largest = segments, circuit, len(circuit.tour), 0
    for index in range(head.count):
        largest = index if pieces[index].count > pieces[largest].count else largest
    fixed = pieces[largest]
    onward, count = fixed.way * head.way, 0  # the way through the list that runs up the stops
    for step in range(1, head.count):
        piece = pieces[wrapped(largest + step * onward, head.count)]
        stop = head.origin + head.way * (first_place(piece) if onward > 0 else last_place(piece))
        _read(tour, wrapped(stop, n), piece.way * head.way * onward, spare, count, piece.count)
        count += piece.count
    first = wrapped(head.origin + head.way * (last_place(fixed) if onward > 0 else first_place(fixed)), n) + 1
    for index in range(count):
        target = np.uint32(first + index - n * (first + index >= n))
        tour[target], stops[spare[index]] = spare[index], target
    note(journal, first, count, n)
    return count


@inner_kernel
def _read(tour: Indices, stop: int, way: int, spare: Indices, filled: int, count: int) -> None:
    """In two runs, before and after the array's end, so that each is a plain copy."""
    while count:
        run = min(count, len(tour) - stop if way > 0 else stop + 1)
        if way > 0:
            for index in range(run):
                spare[np.uint64(filled + index)] = tour[np.uint64(stop + index)]
        else:
            for index in range(run):
                spare[np.uint64(filled + index)] = tour[np.uint64(stop - index)]
        stop, filled, count = 0 if way > 0 else len(tour) - 1, filled + run, count - run

"""A move in the making: the tour cut open into a path, and kept as a short list of its pieces.

Trying a move only rearranges the list. The tour itself is rewritten once, for a move that is taken.
A city's *place* counts along the tour from the first cut; its *rank* counts along the draft.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import AnyRecord, new_record
from solvers.kernel import inner_kernel
from solvers.search.iterated.circuit import Circuit, Indices, Journal, note, wrapped
from solvers.search.moves import EXCHANGE, FLIP_FIRST, FLIP_SECOND, Move

MOST_EDGES = 50  # that one move replaces

_HEAD = np.dtype([("origin", np.int64), ("way", np.int64), ("size", np.int64)])
_PIECE = np.dtype([(name, np.int32) for name in ("low", "count", "way", "rank")])


class Draft(NamedTuple):
    head: AnyRecord  # the stop at place 0, the way that places count, and the number of pieces
    pieces: NDArray[np.void]  # the places low … low+count−1, run through in `way` from `rank` on


def new_draft() -> Draft:
    return Draft(new_record(_HEAD), np.zeros(MOST_EDGES + 2, _PIECE))


@inner_kernel
def cut_open(draft: Draft, circuit: Circuit, city: int, way: int) -> None:
    """The path starts beside `city`, leads away from it, and ends at it."""
    n, piece = len(circuit.tour), draft.pieces[0]
    draft.head.origin, draft.head.way, draft.head.size = wrapped(circuit.stops[city] + way, n), way, 1
    piece["low"], piece["count"], piece["way"], piece["rank"] = 0, n, 1, 0


@inner_kernel
def place_of(draft: Draft, circuit: Circuit, city: int) -> int:
    place: int = (circuit.stops[city] - draft.head.origin) * draft.head.way
    return place + len(circuit.tour) * (place < 0)


@inner_kernel
def city_at(draft: Draft, circuit: Circuit, place: int) -> int:
    return int(circuit.tour[wrapped(draft.head.origin + place * draft.head.way, len(circuit.tour))])


@inner_kernel
def locate(draft: Draft, place: int) -> tuple[int, int]:
    """The rank of a place, and the index of the piece that holds it."""
    holder = 0
    for index in range(1, draft.head.size):
        inside = np.uint32(place - draft.pieces[index]["low"]) < np.uint32(draft.pieces[index]["count"])
        holder += index * int(inside)
    piece = draft.pieces[holder]
    return piece["rank"] + (place - first_place(piece)) * piece["way"], holder


@inner_kernel
def first_place(piece: AnyRecord) -> int:
    return int(piece["low"] + (piece["count"] - 1) * (piece["way"] < 0))


@inner_kernel
def last_place(piece: AnyRecord) -> int:
    return int(piece["low"] + (piece["count"] - 1) * (piece["way"] > 0))


@inner_kernel
def rearrange(draft: Draft, move: Move) -> None:
    """Like `apply_move`, with ranks for stops."""
    way, i, j, k = move
    first, middle, end = _cut_after(draft, i), _cut_after(draft, j), _cut_after(draft, k)
    exchange = way & EXCHANGE != 0
    if (way & FLIP_FIRST != 0) != exchange:
        _flip(draft, first, middle)
    if (way & FLIP_SECOND != 0) != exchange:
        _flip(draft, middle, end)
    if exchange:
        _flip(draft, first, end)
    for index in range(draft.head.size):
        before = draft.pieces[index - 1]
        draft.pieces[index]["rank"] = before["rank"] + before["count"] if index else 0


@inner_kernel
def _cut_after(draft: Draft, rank: int) -> int:
    """Make a piece begin after this rank, and return its index."""
    pieces, index = draft.pieces, 0
    while index < draft.head.size and pieces[index]["rank"] <= rank:
        index += 1
    if index == 0 or pieces[index - 1]["rank"] + pieces[index - 1]["count"] == rank + 1:
        return index
    for later in range(draft.head.size, index - 1, -1):
        pieces[later] = pieces[later - 1]
    draft.head.size += 1
    front, back = pieces[index - 1], pieces[index]
    front["count"] = rank + 1 - front["rank"]
    back["count"], back["rank"] = back["count"] - front["count"], rank + 1
    if front["way"] > 0:
        back["low"] += front["count"]
    else:
        front["low"] += back["count"]
    return index


@inner_kernel
def _flip(draft: Draft, first: int, end: int) -> None:
    for offset in range((end - first + 1) // 2):
        a, b = draft.pieces[first + offset], draft.pieces[end - 1 - offset]
        a["low"], b["low"], a["count"], b["count"] = b["low"], a["low"], b["count"], a["count"]
        a["way"], b["way"] = -b["way"], -a["way"]


@inner_kernel
def list_edges(draft: Draft, circuit: Circuit, removed: Indices, added: Indices) -> None:
    """The edges that closing the draft would remove and add: one of each for every piece."""
    for index in range(draft.head.size):
        piece, following = draft.pieces[index], draft.pieces[wrapped(index + 1, draft.head.size)]
        removed[index, 0] = city_at(draft, circuit, piece["low"] - 1)
        removed[index, 1] = city_at(draft, circuit, piece["low"])
        added[index, 0] = city_at(draft, circuit, last_place(piece))
        added[index, 1] = city_at(draft, circuit, first_place(following))


@inner_kernel
def rewrite(draft: Draft, circuit: Circuit, journal: Journal, spare: Indices) -> int:
    """Make the draft the tour. Its largest piece stays where it is. Returns the stops rewritten."""
    (head, pieces), (tour, stops), n, largest = draft, circuit, len(circuit.tour), 0
    for index in range(head.size):
        largest = index if pieces[index]["count"] > pieces[largest]["count"] else largest
    fixed = pieces[largest]
    onward, count = fixed["way"] * head.way, 0  # the way through the list that runs up the stops
    for step in range(1, head.size):
        piece = pieces[wrapped(largest + step * onward, head.size)]
        stop = head.origin + head.way * (first_place(piece) if onward > 0 else last_place(piece))
        _read(tour, wrapped(stop, n), piece["way"] * head.way * onward, spare, count, piece["count"])
        count += piece["count"]
    first = wrapped(head.origin + head.way * (last_place(fixed) if onward > 0 else first_place(fixed)), n) + 1
    for index in range(count):
        stop = np.uint32(first + index - n * (first + index >= n))
        tour[stop], stops[spare[index]] = spare[index], stop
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

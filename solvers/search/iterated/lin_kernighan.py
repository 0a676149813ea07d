"""Lin and Kernighan's search for one move, of whatever depth it takes.

Remove the edge t1–t2. From the free end t2 add an edge to a candidate t3 and remove t3–t4; then add t4–t5
and remove t5–t6. That is one link: any 3-opt move, Or-opt among them. If joining the free end back to t1
shortens the tour, stop. Otherwise keep the link that has gained most, and search on from its free end.
The gain so far must stay positive, and an edge that was added is never removed.
"""

import numpy as np

from solvers.kernel import inner_kernel, inner_part
from solvers.problems.metric import Space, distance
from solvers.search.iterated.circuit import Circuit, beside
from solvers.search.iterated.segments import Segments, city_at, cut_open, locate, place_of, rearrange
from solvers.search.moves import EXCHANGE, FLIP_FIRST, FLIP_SECOND, Move
from solvers.search.neighbours.candidates import Candidates

_NOISE = 1e-10  # of a gain: penalties make ties inexact


@inner_part
def find_move(
    space: Space, near: Candidates, circuit: Circuit, segments: Segments, t1: int, way: int, depth: int
) -> tuple[bool, int]:
    """Whether the segments now hold a shorter tour, at most `depth` edges away; and the work done."""
    cut_open(segments, circuit, t1, way)
    end = beside(circuit, t1, way)
    gain, work = _cost(space, near, t1, end), 2
    while segments.head.count + 2 <= depth:
        link, end, gain, closes, tried = _best_link(space, near, circuit, segments, t1, end, gain)
        work += 3 * tried + 10
        if gain <= -np.inf:
            break
        rearrange(segments, link)
        if closes:
            return True, work
    return False, work


@inner_part
def _best_link(
    space: Space, near: Candidates, circuit: Circuit, segments: Segments, t1: int, t2: int, gain: float
) -> tuple[Move, int, float, bool, int]:
    """The link, its free end, the gain with it, whether it closes to a shorter tour, and the edges tried."""
    best, best_end, best_gain, tried = Move(0, 0, 0, 0), t2, -np.inf, 0
    for first in range(near.cities.shape[1]):
        t3, gain3 = near.cities[t2, first], gain - near.costs[t2, first]
        if gain3 <= 0:
            break
        place3 = place_of(segments, circuit, t3)
        rank3, holder = locate(segments, place3)
        piece3 = segments.pieces[holder]
        for side4 in range(-1, 2, 2):
            rank4 = rank3 + side4
            if rank3 < 2 or not 0 <= rank4 - piece3.rank < piece3.count:
                continue
            t4 = city_at(segments, circuit, place3 + side4 * piece3.way)
            gain4 = gain3 + _cost(space, near, t3, t4)
            tried += 1
            if side4 < 0 and _closes(space, near, t4, t1, gain4):
                return Move(FLIP_FIRST, -1, rank4, rank4), t4, gain4, True, tried
            for second in range(near.cities.shape[1]):
                t5, gain5 = near.cities[t4, second], gain4 - near.costs[t4, second]
                if gain5 <= 0:
                    break
                place5 = place_of(segments, circuit, t5)
                rank5, holder = locate(segments, place5)
                piece5 = segments.pieces[holder]
                tried += 1
                if abs(rank5 - rank4) == 1 or (side4 > 0 and rank5 > rank3):
                    continue
                # With t4 after t3, t2…t3 is a loop that either edge at t5 opens. Otherwise one edge will do.
                side6 = -1 if side4 > 0 or rank5 > rank3 else 1
                for side in range(side6, 2 if side4 > 0 else side6 + 1, 2):
                    if not 0 <= rank5 + side - piece5.rank < piece5.count:
                        continue
                    t6 = city_at(segments, circuit, place5 + side * piece5.way)
                    gain6 = gain5 + _cost(space, near, t5, t6)
                    if _closes(space, near, t6, t1, gain6):
                        return _link(rank3, rank4, rank5, rank5 + side), t6, gain6, True, tried
                    if gain6 > best_gain and gain6 > near.costs[t6, 0]:
                        best, best_end, best_gain = _link(rank3, rank4, rank5, rank5 + side), t6, gain6
    return best, best_end, best_gain, False, tried


@inner_kernel
def _link(rank3: int, rank4: int, rank5: int, rank6: int) -> Move:
    cut4, cut6 = min(rank3, rank4), min(rank5, rank6)
    if rank4 > rank3:
        return Move(EXCHANGE if rank6 > rank5 else FLIP_FIRST | FLIP_SECOND, -1, cut6, cut4)
    if rank5 > rank3:
        return Move(EXCHANGE | FLIP_SECOND, -1, cut4, cut6)
    return Move(EXCHANGE | FLIP_FIRST, -1, cut6, cut4)


@inner_kernel
def _closes(space: Space, near: Candidates, end: int, t1: int, gain: float) -> bool:
    return gain - _cost(space, near, end, t1) > _NOISE * abs(gain)


@inner_kernel
def _cost(space: Space, near: Candidates, a: int, b: int) -> float:
    return float(distance(space, a, b) + near.penalties[a] + near.penalties[b])

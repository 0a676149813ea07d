"""Iterated local search: kick the tour, improve it round the kick, then keep the result or undo it."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Indices, Ints, Record
from solvers.clock import MOMENT, Clock, tally
from solvers.kernel import inner_kernel, inner_part
from solvers.problems.metric import Space, distance, tour_length
from solvers.search.iterated.circuit import (
    Circuit,
    Journal,
    beside,
    copy_noted,
    joined,
    new_circuit,
    new_journal,
)
from solvers.search.iterated.kick import plan_kick
from solvers.search.iterated.lin_kernighan import find_move
from solvers.search.iterated.queue import SIZE, Queue, full_queue, next_awake, wake
from solvers.search.iterated.segments import MOST_EDGES, Segments, list_edges, new_segments, rewrite
from solvers.search.moves import shortens
from solvers.search.neighbours.candidates import Candidates

# What the latest step did. From NEW_BEST on, they end a cycle.
BEGAN, RESTARTED, RESUMED, KICKED, IMPROVED, FOUND_NOTHING, NEW_BEST, KEPT, UNDONE, MERGED = range(10)
_PAUSES_UP_TO = 200  # cities; among more, new bests are too common to pause for


class Cycle(Record):
    """One kick, the moves that follow it, and the verdict."""

    event: int
    city: int  # the last one searched from
    edges: int  # that the latest move replaced
    kicks: int
    stagnant: int  # cycles in a row that gained nothing
    length: float
    kept_length: float  # before the kick
    peak: float  # the largest length since it was last summed edge by edge


class IterationRules(NamedTuple):
    depth: int
    reach: int
    patience: int  # kicks in a row that may gain nothing
    cycles_to_rest: int


class IteratedSearch(NamedTuple):
    cycle: Cycle
    now: Circuit
    kept: Circuit  # the tour before the kick
    journal: Journal
    queue: Queue
    segments: Segments
    removed: Indices  # by the latest move
    added: Indices


def new_search(tour: Ints, length: float, event: int) -> IteratedSearch:
    """Every city waits to be looked at."""
    cycle = Cycle(event=event, length=length, kept_length=length, peak=length)
    removed, added = np.zeros((2, MOST_EDGES, 2), np.uint32)
    now, kept = new_circuit(tour), new_circuit(tour)
    return IteratedSearch(cycle, now, kept, new_journal(), full_queue(tour), new_segments(), removed, added)


@inner_part
def improve(space: Space, near: Candidates, rules: IterationRules, search: IteratedSearch) -> int:
    """Plan a move that starts at the next waiting city."""
    cycle, work = search.cycle, 1
    cycle.city, cycle.event = next_awake(search.queue), FOUND_NOTHING
    for way in range(-1, 2, 2):
        # No move began with this edge before the kick, so one hardly will now.
        if cycle.kicks and joined(search.kept, cycle.city, beside(search.now, cycle.city, way)):
            continue
        found, tried = find_move(space, near, search.now, search.segments, cycle.city, way, rules.depth)
        work += tried
        if found:
            cycle.event = IMPROVED
            break
    return work


@inner_part
def kick(near: Candidates, rules: IterationRules, search: IteratedSearch, rng: np.random.Generator) -> int:
    """Carry out the last verdict, and plan a kick."""
    cycle, undo = search.cycle, search.cycle.event == UNDONE
    source, target = (search.kept, search.now) if undo else (search.now, search.kept)
    copied = copy_noted(search.journal, source, target)
    cycle.length = cycle.kept_length = cycle.kept_length if undo else cycle.length
    cycle.kicks, cycle.event = cycle.kicks + 1, KICKED
    plan_kick(near, search.now, search.segments, rules.reach, rng)
    return copied // 4 + 3 * rules.reach


@inner_part
def make_planned_move(space: Space, search: IteratedSearch, spare: Indices) -> int:
    """Make the planned move and wake the cities at its cuts. An improvement is checked without penalties."""
    cycle, edges, removed, added = search.cycle, int(search.segments.head.count), 0.0, 0.0
    list_edges(search.segments, search.now, search.removed, search.added)
    for edge in range(edges):
        removed += distance(space, search.removed[edge, 0], search.removed[edge, 1])
        added += distance(space, search.added[edge, 0], search.added[edge, 1])
    if cycle.event == IMPROVED and not shortens(removed, added):
        cycle.event = FOUND_NOTHING
        return edges
    cycle.edges, cycle.length = edges, cycle.length + (added - removed)
    cycle.peak = max(cycle.peak, cycle.length)
    for end in range(2 * edges):
        wake(search.queue, search.added[end // 2, end % 2])
    if cycle.kicks and cycle.event == IMPROVED and _alike(cycle.length, cycle.kept_length):
        while search.queue.extent[SIZE]:  # it has fallen back into the valley that it came from
            next_awake(search.queue)
    return 4 * edges + rewrite(search.segments, search.now, search.journal, spare) // 4


@inner_part
def judge(space: Space, search: IteratedSearch, best: Ints, clock: Clock) -> int:
    """Decide on the new local minimum. A tie is kept, so that the search can wander along a plateau."""
    cycle, n = search.cycle, len(best)
    if cycle.peak > 4 * cycle.length:  # a running sum carries the rounding of the largest length it has held
        cycle.length = cycle.peak = tour_length(space, search.now.tour)  # type: ignore[arg-type]
    cycle.stagnant = 0 if shortens(cycle.kept_length, cycle.length) else cycle.stagnant + 1
    if not shortens(clock.best_length, cycle.length):
        cycle.event = UNDONE if shortens(cycle.length, cycle.kept_length) else KEPT
        return 1
    cycle.event, clock.best_length = NEW_BEST, cycle.length
    for stop in range(n):
        best[stop] = search.now.tour[stop]
    if n <= _PAUSES_UP_TO:
        tally(clock, MOMENT)
    return n // 16


@inner_kernel
def _alike(a: float, b: float) -> bool:
    return not shortens(a, b) and not shortens(b, a)

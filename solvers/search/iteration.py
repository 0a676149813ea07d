"""Iterated local search: kick the tour, improve it round the kick, then keep the result or undo it."""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Bools, Ints, Record, new_record
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space, distance, tour_length
from solvers.roles import Role
from solvers.search.candidates import Candidates
from solvers.search.chain import find_move
from solvers.search.circuit import (
    Circuit,
    Indices,
    Journal,
    beside,
    copy_noted,
    joined,
    new_circuit,
    new_journal,
    wrapped,
)
from solvers.search.draft import MOST_EDGES, Draft, list_edges, new_draft, rewrite
from solvers.search.kick import draft_kick
from solvers.search.moves import shortens
from solvers.trace import Trace, record, sample_due

# What the latest step did. The last four end a cycle.
BEGAN, KICKED, IMPROVED, FOUND_NOTHING, NEW_BEST, KEPT, KEPT_LONGER, UNDONE = range(8)
LENGTH, BEST = range(2)  # the chart's series
_PAUSES_UP_TO = 200  # cities; among more, new bests are too common to pause for

_CYCLE = np.dtype(
    [(name, np.int64) for name in ("event", "city", "edges", "kicks", "stagnant", "front", "waiting")]
    + [(name, np.float64) for name in ("length", "kept_length", "peak")]
)


class Rules(NamedTuple):
    depth: int
    reach: int
    temperature: float
    kicks_to_rest: int


class Search(NamedTuple):
    cycle: Record
    now: Circuit
    kept: Circuit  # the tour before the kick
    journal: Journal
    queue: Indices  # cities to look at. The others' "don't look" bits are set
    queued: Bools
    draft: Draft
    removed: Indices  # by the latest move
    added: Indices


def new_search(tour: Ints, length: float) -> Search:
    """Every city waits to be looked at."""
    cycle = new_record(_CYCLE)
    cycle["length"], cycle["kept_length"], cycle["peak"], cycle["waiting"] = length, length, length, len(tour)
    queue, queued = tour.astype(np.uint32), np.ones(len(tour), np.bool_)
    removed, added = np.zeros((2, MOST_EDGES, 2), np.uint32)
    now, kept = new_circuit(tour), new_circuit(tour)
    return Search(cycle, now, kept, new_journal(), queue, queued, new_draft(), removed, added)


@kernel
def iterate(
    space: Space,
    near: Candidates,
    rules: Rules,
    search: Search,
    spare: Indices,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    """It returns early at the first local minimum, so that the caller can find better candidates."""
    cycle = search.cycle
    while running(clock):
        if cycle.waiting:
            tick(clock, _improve(space, near, rules, search, spare))
        elif cycle.event < NEW_BEST:
            tick(clock, _judge(space, rules, search, best, rng, clock))
            tally(clock, ROUND)
            tally(clock, MINIMUM)
            if cycle.kicks and cycle.kicks % rules.kicks_to_rest == 0:
                rest(clock)
        else:
            tick(clock, _kick(space, near, rules, search, spare, rng))
        if sample_due(trace, clock) or cycle.event == NEW_BEST:
            role = Role.LIFT.value if cycle.event == KICKED else Role.STATE.value
            record(trace, clock, LENGTH, cycle.length, role)
            record(trace, clock, BEST, clock.best_length, Role.VALID.value)
        if cycle.kicks == 0 and cycle.event >= NEW_BEST:
            return


@inline_kernel
def _improve(space: Space, near: Candidates, rules: Rules, search: Search, spare: Indices) -> int:
    """Look for a move that starts at the next waiting city."""
    cycle, work = search.cycle, 1
    cycle.city, cycle.event = _next_waiting(search), FOUND_NOTHING
    for way in range(-1, 2, 2):
        # No move began with this edge before the kick, so one hardly will now.
        if cycle.kicks and joined(search.kept, cycle.city, beside(search.now, cycle.city, way)):
            continue
        found, tried = find_move(space, near, search.now, search.draft, cycle.city, way, rules.depth)
        work += tried
        if found:
            work += _take(space, search, spare, IMPROVED)
        if cycle.event == IMPROVED:
            break
    if cycle.kicks and cycle.event == IMPROVED and _alike(cycle.length, cycle.kept_length):
        while cycle.waiting:  # it has fallen back into the valley that it came from
            _next_waiting(search)
    return work


@inline_kernel
def _judge(
    space: Space, rules: Rules, search: Search, best: Ints, rng: np.random.Generator, clock: Clock
) -> int:
    """Decide on the new local minimum. The next kick carries the decision out."""
    cycle, n = search.cycle, len(best)
    if cycle.peak > 4 * cycle.length:  # a running sum carries the rounding of the largest length it has held
        cycle.length = cycle.peak = tour_length(space, search.now.tour)  # type: ignore[arg-type]
    if shortens(clock.best_length, cycle.length) or (cycle.kicks == 0 and cycle.length <= clock.best_length):
        cycle.event, cycle.stagnant, clock.best_length = NEW_BEST, 0, cycle.length
        for stop in range(n):
            best[stop] = search.now.tour[stop]
        if n <= _PAUSES_UP_TO:
            tally(clock, MOMENT)
        return n // 16
    cycle.stagnant += 1
    warmth = rules.temperature * min(1.0, cycle.stagnant / n) * clock.best_length / n
    if not shortens(cycle.length, cycle.kept_length):
        cycle.event = KEPT
    else:
        allowed = -warmth * math.log(1 - rng.random())
        cycle.event = KEPT_LONGER if cycle.length - cycle.kept_length < allowed else UNDONE
    return 1


@inline_kernel
def _kick(
    space: Space, near: Candidates, rules: Rules, search: Search, spare: Indices, rng: np.random.Generator
) -> int:
    cycle, undo = search.cycle, search.cycle.event == UNDONE
    source, target = (search.kept, search.now) if undo else (search.now, search.kept)
    copied = copy_noted(search.journal, source, target)
    cycle.length = cycle.kept_length = cycle.kept_length if undo else cycle.length
    cycle.kicks += 1
    draft_kick(near, search.now, search.draft, rules.reach, rng)
    return copied // 4 + 3 * rules.reach + _take(space, search, spare, KICKED)


@kernel
def _take(space: Space, search: Search, spare: Indices, event: int) -> int:
    """Carry out the draft and wake the cities at its cuts. An improvement is checked without tolls."""
    cycle, edges, removed, added = search.cycle, int(search.draft.head.size), 0.0, 0.0
    list_edges(search.draft, search.now, search.removed, search.added)
    for edge in range(edges):
        removed += distance(space, search.removed[edge, 0], search.removed[edge, 1])
        added += distance(space, search.added[edge, 0], search.added[edge, 1])
    if event == IMPROVED and not shortens(removed, added):
        return edges
    cycle.event, cycle.edges, cycle.length = event, edges, cycle.length + (added - removed)
    cycle.peak = max(cycle.peak, cycle.length)
    for end in range(2 * edges):
        city = search.added[end // 2, end % 2]
        if not search.queued[city]:
            search.queue[wrapped(cycle.front + cycle.waiting, len(search.queue))] = city
            search.queued[city] = True
            cycle.waiting += 1
    return 4 * edges + rewrite(search.draft, search.now, search.journal, spare) // 4


@inline_kernel
def _next_waiting(search: Search) -> int:
    cycle, city = search.cycle, search.queue[search.cycle.front]
    search.queued[city] = False
    cycle.front, cycle.waiting = wrapped(cycle.front + 1, len(search.queue)), cycle.waiting - 1
    return int(city)


@inline_kernel
def _alike(a: float, b: float) -> bool:
    return not shortens(a, b) and not shortens(b, a)

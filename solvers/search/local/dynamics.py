"""The textbook's local search.

Keep a tour and the set P of its neighbours not yet tried. Take a subset S of P. If its best member is
shorter, move there and refill P; otherwise strike S from P. Stop when P is empty.

P is not stored: neighbours are tried in a known order, so P is all that come after the first `tried`.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import AnyRecord, Ints
from solvers.clock import FINISHED, MINIMUM, MOMENT, ROUND, Clock, finish, running, tally, tick
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space, tour_length
from solvers.roles import Role
from solvers.search.local.shuffle import KEYS, shuffled
from solvers.search.moves import apply_move, copy_tour, move_lengths, shortens
from solvers.search.neighbourhoods import TWO_OPT, nth_move
from solvers.trace import Trace, record, sample_due

WHOLE, FIRST, RANDOM = range(3)
NONE = -1
LENGTH = 0  # the chart's series

SEARCH = np.dtype(
    [
        ("length", np.float64),  # of the present tour
        ("measured", np.float64),  # its length when last summed edge by edge
        ("order", np.int64),  # where the order of trying begins, or the key of its shuffle
        ("tried", np.int64),
        ("in_subset", np.int64),  # how many members of the present S have been tried
        ("leader", np.int64),  # the number of the best move in S so far, if it shortens the tour
        ("change", np.float64),  # what the leader adds to the length
        ("chosen", np.int64),  # 1 once the leader has won; the next step starts from its tour
    ]
)


class Rules(NamedTuple):
    kind: int  # of move
    size: int  # of the neighbourhood
    subset: int
    subset_size: int


@kernel
def descend(
    space: Space,
    rules: Rules,
    tour: Ints,
    best: Ints,
    search: AnyRecord,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        if search.chosen:
            move_on(space, rules, tour, search, rng)
        number = move_at(rules, search, search.tried)
        removed, added = move_lengths(space, tour, nth_move(rules.kind, len(tour), number))
        if shortens(removed, added) and added - removed < search.change:
            search.leader, search.change = number, added - removed
        search.tried += 1
        search.in_subset += 1
        if search.in_subset == rules.subset_size or search.tried == rules.size:
            search.in_subset, search.chosen = 0, search.leader != NONE
        tick(clock, (4 if rules.kind == TWO_OPT else 8) + search.chosen * len(tour) // 4)
        if search.chosen:
            tally(clock, ROUND)
            _keep_if_best(space, rules, tour, best, search, clock)
            record(trace, clock, LENGTH, search.length + search.change, Role.STATE.value)
        elif search.tried == rules.size:
            tally(clock, MINIMUM)
            tally(clock, MOMENT)
            finish(clock, FINISHED)
            record(trace, clock, LENGTH, search.length, Role.STATE.value)
        elif sample_due(trace, clock):
            record(trace, clock, LENGTH, search.length, Role.STATE.value)


@inline_kernel
def move_at(rules: Rules, search: AnyRecord, place: int) -> int:
    """The number of the move at this place in the order of trying."""
    if rules.subset == RANDOM:
        return shuffled(place, rules.size, search.order)
    number: int = search.order + place
    return number if number < rules.size else number - rules.size


@kernel
def move_on(space: Space, rules: Rules, tour: Ints, search: AnyRecord, rng: np.random.Generator) -> None:
    """Go to the chosen neighbour, if there is one, and refill P."""
    if search.chosen:
        apply_move(tour, nth_move(rules.kind, len(tour), search.leader))
        search.length += search.change
        if search.length < search.measured / 2:
            search.length = search.measured = tour_length(space, tour)
    if rules.subset == RANDOM:
        search.order = int(rng.random() * KEYS)
    else:
        # First improvement goes on round the list: the moves just refused would mostly fail again.
        search.order = (search.leader + 1) % rules.size if rules.subset == FIRST else 0
    search.tried = search.in_subset = search.chosen = 0
    search.leader, search.change = NONE, 0.0


@kernel
def _keep_if_best(
    space: Space, rules: Rules, tour: Ints, best: Ints, search: AnyRecord, clock: Clock
) -> None:
    length = search.length + search.change
    if length < clock.best_length:
        copy_tour(tour, best)
        apply_move(best, nth_move(rules.kind, len(tour), search.leader))
        # A running sum carries the rounding of the largest length it has held.
        clock.best_length = tour_length(space, best) if length < search.measured / 2 else length

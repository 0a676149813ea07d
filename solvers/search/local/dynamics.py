"""The textbook's local search.

Keep a tour and the set P of its neighbours not yet tried. Take a subset S of P. If its best member is
shorter, move there and refill P; otherwise strike S from P. Stop when P is empty.

P is not stored: neighbours are tried in a known order, so P is all that come after the first `tried`.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints, Record
from solvers.clock import Clock
from solvers.kernel import inline_kernel, inner_part, kernel
from solvers.problems.metric import Space, tour_length
from solvers.search.local.shuffle import KEYS, shuffled
from solvers.search.moves import apply_move, copy_tour, move_lengths, shortens
from solvers.search.neighbourhoods import nth_move

WHOLE, FIRST, RANDOM = range(3)
NONE = -1


class Descent(Record):
    length: float  # of the present tour
    measured: float  # its length when last summed edge by edge
    order: int  # where the order of trying begins, or the key of its shuffle
    tried: int
    in_subset: int  # how many members of the present S have been tried
    leader: int = NONE  # the number of the best move in S so far, if it shortens the tour
    change: float  # what the leader adds to the length
    chosen: int  # 1 once the leader has won; the next step starts from its tour


class DescentRules(NamedTuple):
    kind: int  # of move
    size: int  # of the neighbourhood
    subset: int
    subset_size: int


@inner_part
def try_neighbour(space: Space, rules: DescentRules, tour: Ints, descent: Descent) -> None:
    """Measure the next member of S. After the last one, the shortest is chosen if it beats the tour."""
    number = move_at(rules, descent, descent.tried)
    removed, added = move_lengths(space, tour, nth_move(rules.kind, len(tour), number))
    if shortens(removed, added) and added - removed < descent.change:
        descent.leader, descent.change = number, added - removed
    descent.tried += 1
    descent.in_subset += 1
    if descent.in_subset == rules.subset_size or descent.tried == rules.size:
        descent.in_subset, descent.chosen = 0, descent.leader != NONE


@inline_kernel
def move_at(rules: DescentRules, descent: Descent, place: int) -> int:
    """The number of the move at this place in the order of trying."""
    if rules.subset == RANDOM:
        return shuffled(place, rules.size, descent.order)
    number: int = descent.order + place
    return number if number < rules.size else number - rules.size


@kernel
def move_on(
    space: Space, rules: DescentRules, tour: Ints, descent: Descent, rng: np.random.Generator
) -> None:
    """Go to the chosen neighbour, if there is one, and refill P."""
    if descent.chosen:
        apply_move(tour, nth_move(rules.kind, len(tour), descent.leader))
        descent.length += descent.change
        if descent.length < descent.measured / 2:
            descent.length = descent.measured = tour_length(space, tour)
    if rules.subset == RANDOM:
        descent.order = int(rng.random() * KEYS)
    else:
        # First improvement goes on round the list: the moves just refused would mostly fail again.
        descent.order = (descent.leader + 1) % rules.size if rules.subset == FIRST else 0
    descent.tried = descent.in_subset = descent.chosen = 0
    descent.leader, descent.change = NONE, 0.0


@kernel
def keep_if_best(
    space: Space, rules: DescentRules, tour: Ints, best: Ints, descent: Descent, clock: Clock
) -> None:
    length = descent.length + descent.change
    if length < clock.best_length:
        copy_tour(tour, best)
        apply_move(best, nth_move(rules.kind, len(tour), descent.leader))
        # A running sum carries the rounding of the largest length it has held.
        clock.best_length = tour_length(space, best) if length < descent.measured / 2 else length

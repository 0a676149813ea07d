"""Simulated annealing's walk. Draw a move, which changes the length by Δ:

    Δ ≤ 0: take it.        Δ > 0: take it with the probability exp(−Δ/T).

After a stage of so many candidates, T falls. Once the tour has frozen the run rests, and then is reheated.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from solvers.arrays import Ints, Record
from solvers.clock import Clock
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space, tour_length
from solvers.search.annealing.route import Route
from solvers.search.moves import Move, apply_move, copy_tour, shortens

UNTRIED, DOWNHILL, LEVEL, UPHILL, REFUSED = range(5)  # the verdict on a candidate
FROZEN_STAGES = 3
_STILL = 1e-3  # a stage is still if no more than this share of its uphill candidates was taken
_COLDEST = 1e-6  # of the first temperature
_REHEAT = 0.5  # of the first temperature
_MOST_DOUBLINGS = 10
_HOPELESS = 37.0  # exp(−37) is below the smallest random number but 0


class Walk(Record):
    length: float  # with the candidate, if it was taken
    measured: float  # the length when last summed edge by edge
    relative_temperature: float = 1.0  # T as a fraction of the first temperature
    reheats: int
    still: int  # stages in a row
    ended: int  # 1 if the last step ended a stage; the next one changes T
    tried: int  # in this stage: candidates, the uphill ones, and those of them taken
    uphill: int
    climbed: int
    move: Annotated[Ints, 4]  # the last candidate; if taken, it is made at the start of the next step
    verdict: int
    change: float
    draw: float  # the random number that an uphill candidate's probability had to beat
    last_climb: float  # Δ of the last uphill move taken in this stage


class Schedule(NamedTuple):
    first_temperature: float
    cooling: float
    candidates: int  # in a stage of the first cooling


@inline_kernel
def judge(walk: Walk, removed: float, added: float, temperature: float, rng: np.random.Generator) -> None:
    walk.tried += 1
    walk.change = added - removed
    if not shortens(added, removed):
        walk.verdict = DOWNHILL if shortens(removed, added) else LEVEL
        return
    walk.uphill += 1
    walk.verdict, walk.draw = REFUSED, rng.random()
    if walk.change < _HOPELESS * temperature and walk.draw < math.exp(-walk.change / temperature):
        walk.verdict, walk.last_climb = UPHILL, walk.change
        walk.climbed += 1


@kernel
def end_stage(space: Space, route: Route, walk: Walk) -> None:
    walk.length = tour_length(space, route.tour) + is_taken(walk.verdict) * walk.change
    still = walk.climbed <= _STILL * walk.uphill or walk.relative_temperature < _COLDEST
    walk.still = walk.still + 1 if still else 0
    walk.ended = 1


@kernel
def change_temperature(schedule: Schedule, walk: Walk) -> None:
    if walk.still == FROZEN_STAGES:
        walk.relative_temperature, walk.still = _REHEAT, 0
        walk.reheats += 1
    else:
        walk.relative_temperature *= 1 - schedule.cooling
    walk.ended = walk.tried = walk.uphill = walk.climbed = 0


@kernel
def keep_best(space: Space, tour: Ints, best: Ints, walk: Walk, clock: Clock) -> int:
    """Store a new best tour, and return the work."""
    copy_tour(tour, best)
    apply_move(best, last_move(walk))
    if walk.length < walk.measured / 2:  # a running sum carries the rounding of the largest length it held
        walk.length = walk.measured = tour_length(space, best)
    clock.best_length = walk.length
    return len(tour) // 4


@inline_kernel
def stage_size(schedule: Schedule, walk: Walk) -> int:
    """Each cooling is twice as slow as the one before, so that more time buys a better tour."""
    return int(schedule.candidates << min(walk.reheats, _MOST_DOUBLINGS))


@inline_kernel
def percent_climbed(walk: Walk) -> float:
    return float(100 * walk.climbed / max(walk.uphill, 1))


@inline_kernel
def is_taken(verdict: int) -> bool:
    return DOWNHILL <= verdict <= UPHILL


@inline_kernel
def last_move(walk: Walk) -> Move:
    return Move(walk.move[0], walk.move[1], walk.move[2], walk.move[3])

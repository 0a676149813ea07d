"""Simulated annealing's walk. Draw a move, which changes the length by Δ:

    Δ ≤ 0: take it.        Δ > 0: take it with the probability exp(−Δ/T).

After a stage of so many candidates, T falls. Once the tour has frozen the run rests, and then is reheated.
"""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import AnyRecord, Ints
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space, tour_length
from solvers.roles import Role
from solvers.search.annealing.proposals import Proposer, propose
from solvers.search.annealing.route import Route, make_move
from solvers.search.moves import Move, apply_move, copy_tour, move_lengths, shortens
from solvers.trace import Trace, record, sample_due

LENGTH, BEST, TEMPERATURE, ACCEPTANCE = range(4)  # the series
STAGE = MINIMUM  # the clock's counter of temperature stages
UNTRIED, DOWNHILL, LEVEL, UPHILL, REFUSED = range(5)  # the verdict on a candidate
FROZEN_STAGES = 3
_STILL = 1e-3  # a stage is still if no more than this share of its uphill candidates was taken
_COLDEST = 1e-6  # of the first temperature
_REHEAT = 0.5  # of the first temperature
_MOST_DOUBLINGS = 10
_HOPELESS = 37.0  # exp(−37) is below the smallest random number but 0

WALK = np.dtype(
    [
        ("length", np.float64),  # with the candidate, if it was taken
        ("measured", np.float64),  # the length when last summed edge by edge
        ("warmth", np.float64),  # T as a fraction of the first temperature
        ("reheats", np.int64),
        ("still", np.int64),  # stages in a row
        ("ended", np.int64),  # 1 if the last step ended a stage; the next one changes T
        ("tried", np.int64),  # in this stage: candidates, the uphill ones, and those of them taken
        ("uphill", np.int64),
        ("climbed", np.int64),
        ("move", np.int64, 4),  # the last candidate; if taken, it is made at the start of the next step
        ("verdict", np.int64),
        ("change", np.float64),
        ("draw", np.float64),  # the random number that an uphill candidate's probability had to beat
        ("last_climb", np.float64),  # Δ of the last uphill move taken in this stage
    ]
)


class Schedule(NamedTuple):
    first_temperature: float
    cooling: float
    candidates: int  # in a stage of the first cooling


@kernel
def wander(
    space: Space,
    proposer: Proposer,
    schedule: Schedule,
    route: Route,
    best: Ints,
    walk: AnyRecord,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        work = 8 + (make_move(route, last_move(walk)) if is_taken(walk.verdict) else 0)
        if walk.ended:
            _change_temperature(schedule, walk)
        move = propose(proposer, route, rng)
        removed, added = move_lengths(space, route.tour, move)
        walk.move[0], walk.move[1], walk.move[2], walk.move[3] = move
        _judge(walk, removed, added, schedule.first_temperature * walk.warmth, rng)
        if is_taken(walk.verdict):
            walk.length += walk.change
            tally(clock, ROUND)
            if walk.verdict == DOWNHILL and shortens(clock.best_length, walk.length):
                work += _keep(space, route.tour, best, walk, clock)
        tick(clock, work)
        if walk.tried >= stage_size(schedule, walk):
            _end_stage(space, route, walk, clock, trace)
        if walk.ended or sample_due(trace, clock):
            sample(schedule, walk, clock, trace)


@inline_kernel
def _judge(
    walk: AnyRecord, removed: float, added: float, temperature: float, rng: np.random.Generator
) -> None:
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
def _end_stage(space: Space, route: Route, walk: AnyRecord, clock: Clock, trace: Trace) -> None:
    walk.length = tour_length(space, route.tour) + is_taken(walk.verdict) * walk.change
    walk.still = walk.still + 1 if walk.climbed <= _STILL * walk.uphill or walk.warmth < _COLDEST else 0
    walk.ended = 1
    tally(clock, STAGE)
    record(trace, clock, ACCEPTANCE, percent_climbed(walk), Role.HEAT.value)
    if walk.still == FROZEN_STAGES:
        tally(clock, MOMENT)
        rest(clock)


@kernel
def _change_temperature(schedule: Schedule, walk: AnyRecord) -> None:
    if walk.still == FROZEN_STAGES:
        walk.warmth, walk.still = _REHEAT, 0
        walk.reheats += 1
    else:
        walk.warmth *= 1 - schedule.cooling
    walk.ended = walk.tried = walk.uphill = walk.climbed = 0


@kernel
def _keep(space: Space, tour: Ints, best: Ints, walk: AnyRecord, clock: Clock) -> int:
    """Store a new best tour, and return the work."""
    copy_tour(tour, best)
    apply_move(best, last_move(walk))
    if walk.length < walk.measured / 2:  # a running sum carries the rounding of the largest length it held
        walk.length = walk.measured = tour_length(space, best)
    clock.best_length = walk.length
    return len(tour) // 4


@kernel
def sample(schedule: Schedule, walk: AnyRecord, clock: Clock, trace: Trace) -> None:
    record(trace, clock, LENGTH, walk.length, Role.STATE.value)
    record(trace, clock, BEST, clock.best_length, Role.VALID.value)
    record(trace, clock, TEMPERATURE, schedule.first_temperature * walk.warmth, Role.HEAT.value)


@inline_kernel
def stage_size(schedule: Schedule, walk: AnyRecord) -> int:
    """Each cooling is twice as slow as the one before, so that more time buys a better tour."""
    return int(schedule.candidates << min(walk.reheats, _MOST_DOUBLINGS))


@inline_kernel
def percent_climbed(walk: AnyRecord) -> float:
    return float(100 * walk.climbed / max(walk.uphill, 1))


@inline_kernel
def is_taken(verdict: int) -> bool:
    return DOWNHILL <= verdict <= UPHILL


@inline_kernel
def last_move(walk: AnyRecord) -> Move:
    return Move(walk.move[0], walk.move[1], walk.move[2], walk.move[3])

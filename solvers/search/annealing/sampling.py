"""Annealing's loop, and its curves."""

import numpy as np

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.kernel import kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.search import labels
from solvers.search.annealing.dynamics import (
    DOWNHILL,
    FROZEN_STAGES,
    Schedule,
    Walk,
    change_temperature,
    end_stage,
    is_taken,
    judge,
    keep_best,
    last_move,
    percent_climbed,
    stage_size,
)
from solvers.search.annealing.proposals import Proposer, propose
from solvers.search.annealing.route import Route, make_move
from solvers.search.moves import move_lengths, shortens
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, record, sample_due

SERIES = SeriesList()
LENGTH, BEST = (
    SERIES.declare(Series(labels.TOUR_LENGTH, Role.STATE, key="length")),
    SERIES.declare(labels.BEST),
)
TEMPERATURE = SERIES.declare(Series(vocabulary.TEMPERATURE, Role.HEAT, "stairs", key="temperature"))
ACCEPTANCE = SERIES.declare(
    Series(Text("Uphill moves taken, %", "被接受的上坡移动，%"), Role.HEAT, key="acceptance")
)

STAGE = MINIMUM  # the clock's counter of temperature stages


@kernel
def anneal(
    space: Space,
    proposer: Proposer,
    schedule: Schedule,
    route: Route,
    best: Ints,
    walk: Walk,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        work = 8 + (make_move(route, last_move(walk)) if is_taken(walk.verdict) else 0)
        if walk.ended:
            change_temperature(schedule, walk)
        move = propose(proposer, route, rng)
        removed, added = move_lengths(space, route.tour, move)
        walk.move[0], walk.move[1], walk.move[2], walk.move[3] = move
        judge(walk, removed, added, schedule.first_temperature * walk.relative_temperature, rng)
        if is_taken(walk.verdict):
            walk.length += walk.change
            tally(clock, ROUND)
            if walk.verdict == DOWNHILL and shortens(clock.best_length, walk.length):
                work += keep_best(space, route.tour, best, walk, clock)
        tick(clock, work)
        if walk.tried >= stage_size(schedule, walk):
            end_stage(space, route, walk)
            _note_stage(walk, clock, trace)
        if walk.ended or sample_due(trace, clock):
            record_levels(schedule, walk, clock, trace)


@kernel
def _note_stage(walk: Walk, clock: Clock, trace: Trace) -> None:
    tally(clock, STAGE)
    record(trace, clock, ACCEPTANCE, percent_climbed(walk), Role.HEAT.value)
    if walk.still == FROZEN_STAGES:
        tally(clock, MOMENT)
        rest(clock)


@kernel
def record_levels(schedule: Schedule, walk: Walk, clock: Clock, trace: Trace) -> None:
    record(trace, clock, LENGTH, walk.length, Role.STATE.value)
    record(trace, clock, BEST, clock.best_length, Role.VALID.value)
    record(trace, clock, TEMPERATURE, schedule.first_temperature * walk.relative_temperature, Role.HEAT.value)

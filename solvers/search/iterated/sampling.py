"""Iterated search's loop, and its curves."""

import numpy as np

from solvers.arrays import Indices, Ints
from solvers.clock import MINIMUM, ROUND, Clock, rest, running, tally, tick
from solvers.kernel import kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.search import labels
from solvers.search.iterated.dynamics import (
    FOUND_NOTHING,
    KICKED,
    NEW_BEST,
    IteratedSearch,
    IterationRules,
    improve,
    judge,
    kick,
    make_planned_move,
)
from solvers.search.iterated.queue import SIZE
from solvers.search.neighbours.candidates import Candidates
from solvers.solver import Series, SeriesList
from solvers.trace import Trace, record, sample_due

SERIES = SeriesList()
LENGTH, BEST = SERIES.declare(Series(labels.TOUR_LENGTH, key="length")), SERIES.declare(labels.BEST)


@kernel
def iterate(
    space: Space,
    near: Candidates,
    rules: IterationRules,
    search: IteratedSearch,
    spare: Indices,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    """It returns early at the first local minimum and when patience runs out: the caller decides there."""
    cycle = search.cycle
    while running(clock):
        awake = search.queue.extent[SIZE]
        if awake or cycle.event >= NEW_BEST:
            work = improve(space, near, rules, search) if awake else kick(near, rules, search, rng)
            if cycle.event != FOUND_NOTHING:
                work += make_planned_move(space, search, spare)
            tick(clock, work)
        else:
            tick(clock, judge(space, search, best, clock))
            tally(clock, ROUND)
            tally(clock, MINIMUM)
            if clock.counts[ROUND] % rules.cycles_to_rest == 0:
                rest(clock)
        if sample_due(trace, clock) or cycle.event == NEW_BEST:
            role = Role.LIFT.value if cycle.event == KICKED else Role.STATE.value
            for series in range(2):
                record(trace, clock, series, clock.best_length if series == BEST else cycle.length, role)
        if cycle.event >= NEW_BEST and (cycle.kicks == 0 or cycle.stagnant >= rules.patience):
            return

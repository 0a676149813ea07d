"""Local search's loop, and its curve."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import FINISHED, MINIMUM, MOMENT, ROUND, Clock, finish, running, tally, tick
from solvers.kernel import kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.search import labels
from solvers.search.local.dynamics import Descent, DescentRules, keep_if_best, move_on, try_neighbour
from solvers.search.neighbourhoods import TWO_OPT
from solvers.solver import Series, SeriesList
from solvers.trace import Trace, record, sample_due

SERIES = SeriesList()
LENGTH = SERIES.declare(Series(labels.TOUR_LENGTH, Role.STATE, "stairs", key="length"))


@kernel
def descend(
    space: Space,
    rules: DescentRules,
    tour: Ints,
    best: Ints,
    descent: Descent,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        if descent.chosen:
            move_on(space, rules, tour, descent, rng)
        try_neighbour(space, rules, tour, descent)
        tick(clock, (4 if rules.kind == TWO_OPT else 8) + descent.chosen * len(tour) // 4)
        if descent.chosen:
            tally(clock, ROUND)
            keep_if_best(space, rules, tour, best, descent, clock)
        elif descent.tried == rules.size:
            tally(clock, MINIMUM)
            tally(clock, MOMENT)
            finish(clock, FINISHED)
        elif not sample_due(trace, clock):
            continue
        record_length(descent, clock, trace)


@kernel
def record_length(descent: Descent, clock: Clock, trace: Trace) -> None:
    record(trace, clock, LENGTH, descent.length + descent.chosen * descent.change, Role.STATE.value)

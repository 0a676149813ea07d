"""The loop that descends and lifts in turn. Its curves are the plain network's."""

from dataclasses import replace

from solvers.arrays import Ints
from solvers.clock import MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.hopfield.abd import dynamics
from solvers.hopfield.abd.dynamics import (
    AbdProgress,
    AbdRule,
    Learning,
    judge,
    lift,
    remember_valley,
    restore,
)
from solvers.hopfield.engines.sigmoid.energy import measure
from solvers.hopfield.plain import sampling as plain
from solvers.hopfield.plain.dynamics import Descent, DescentSetup
from solvers.hopfield.plain.sampling import descend, note_minimum, record_equilibrium, record_levels
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.trace import Trace

SERIES = list(plain.SERIES)
SERIES[plain.FREE_ENERGY] = replace(SERIES[plain.FREE_ENERGY], role=Role.HEAT, own_scale=True)  # e leads here
_SLOW_LIFTS = 3  # playback lingers on the first few; later ones look the same


@kernel
def learn(
    descent: Descent,
    learning: Learning,
    setup: DescentSetup,
    rule: AbdRule,
    best: Ints,
    clock: Clock,
    trace: Trace,
) -> None:
    y, progress = descent.network.y, learning.progress
    while running(clock):
        if progress.stage in (dynamics.STUCK, dynamics.SAME_VALLEY, dynamics.OUT):
            _change_weights(descent, progress, setup, rule.rate, clock, trace)
            continue
        escaping = progress.stage in (dynamics.LIFTED, dynamics.ESCAPING)
        progress.stage = dynamics.ESCAPING if escaping else dynamics.DESCENDING
        if descend(descent, setup, clock, trace):
            progress.stage = judge(y, learning, rule)
            if escaping and not progress.unmoved:
                tally(clock, MOMENT)
        if progress.stage == dynamics.STUCK:
            note_minimum(descent, setup, best, clock, trace)
            remember_valley(y, learning.valley)
            _end_learning_step(progress.learning_steps, rule, clock)


@kernel
def _change_weights(
    descent: Descent, progress: AbdProgress, setup: DescentSetup, rate: float, clock: Clock, trace: Trace
) -> None:
    """This is a step of its own, also for someone who steps by sweeps."""
    record_equilibrium(descent, setup, clock, trace)
    restoring = progress.stage == dynamics.OUT
    if restoring:
        restore(descent.weights, setup.original, progress)
    else:
        lift(descent.weights, measure(setup.distances, descent.network.y), rate, progress)
    if restoring or (progress.repeats == 1 and progress.learning_steps <= _SLOW_LIFTS):
        tally(clock, MOMENT)
    descent.sweep.progress.city = -1
    tick(clock, len(descent.tour) ** 3)
    tally(clock, ROUND)
    record_levels(descent, setup, clock, trace, Role.FADE.value if restoring else Role.LIFT.value)


@kernel
def _end_learning_step(done: int, rule: AbdRule, clock: Clock) -> None:
    if done < _SLOW_LIFTS:
        tally(clock, MOMENT)
    if rule.learning_steps == 0 or (done > 0 and done % rule.learning_steps == 0):
        rest(clock)

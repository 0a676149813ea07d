"""The cycle of descending, learning and fading, and its curves."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import FINISHED, MINIMUM, MOMENT, ROUND, Clock, finish, rest, running, tally, tick
from solvers.discrete.descent.sampling import descend
from solvers.discrete.learning.dynamics import NOISES, Rule, fade, lift_rules, shift_thresholds
from solvers.discrete.rules.sampling import FADED, LIFTED, SHIFTED, STUCK, sample
from solvers.discrete.rules.solver import Progress
from solvers.hopfield.engines.binary.sparse import SparseNetwork, SparseWiring
from solvers.kernel import inner_part, kernel
from solvers.roles import Role
from solvers.trace import Trace, sample_due

FADE_EVERY = 0.25  # times as many lifted rules as there are rules, so that a step need not visit them all
FADE_AT_A_SOLUTION = 0.5
# The thresholds' rate falls through each round of steps. Then they are cleared, and a longer round begins.
FIRST_ROUND, ROUND_GROWTH, LAST_RATE = 50.0, 1.5, 0.3
_SLOW_MINIMA = 4  # playback lingers on the first few


class LearningProgress(Progress):
    lifted: int  # rules, since the last fading
    shifts: int  # of the thresholds, in this round
    round_length: float = FIRST_ROUND
    rate: float  # these two are the latest shift's
    first_noise: int
    bests: int
    fruitless: int  # minima since the last better state or rest


@kernel
def learn(
    net: SparseNetwork,
    wiring: SparseWiring,
    rule: Rule,
    progress: LearningProgress,
    noises: Floats,
    notes: Floats,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        role = Role.STATE.value
        if progress.event == STUCK:
            tick(clock, _at_minimum(net, wiring, rule, progress, noises, notes, rng))
            tally(clock, ROUND)
            role = Role.FADE.value if progress.event == FADED else Role.LIFT.value
        else:
            progress.event = descend(net, wiring, best, rng, clock)
            if progress.event == STUCK:
                _judge(net, rule, progress, clock)
        if sample_due(trace, clock) or clock.status:
            sample(net.totals, clock, trace, role)


@inner_part
def _at_minimum(
    net: SparseNetwork,
    wiring: SparseWiring,
    rule: Rule,
    progress: LearningProgress,
    noises: Floats,
    notes: Floats,
    rng: np.random.Generator,
) -> int:
    broken, rules = net.totals.broken, len(net.penalties)
    round_over = progress.shifts >= progress.round_length
    if (rule.fading and (progress.lifted > (FADE_EVERY * rules + 10 if broken else 0))) or round_over:
        work = fade(net, wiring, rule, rule.fading if broken else FADE_AT_A_SOLUTION, round_over)
        progress.event, progress.lifted = FADED, 0
        if round_over:
            progress.shifts, progress.round_length = 0, ROUND_GROWTH * progress.round_length
    elif broken:
        work = lift_rules(net, wiring, rule, notes, rng)
        progress.event, progress.lifted = LIFTED, progress.lifted + broken
    else:
        progress.rate = rule.threshold_rate * LAST_RATE ** (progress.shifts / progress.round_length)
        progress.first_noise = int(rng.random() * NOISES)
        for neuron in range(min(len(notes), len(net.spins))):
            notes[neuron, 1] = net.thresholds[neuron]
        work = shift_thresholds(net, wiring, progress.rate, noises[progress.first_noise :])
        progress.event, progress.shifts = SHIFTED, progress.shifts + 1
    return work


@inner_part
def _judge(net: SparseNetwork, rule: Rule, progress: LearningProgress, clock: Clock) -> None:
    totals = net.totals
    progress.fruitless = 0 if totals.bests > progress.bests else progress.fruitless + 1
    progress.bests = totals.bests
    if clock.counts[MINIMUM] <= _SLOW_MINIMA:
        tally(clock, MOMENT)
    learns = (
        rule.penalty_rate + rule.multiplier_rate if totals.broken else rule.threshold_rate * rule.has_cost
    )
    if not learns or not len(net.spins):
        finish(clock, FINISHED)
    elif progress.fruitless >= rule.patience:
        progress.fruitless = 0
        rest(clock)

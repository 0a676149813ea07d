"""The learning network's loop, and its curves."""

import math
from dataclasses import replace

import numpy as np

from solvers.arrays import Ints
from solvers.clock import FINISHED, MINIMUM, MOMENT, ROUND, Clock, finish, rest, running, tally, tick
from solvers.hopfield.display import labels
from solvers.hopfield.engines.potts import energy, energy_terms
from solvers.hopfield.learning import cycle
from solvers.hopfield.learning.cycle import (
    Learner,
    LearningSetup,
    change,
    end_sweep,
    learns,
    next_stage,
    update,
)
from solvers.hopfield.readout import score_winners
from solvers.kernel import inner_kernel, kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, costly_sample_due, hurried, just_sampled, record, record_each, recording

SERIES = SeriesList()  # those before LENGTH are the entries of `levels`
ENERGY, ORIGINAL_ENERGY = SERIES.declare(labels.FREE_ENERGY), SERIES.declare(labels.ORIGINAL_WEIGHTS)
DISTANCE_TERM, ROW_TERM = SERIES.declare(labels.DISTANCE_TERM), SERIES.declare(labels.ROW_TERM)
THRESHOLD_TERM = SERIES.declare(Series(Text("thresholds", "阈值"), Role.PULL, key="threshold_term"))
ENTROPY_TERM = SERIES.declare(Series(Text("softness", "柔和度"), Role.HEAT, key="entropy_term"))
TEMPERATURE = SERIES.declare(labels.HEAT)
ROW_WEIGHT = SERIES.declare(Series(Text("mean row weight", "平均行权重"), Role.ROW, key="row_weight"))
THRESHOLD_SPREAD = SERIES.declare(
    Series(Text("spread of thresholds", "阈值的离散度"), Role.PULL, key="threshold_spread")
)
TOTAL_LIFT = SERIES.declare(Series(Text("lift on edges", "各边的抬升量"), Role.LIFT, key="lift"))
LENGTH = SERIES.declare(Series(labels.TOURS_LENGTH, Role.VALID, "dots", own_scale=True, key="length"))
BEST_LENGTH = SERIES.declare(replace(labels.BEST_LENGTH, own_scale=True))

_COLUMNS_CHARTED = 30  # with more cities, the curves get a point a sweep


@kernel
def learn(
    learner: Learner,
    setup: LearningSetup,
    space: Space,
    rng: np.random.Generator,
    best: Ints,
    clock: Clock,
    trace: Trace,
) -> None:
    progress, count = learner.progress, len(best)
    watched = recording(trace) and not hurried(trace)
    while running(clock):
        stage = next_stage(progress, setup)
        if stage != cycle.DESCENDING:
            _change(learner, setup, stage, rng, clock, trace)
            continue
        tick(clock, update(learner, setup))
        swept = progress.stop == count
        if (swept or (watched and count <= _COLUMNS_CHARTED)) and costly_sample_due(
            trace, clock, 20 * count**2
        ):
            record_levels(learner, setup, clock, trace, Role.STATE.value)
        if swept:
            if watched and progress.heat:
                _record_once(learner, setup, clock, trace)
            end_sweep(learner, setup)
            tally(clock, ROUND)
            if watched and progress.cooled:
                record_levels(learner, setup, clock, trace, Role.HEAT.value)
            if progress.stage == cycle.STUCK:
                _note_minimum(learner, setup, space, best, clock, trace)


@inner_kernel
def _change(
    learner: Learner, setup: LearningSetup, stage: int, rng: np.random.Generator, clock: Clock, trace: Trace
) -> None:
    """This is a step of its own, also for someone who steps by sweeps."""
    count, at_tour = len(setup.cities), learner.progress.length < np.inf
    charted = recording(trace) and (not hurried(trace) or just_sampled(trace, clock, ENERGY))
    if charted:
        _record_once(learner, setup, clock, trace)
    change(learner, setup, stage, rng)
    tick(clock, count**2 if at_tour else 2 * count)
    tally(clock, ROUND)
    if at_tour and stage != cycle.FADED and learner.progress.increments <= 1:
        tally(clock, MOMENT)
    if charted:
        role = Role.LIFT.value if stage == cycle.LIFTED else Role.HEAT.value
        record_levels(learner, setup, clock, trace, Role.FADE.value if stage == cycle.FADED else role)


@inner_kernel
def _note_minimum(
    learner: Learner, setup: LearningSetup, space: Space, best: Ints, clock: Clock, trace: Trace
) -> None:
    progress = learner.progress
    cycle.remember_valley(learner)
    progress.previous_best = clock.best_length
    progress.length = score_winners(
        learner.neurons.y, learner.neurons.winners, learner.neurons.costs, space, best, clock
    )
    progress.fruitless = 0 if clock.best_length < progress.previous_best else progress.fruitless + 1
    tally(clock, MINIMUM)
    if progress.length < np.inf:
        tally(clock, MOMENT)
        record(trace, clock, LENGTH, progress.length, Role.VALID.value)
        record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)
    if not (learns(setup.rule) or setup.warming or setup.restarts):
        finish(clock, FINISHED)
    elif progress.fruitless and progress.fruitless % setup.patience == 0:
        rest(clock)
    if not running(clock) and recording(trace):
        _record_once(learner, setup, clock, trace)


@inner_kernel
def _record_once(learner: Learner, setup: LearningSetup, clock: Clock, trace: Trace) -> None:
    """The end of a descent, so that the change which follows is all that is drawn in its colour."""
    if not just_sampled(trace, clock, ENERGY):
        record_levels(learner, setup, clock, trace, Role.STATE.value)


@kernel
def levels(learner: Learner, setup: LearningSetup) -> tuple[float, ...]:
    (w, a, thresholds, temperature), original = learner.learned, setup.rule.original
    lift = mean_row = mean = mean_square = 0.0
    for i in range(len(w)):
        mean_row += a[i] / len(w)
        mean += thresholds[i] / len(w)
        mean_square += thresholds[i] ** 2 / len(w)
        for k in range(i + 1):
            lift += w[i, k] - original.edges[i, k]
    distance, rows, pull, order = energy_terms(learner.learned, learner.neurons)
    return (
        distance + rows + pull + order, energy(original, learner.neurons),
        distance, rows, pull, order,
        temperature[0], mean_row, math.sqrt(max(mean_square - mean**2, 0.0)), lift,
    )  # fmt: skip


@kernel
def record_levels(learner: Learner, setup: LearningSetup, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(learner, setup), role)

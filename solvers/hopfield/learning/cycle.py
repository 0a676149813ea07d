"""Descend, get stuck, learn, escape: what the network does at each step."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints, Record
from solvers.hopfield.engines.potts import (
    Coefficients,
    Competitors,
    PottsNeurons,
    keeps_its_city,
    new_neurons,
    normalise,
    update_column,
)
from solvers.hopfield.learning.dynamics import (
    Changes,
    LearningRule,
    fade,
    lift_edges,
    lift_missing_roads,
    new_changes,
    raise_rows,
)
from solvers.hopfield.readout import FIRING
from solvers.kernel import inline_kernel, inner_kernel, kernel

# What the last step did. SAME_VALLEY is an equilibrium within a learning step. The last two change no weight.
DESCENDING, EDITED, STUCK, SAME_VALLEY, FADED, LIFTED, HEATED, RESTARTED = range(8)

SETTLED, MOST_SWEEPS = 0.02, 100  # an equilibrium: a sweep that moves no neuron so far, or that many sweeps
MOST_INCREMENTS = 50  # in one learning step
_COLD = 0.01  # less heat than this is none


class LearnerProgress(Record):
    stage: int
    stop: int  # the column to update next
    moved: float  # the largest change in this sweep
    sweeps: int  # of this descent
    increments: int  # of this learning step
    heat: float
    cooled: int  # whether the last sweep ended by losing some
    length: float  # of the last minimum; infinite if it was no tour
    previous_best: float
    fruitless: int  # minima since the best tour was found


class LearningSetup(NamedTuple):
    """What a run does not change. Heat and restarts are ways out of a valley to compare learning with."""

    rule: LearningRule
    cities: Ints  # all of them
    warming: float
    cooling: float
    restarts: bool
    patience: int


class Learner(NamedTuple):
    neurons: PottsNeurons
    learned: Coefficients
    valley: Ints  # the city that fired at each stop at the last minimum, or −1
    changes: Changes
    progress: LearnerProgress


def new_learner(original: Coefficients, rng: np.random.Generator) -> Learner:
    count, learned = len(original.rows), Coefficients(*map(np.copy, original))
    neurons, progress = new_neurons(count), LearnerProgress()
    randomise(neurons, rng)
    return Learner(neurons, learned, np.full(count, -1), new_changes(), progress)


@kernel
def randomise(neurons: PottsNeurons, rng: np.random.Generator) -> None:
    for stop in range(len(neurons.y)):
        for city in range(len(neurons.y)):
            neurons.y[city, stop] = 1 - rng.random()
    normalise(neurons)


@inline_kernel
def learns(rule: LearningRule) -> bool:
    return rule.edge_rate + rule.row_rate + rule.threshold_rate > 0


@inline_kernel
def next_stage(progress: LearnerProgress, setup: LearningSetup) -> int:
    """Each change of the coefficients is a step of its own."""
    if progress.stage in (DESCENDING, EDITED, HEATED, RESTARTED):
        return DESCENDING
    if progress.stage != LIFTED and learns(setup.rule):
        after_a_tour = max(progress.length, progress.previous_best) < np.inf
        return FADED if progress.stage == STUCK and after_a_tour else LIFTED
    return RESTARTED if setup.restarts else HEATED if setup.warming else DESCENDING


@inner_kernel
def change(learner: Learner, setup: LearningSetup, stage: int, rng: np.random.Generator) -> None:
    neurons, learned, _, changes, progress = learner
    progress.stage, changes.used[0] = stage, 0
    if stage == FADED:
        fade(learned, setup.rule, rng, changes)
    elif stage == LIFTED:
        progress.increments += 1
        if progress.length < np.inf and setup.rule.edge_rate:
            lift_edges(learned, neurons, setup.rule, rng, changes)
        else:
            lift_missing_roads(learned, neurons, setup.rule, rng, changes)
        raise_rows(learned, neurons, setup.rule, rng, changes)
    elif stage == HEATED:
        set_heat(learner, setup, setup.warming * 2 * rng.random())
    else:
        randomise(neurons, rng)


@inline_kernel
def set_heat(learner: Learner, setup: LearningSetup, heat: float) -> None:
    learner.progress.heat = heat
    learner.learned.temperature[0] = setup.rule.original.temperature[0] + heat


@inner_kernel
def update(learner: Learner, setup: LearningSetup) -> int:
    """Update the next column, and return the work."""
    neurons, learned, _, _, progress = learner
    stop = progress.stop
    progress.stage, progress.stop = DESCENDING, stop + 1
    if not learned.temperature[0] and keeps_its_city(learned, neurons, stop):
        return 2 * len(setup.cities)
    moved, work = update_column(learned, neurons, Competitors(setup.cities, learned.edges), stop)
    progress.moved = max(progress.moved, moved)
    return work


@inner_kernel
def end_sweep(learner: Learner, setup: LearningSetup) -> None:
    """Cool, or notice an equilibrium. In the valley that it was lifted in, the increment is repeated."""
    progress = learner.progress
    settled = progress.moved < SETTLED or progress.sweeps + 1 >= MOST_SWEEPS
    progress.stop, progress.moved, progress.cooled = 0, 0.0, progress.heat > 0
    progress.sweeps = 0 if settled or progress.cooled else progress.sweeps + 1
    if progress.cooled:
        set_heat(learner, setup, progress.heat * (1 - setup.cooling) if progress.heat > _COLD else 0.0)
    elif settled:
        idle = progress.length < np.inf and not setup.rule.edge_rate  # a tour's other derivatives are near 0
        repeats = 0 < progress.increments < MOST_INCREMENTS and not (idle or setup.restarts or setup.warming)
        progress.stage = SAME_VALLEY if repeats and not has_left(learner) else STUCK


@inner_kernel
def _firing(neurons: PottsNeurons, stop: int) -> int:
    return int(neurons.winners[stop]) if neurons.y[neurons.winners[stop], stop] > FIRING else -1


@kernel
def has_left(learner: Learner) -> bool:
    for stop, city in enumerate(learner.valley):  # noqa: SIM110 (numba has no generator expressions)
        if _firing(learner.neurons, stop) != city:
            return True
    return False


@inner_kernel
def remember_valley(learner: Learner) -> None:
    learner.progress.increments = 0
    for stop in range(len(learner.valley)):
        learner.valley[stop] = _firing(learner.neurons, stop)

"""Descend, get stuck, learn, escape: what the network does at each step."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import AnyRecord, Ints, new_record
from solvers.hopfield.engines.potts import (
    Coefficients,
    PottsNeurons,
    Rivals,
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
    press_rows,
)
from solvers.hopfield.readout import FIRING
from solvers.kernel import inline_kernel, inner_kernel, kernel

# What the last step did. SAME_VALLEY is an equilibrium within a learning step. The last two change no weight.
DESCENDING, EDITED, STUCK, SAME_VALLEY, FADED, LIFTED, HEATED, RESTARTED = range(8)

SETTLED, MOST_SWEEPS = 0.02, 100  # an equilibrium: a sweep that moves no neuron so far, or that many sweeps
MOST_INCREMENTS = 50  # in one learning step
_COLD = 0.01  # less heat than this is none
_PROGRESS = [
    ("stage", np.int64),
    ("stop", np.int64),  # the column to update next
    ("moved", np.float64),  # the largest change in this sweep
    ("sweeps", np.int64),  # of this descent
    ("increments", np.int64),  # of this learning step
    ("heat", np.float64),
    ("cooled", np.int64),  # whether the last sweep ended by losing some
    ("length", np.float64),  # of the last minimum; infinite if it was no tour
    ("previous_best", np.float64),
    ("fruitless", np.int64),  # minima since the best tour was found
]


class Plan(NamedTuple):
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
    progress: AnyRecord


def new_learner(original: Coefficients, rng: np.random.Generator) -> Learner:
    count, learned = len(original.rows), Coefficients(*map(np.copy, original))
    neurons, progress = new_neurons(count), new_record(np.dtype(_PROGRESS))
    scatter(neurons, rng)
    return Learner(neurons, learned, np.full(count, -1), new_changes(), progress)


@kernel
def scatter(neurons: PottsNeurons, rng: np.random.Generator) -> None:
    for stop in range(len(neurons.y)):
        for city in range(len(neurons.y)):
            neurons.y[city, stop] = 1 - rng.random()
    normalise(neurons)


@inline_kernel
def learns(rule: LearningRule) -> bool:
    return rule.edge_rate + rule.row_rate + rule.threshold_rate > 0


@inline_kernel
def next_stage(progress: AnyRecord, plan: Plan) -> int:
    """Each change of the coefficients is a step of its own."""
    if progress.stage in (DESCENDING, EDITED, HEATED, RESTARTED):
        return DESCENDING
    if progress.stage != LIFTED and learns(plan.rule):
        after_a_tour = max(progress.length, progress.previous_best) < np.inf
        return FADED if progress.stage == STUCK and after_a_tour else LIFTED
    return RESTARTED if plan.restarts else HEATED if plan.warming else DESCENDING


@inner_kernel
def change(learner: Learner, plan: Plan, stage: int, rng: np.random.Generator) -> None:
    neurons, learned, _, changes, progress = learner
    progress.stage, changes.used[0] = stage, 0
    if stage == FADED:
        fade(learned, plan.rule, rng, changes)
    elif stage == LIFTED:
        progress.increments += 1
        if progress.length < np.inf and plan.rule.edge_rate:
            lift_edges(learned, neurons, plan.rule, rng, changes)
        else:
            lift_missing_roads(learned, neurons, plan.rule, rng, changes)
        press_rows(learned, neurons, plan.rule, rng, changes)
    elif stage == HEATED:
        set_heat(learner, plan, plan.warming * 2 * rng.random())
    else:
        scatter(neurons, rng)


@inline_kernel
def set_heat(learner: Learner, plan: Plan, heat: float) -> None:
    learner.progress["heat"] = heat
    learner.learned.temperature[0] = plan.rule.original.temperature[0] + heat


@inner_kernel
def update(learner: Learner, plan: Plan) -> int:
    """Update the next column, and return the work."""
    neurons, learned, progress, stop = (
        learner.neurons,
        learner.learned,
        learner.progress,
        learner.progress.stop,
    )
    progress.stage, progress.stop = DESCENDING, stop + 1
    if not learned.temperature[0] and keeps_its_city(learned, neurons, stop):
        return 2 * len(plan.cities)
    moved, work = update_column(learned, neurons, Rivals(plan.cities, learned.edges), stop)
    progress.moved = max(progress.moved, moved)
    return work


@inner_kernel
def end_sweep(learner: Learner, plan: Plan) -> None:
    """Cool, or notice an equilibrium. In the valley that it was lifted in, the increment is repeated."""
    progress = learner.progress
    settled = progress.moved < SETTLED or progress.sweeps + 1 >= MOST_SWEEPS
    progress.stop, progress.moved, progress.cooled = 0, 0.0, progress.heat > 0
    progress.sweeps = 0 if settled or progress.cooled else progress.sweeps + 1
    if progress.cooled:
        set_heat(learner, plan, progress.heat * (1 - plan.cooling) if progress.heat > _COLD else 0.0)
    elif settled:
        idle = progress.length < np.inf and not plan.rule.edge_rate  # a tour's other derivatives are near 0
        repeats = 0 < progress.increments < MOST_INCREMENTS and not (idle or plan.restarts or plan.warming)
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

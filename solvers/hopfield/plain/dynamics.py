"""Descending to an equilibrium: sweep after sweep, until every neuron's x has met its field u."""

from copy import copy
from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import ROUND, STEP, WORK, Clock, tally, tick
from solvers.hopfield.engines.sigmoid.neurons import NEARLY_OFF, SigmoidNetwork, Weights, new_network
from solvers.hopfield.engines.sigmoid.sweep import Sweep, new_sweep, update_neurons
from solvers.kernel import inline_kernel
from solvers.problems.metric import Space

SETTLED = 1e-3  # at an equilibrium every |u − x| is below this many T
PATIENCE = 2000.0  # the longest descent, in sweeps × dt


class DescentSetup(NamedTuple):
    """What a run does not change."""

    space: Space
    distances: Floats
    original: Weights  # before any learning
    time_step: float


class Descent(NamedTuple):
    network: SigmoidNetwork
    sweep: Sweep
    weights: Weights
    tour: Ints  # room to read a tour into


def random_descent(setup: DescentSetup, rng: np.random.Generator) -> Descent:
    y = rng.uniform(NEARLY_OFF, 1 - NEARLY_OFF, setup.distances.shape)
    network = new_network(setup.original.temperature * np.log(y / (1 - y)), y)
    return Descent(network, new_sweep(len(y)), copy(setup.original), np.zeros(len(y), np.int64))


@inline_kernel
def update(descent: Descent, setup: DescentSetup, only_one: bool, clock: Clock) -> bool:
    """Update as many neurons as the clock allows in one go. Return whether that completed a sweep."""
    network, sweep, weights, cities = descent.network, descent.sweep, descent.weights, len(descent.tour)
    by_work = (clock.limits[WORK] - clock.counts[WORK] + cities - 1) // cities
    most = 1 if only_one else min(clock.limits[STEP] - clock.counts[STEP], by_work)
    count = update_neurons(network, sweep, weights, setup.distances, setup.time_step, most)
    clock.counts[STEP] += count - 1
    tick(clock, count * cities)
    return bool(sweep.progress.position == cities * cities)


@inline_kernel
def end_sweep(descent: Descent, setup: DescentSetup, clock: Clock) -> bool:
    """Return whether the sweep found an equilibrium."""
    progress = descent.sweep.progress
    tally(clock, ROUND)
    progress.sweeps += 1
    still = progress.residual < SETTLED * descent.weights.temperature
    settled = bool(still or progress.sweeps * setup.time_step >= PATIENCE)
    progress.position, progress.residual = 0, 0.0
    if settled:
        progress.sweeps = 0
    return settled


def shift_weights(descent: Descent, old: Weights, new: Weights) -> None:
    """Move each weight as far as its slider moved, so that what was learned stays."""
    for name in Weights.__annotations__:
        learned = getattr(descent.weights, name) - getattr(old, name)
        setattr(descent.weights, name, getattr(new, name) + learned)
    descent.network.x[:] *= new.temperature / old.temperature  # y stays as it is


def unsettle(descent: Descent) -> None:
    """After an edit, the sweep under way proves no equilibrium."""
    progress = descent.sweep.progress
    progress.city, progress.sweeps, progress.travel_is_known = -1, 0, False
    progress.residual = np.inf if progress.position else 0.0

"""Chen and Aihara's neurons. A fading self-feedback z keeps them chaotic, and then lets them settle.

x ← k·x + α·u − z·(y − I₀)        y = σ(x / ε)        and after each sweep z ← (1 − β)·z
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Record
from solvers.hopfield.engines.sigmoid.neurons import SigmoidNetwork, Weights, inputs, new_network, set_state
from solvers.kernel import inline_kernel, kernel
from solvers.problems.metric import Space

CHAOS, SETTLE, STILL = range(3)

BIAS = 0.5  # h
DAMPING = 0.9  # k
STEEPNESS = 0.004  # ε
TARGET = 0.65  # I₀
_FADED = 0.1 * STEEPNESS  # a z too weak to matter
_STILL = 1e-3  # no y moved further in a sweep,
_DECIDED = 0.1  # and every y is this near 0 or 1, as a share of the 1/n that an undecided neuron has


class ChaosProgress(Record):
    phase: int
    position: int  # neurons updated in this sweep
    sweeps: int  # since the last random start
    by_hand: int  # whether an edit came after the last update
    feedback: float  # z
    largest_change: float  # the largest change of a y in this sweep
    indecision: float  # the largest distance of a y from 0 or 1 in this sweep


class ChaosSetup(NamedTuple):
    """What a run does not change."""

    space: Space
    distances: Floats
    weights: Weights
    feedback: float  # z₀
    decay: float  # β
    input_gain: float  # α


class Chaos(NamedTuple):
    network: SigmoidNetwork
    progress: ChaosProgress


def new_chaos(cities: int) -> Chaos:
    return Chaos(new_network(*np.zeros((2, cities, cities))), ChaosProgress())


@kernel
def randomise(chaos: Chaos, setup: ChaosSetup, rng: np.random.Generator) -> None:
    """A random start: the only chance that there is in a run."""
    network, progress = chaos
    for stop in range(len(network.y)):
        for city in range(len(network.y)):
            set_state(network, city, stop, 2.5 * STEEPNESS * (2 * rng.random() - 1), STEEPNESS)
    progress.phase, progress.feedback, progress.sweeps = CHAOS, setup.feedback, 0


@inline_kernel
def x_terms(chaos: Chaos, setup: ChaosSetup, city: int, stop: int) -> tuple[float, float, float]:
    """Memory, input and self-feedback, whose sum is the next x."""
    row, column, distance = inputs(chaos.network, setup.weights, setup.distances, city, stop)
    return (
        DAMPING * chaos.network.x[city, stop],
        setup.input_gain * (row + column + distance),
        -chaos.progress.feedback * (chaos.network.y[city, stop] - TARGET),
    )


@inline_kernel
def update(chaos: Chaos, setup: ChaosSetup) -> bool:
    """Update the next neuron. Return whether that completed a sweep."""
    network, progress = chaos
    city, stop = divmod(progress.position, len(network.y))
    memory, drive, feedback = x_terms(chaos, setup, city, stop)
    change = set_state(network, city, stop, memory + drive + feedback, STEEPNESS)
    progress.largest_change = max(progress.largest_change, abs(change))
    progress.indecision = max(progress.indecision, min(network.y[city, stop], 1 - network.y[city, stop]))
    progress.position, progress.by_hand = progress.position + 1, False
    return bool(progress.position == network.y.size)


@kernel
def end_sweep(chaos: Chaos, setup: ChaosSetup) -> bool:
    """Let the self-feedback fade. Return whether the neurons have come to rest."""
    progress = chaos.progress
    decided = progress.indecision < _DECIDED / len(chaos.network.y)
    still = progress.largest_change < _STILL and (decided or progress.feedback < _FADED)
    progress.phase = CHAOS if progress.largest_change > 0.1 and progress.feedback > _FADED else SETTLE
    progress.feedback *= 1 - setup.decay
    progress.sweeps += 1
    progress.position, progress.largest_change, progress.indecision = 0, 0.0, 0.0
    return bool((still and not _feedback_can_flip(chaos, setup)) or progress.feedback < _FADED / 10)


@kernel
def _feedback_can_flip(chaos: Chaos, setup: ChaosSetup) -> bool:
    """Outputs can be still while an x is on its way to the other side of 0."""
    for stop in range(len(chaos.network.y)):
        for city in range(len(chaos.network.y)):
            _, drive, feedback = x_terms(chaos, setup, city, stop)
            if (drive + feedback) * chaos.network.x[city, stop] < 0:
                return True
    return False

"""Neurons flip in a random order while that lowers the energy, and stop at the first minimum."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import FINISHED, MINIMUM, ROUND, Clock, finish, running, tally, tick
from solvers.discrete.rules.sampling import FLIPPED, STUCK, sample
from solvers.discrete.rules.solver import Progress
from solvers.hopfield.engines.binary.sparse import (
    NO_NEURON,
    SparseNetwork,
    SparseWiring,
    flip,
    keep_if_best,
    next_unstable,
)
from solvers.kernel import inner_kernel, kernel
from solvers.roles import Role
from solvers.trace import Trace, sample_due

FEW = 100  # neurons: of so few, any state on the way may be kept as the best, and of more only a minimum


@inner_kernel
def descend(
    net: SparseNetwork, wiring: SparseWiring, best: Ints, rng: np.random.Generator, clock: Clock
) -> int:
    """One step: a flip, or finding that none is left. Returns which."""
    neuron = next_unstable(net, wiring, rng)
    if neuron != NO_NEURON:
        work = flip(net, wiring, neuron)
        tick(clock, work + (keep_if_best(net, wiring, best) if len(net.spins) <= FEW else 0))
        return FLIPPED
    tick(clock, keep_if_best(net, wiring, best))
    tally(clock, MINIMUM)
    return STUCK


@kernel
def run(
    net: SparseNetwork,
    wiring: SparseWiring,
    progress: Progress,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        progress.event = descend(net, wiring, best, rng, clock)
        tally(clock, ROUND)
        if progress.event == STUCK:
            finish(clock, FINISHED)
        if sample_due(trace, clock) or progress.event == STUCK:
            sample(net.totals, clock, trace, Role.STATE.value)

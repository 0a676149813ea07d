"""The loop that recalls, and the curves drawn on the way."""

import numpy as np

from solvers.arrays import Floats
from solvers.clock import RUNNING, Clock, running
from solvers.discrete.memory.dynamics import nearest
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary.update import BinaryNetwork, UpdateRule, relax
from solvers.hopfield.engines.binary.wiring import BinaryNeurons, Wiring, energy
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, record, recording

SERIES = SeriesList()
ENERGY = SERIES.declare(labels.BINARY_ENERGY)
OVERLAP = SERIES.declare(
    Series(Text("overlap with the nearest pattern", "与最近图案的重合度"), Role.VALID, key="overlap")
)


@kernel
def recall(
    network: BinaryNetwork,
    wiring: Wiring,
    spins: Floats,
    rule: UpdateRule,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        relax(network, wiring, rule, rng, clock)
        if network.progress.flips or network.progress.position == 0 or clock.status != RUNNING:
            record_levels(network.neurons, wiring, spins, clock, trace, Role.STATE.value)


@kernel
def record_levels(
    neurons: BinaryNeurons, wiring: Wiring, spins: Floats, clock: Clock, trace: Trace, role: int
) -> None:
    if recording(trace):
        record(trace, clock, ENERGY, energy(wiring, neurons), role)
        record(trace, clock, OVERLAP, nearest(spins, neurons.y)[1], role)

"""The loop that updates the grid until it rests, and the curves drawn on the way."""

from dataclasses import replace

import numpy as np

from solvers.arrays import Ints
from solvers.clock import RUNNING, Clock, running
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary.grid import GridSetup, grid_energy, score_grid
from solvers.hopfield.engines.binary.update import BinaryNetwork, UpdateRule, relax
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import SeriesList
from solvers.trace import Trace, record, record_each, recording

SERIES = SeriesList()  # those before VALID are the entries of `grid_energy`
ENERGY = SERIES.declare(replace(labels.BINARY_ENERGY, style="stairs"))  # sampled at flips, level between them
ROW_TERM, COLUMN_TERM, DISTANCE_TERM = map(SERIES.declare, labels.TERMS)
VALID = SERIES.declare(labels.VALID_TOUR)


@kernel
def settle(
    network: BinaryNetwork,
    grid: GridSetup,
    rule: UpdateRule,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        relax(network, grid.wiring, rule, rng, clock)
        if network.progress.flips or clock.status != RUNNING:
            record_levels(network, grid, clock, trace, Role.STATE.value)
            record(trace, clock, VALID, score_grid(network.neurons, grid, best, clock), Role.VALID.value)


@kernel
def record_levels(network: BinaryNetwork, grid: GridSetup, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, grid_energy(network.neurons, grid.wiring), role)

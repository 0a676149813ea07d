"""The loop that cools, freezes into an equilibrium and heats up again, and its curves."""

from dataclasses import replace

import numpy as np

from solvers.arrays import Ints
from solvers.clock import MINIMUM, MOMENT, Clock, rest, running, tally
from solvers.hopfield.binary import sampling as binary
from solvers.hopfield.binary.sampling import VALID, record_levels
from solvers.hopfield.boltzmann.dynamics import Cooling, CoolingSchedule, by_chance, cool, reheat, went_uphill
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary.grid import GridSetup, score_grid
from solvers.hopfield.engines.binary.update import OFF, BinaryNetwork, at_equilibrium, step
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, costly_sample_due, record

SERIES = SeriesList(binary.SERIES)
TEMPERATURE = SERIES.declare(replace(labels.HEAT, own_scale=True))
LENGTH = SERIES.declare(Series(Text("end of a cooling", "每次降温的结果"), Role.STATE, "dots", key="length"))
BEST_LENGTH = SERIES.declare(labels.BEST_LENGTH)


@kernel
def anneal(
    network: BinaryNetwork,
    cooling: Cooling,
    grid: GridSetup,
    schedule: CoolingSchedule,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        if cooling.frozen:
            reheat(network, cooling, schedule)
            record(trace, clock, TEMPERATURE, cooling.temperature, Role.HEAT.value)
        swept = step(network, grid.wiring, by_chance(cooling), rng, clock)
        if network.progress.flips:
            _note_flip(network, cooling, grid, best, clock, trace)
        if cooling.temperature == 0:
            if at_equilibrium(network, grid.wiring, OFF):
                _freeze(network, cooling, grid, best, clock, trace)
        elif swept:
            cool(cooling, schedule, cooling.sweeps + 1)
            record(trace, clock, TEMPERATURE, cooling.temperature, Role.HEAT.value)


@kernel
def _note_flip(
    network: BinaryNetwork, cooling: Cooling, grid: GridSetup, best: Ints, clock: Clock, trace: Trace
) -> None:
    uphill, best_before = went_uphill(network), clock.best_length
    cooling.uphill += uphill
    length = score_grid(network.neurons, grid, best, clock)
    if clock.best_length < best_before:
        record(trace, clock, BEST_LENGTH, length, Role.VALID.value)
    if costly_sample_due(trace, clock, len(best) ** 2 // 2):
        role = Role.HEAT.value if uphill else Role.STATE.value
        record_levels(network, grid, clock, trace, role)
        record(trace, clock, VALID, length, Role.VALID.value)


@kernel
def _freeze(
    network: BinaryNetwork, cooling: Cooling, grid: GridSetup, best: Ints, clock: Clock, trace: Trace
) -> None:
    cooling.frozen = True
    length = score_grid(network.neurons, grid, best, clock)
    record_levels(network, grid, clock, trace, Role.STATE.value)
    record(trace, clock, VALID, length, Role.VALID.value)
    record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)
    tally(clock, MINIMUM)
    tally(clock, MOMENT)
    rest(clock)

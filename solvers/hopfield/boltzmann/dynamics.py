"""A Boltzmann machine's run: cool sweep by sweep, freeze into an equilibrium, heat up again."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints, Record, new_record
from solvers.clock import MINIMUM, MOMENT, Clock, rest, running, tally
from solvers.hopfield.engines.binary.grid import VALID, Grid, harvest, record_levels, record_tour
from solvers.hopfield.engines.binary.update import OFF, RANDOM, Machine, Rule, at_equilibrium, step
from solvers.kernel import inline_kernel, kernel
from solvers.roles import Role
from solvers.trace import Trace, costly_sample_due, record

TEMPERATURE, LENGTH, BEST_LENGTH = range(VALID + 1, VALID + 4)  # the further series

_OVEN = np.dtype(
    [
        ("sweeps", np.int64),  # of this cooling
        ("temperature", np.float64),
        ("frozen", np.int64),  # whether this cooling has reached its equilibrium
        ("reheats", np.int64),
        ("uphill", np.int64),  # flips that raised the energy, in this cooling
    ]
)


class Schedule(NamedTuple):
    hottest: float
    coldest: float
    sweeps: int


def new_oven(schedule: Schedule) -> Record:
    oven = new_record(_OVEN)
    oven["temperature"] = schedule.hottest
    return oven


@inline_kernel
def temperature_after(schedule: Schedule, sweeps: int) -> float:
    """T falls by the same factor every sweep, and is 0 once the sweeps are spent."""
    if sweeps >= schedule.sweeps:
        return 0.0
    return float(schedule.hottest * (schedule.coldest / schedule.hottest) ** (sweeps / schedule.sweeps))


@inline_kernel
def went_uphill(machine: Machine) -> bool:
    """Turning on changes the energy by −z, and turning off by +z."""
    progress = machine.progress
    return bool(progress.flips and progress.field * (1 - 2 * machine.neurons.y[progress.neuron]) > 0)


@kernel
def anneal(
    machine: Machine,
    oven: Record,
    grid: Grid,
    schedule: Schedule,
    tour: Ints,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        if oven.frozen:
            _reheat(machine, oven, schedule)
            record(trace, clock, TEMPERATURE, oven.temperature, Role.HEAT.value)
        swept = step(machine, grid.wiring, Rule(RANDOM, OFF), oven.temperature, rng, clock)
        if machine.progress.flips:
            _note_flip(machine, oven, grid, tour, best, clock, trace)
        if oven.temperature == 0:
            if at_equilibrium(machine, grid.wiring, OFF):
                _freeze(machine, oven, grid, tour, best, clock, trace)
        elif swept:
            oven.sweeps += 1
            oven.temperature = temperature_after(schedule, oven.sweeps)
            record(trace, clock, TEMPERATURE, oven.temperature, Role.HEAT.value)


@inline_kernel
def _reheat(machine: Machine, oven: Record, schedule: Schedule) -> None:
    machine.progress.position = oven.sweeps = oven.uphill = 0
    oven.frozen, oven.temperature = False, schedule.hottest
    oven.reheats += 1


@kernel
def _note_flip(
    machine: Machine, oven: Record, grid: Grid, tour: Ints, best: Ints, clock: Clock, trace: Trace
) -> None:
    uphill, best_before = went_uphill(machine), clock.best_length
    oven.uphill += uphill
    length = harvest(machine.neurons, grid, tour, best, clock)
    if clock.best_length < best_before:
        record(trace, clock, BEST_LENGTH, length, Role.VALID.value)
    if costly_sample_due(trace, clock, len(tour) ** 2 // 2):
        role = Role.HEAT.value if uphill else Role.STATE.value
        record_levels(machine.neurons, grid.wiring, clock, trace, role)
        record_tour(length, clock, trace)


@kernel
def _freeze(
    machine: Machine, oven: Record, grid: Grid, tour: Ints, best: Ints, clock: Clock, trace: Trace
) -> None:
    oven.frozen = True
    length = harvest(machine.neurons, grid, tour, best, clock)
    record_levels(machine.neurons, grid.wiring, clock, trace, Role.STATE.value)
    record_tour(length, clock, trace)
    record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)
    tally(clock, MINIMUM)
    tally(clock, MOMENT)
    rest(clock)

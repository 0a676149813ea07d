"""A neuron fires with the chance σ(z / T). T falls sweep by sweep to 0, and is then raised again."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import AnyRecord, new_record
from solvers.hopfield.engines.binary.update import OFF, RANDOM, BinaryNetwork, UpdateRule
from solvers.kernel import inline_kernel

_COOLING = [
    ("sweeps", np.int64),  # of this cooling
    ("temperature", np.float64),
    ("frozen", np.int64),  # whether this cooling has reached its equilibrium
    ("reheats", np.int64),
    ("uphill", np.int64),  # flips that raised the energy, in this cooling
]


class Schedule(NamedTuple):
    hottest: float
    coldest: float
    sweeps: int


def new_cooling(schedule: Schedule) -> AnyRecord:
    cooling = new_record(np.dtype(_COOLING))
    cooling["temperature"] = schedule.hottest
    return cooling


@inline_kernel
def by_chance(cooling: AnyRecord) -> UpdateRule:
    return UpdateRule(RANDOM, OFF, cooling.temperature)


@inline_kernel
def cool(cooling: AnyRecord, schedule: Schedule, sweeps: int) -> None:
    """T falls by the same factor every sweep, and is 0 once the sweeps are spent."""
    cooled = (schedule.coldest / schedule.hottest) ** (sweeps / schedule.sweeps)
    cooling.sweeps, cooling.temperature = (
        sweeps,
        schedule.hottest * cooled if sweeps < schedule.sweeps else 0.0,
    )


@inline_kernel
def reheat(network: BinaryNetwork, cooling: AnyRecord, schedule: Schedule) -> None:
    network.progress.position = cooling.sweeps = cooling.uphill = 0
    cooling.frozen, cooling.temperature = False, schedule.hottest
    cooling.reheats += 1


@inline_kernel
def went_uphill(network: BinaryNetwork) -> bool:
    """Turning on changes the energy by −z, and turning off by +z."""
    progress = network.progress
    return bool(progress.flips and progress.field * (1 - 2 * network.neurons.y[progress.neuron]) > 0)

"""A neuron fires with the chance σ(z / T). T falls sweep by sweep to 0, and is then raised again."""

from typing import NamedTuple

from solvers.arrays import Record
from solvers.hopfield.engines.binary.update import OFF, RANDOM, BinaryNetwork, UpdateRule
from solvers.kernel import inline_kernel


class Cooling(Record):
    sweeps: int  # of this cooling
    temperature: float
    frozen: int  # whether this cooling has reached its equilibrium
    reheats: int
    uphill: int  # flips that raised the energy, in this cooling


class CoolingSchedule(NamedTuple):
    hottest: float
    coldest: float
    sweeps: int


@inline_kernel
def by_chance(cooling: Cooling) -> UpdateRule:
    return UpdateRule(RANDOM, OFF, cooling.temperature)


@inline_kernel
def cool(cooling: Cooling, schedule: CoolingSchedule, sweeps: int) -> None:
    """T falls by the same factor every sweep, and is 0 once the sweeps are spent."""
    cooled = (schedule.coldest / schedule.hottest) ** (sweeps / schedule.sweeps)
    cooling.sweeps = sweeps
    cooling.temperature = schedule.hottest * cooled if sweeps < schedule.sweeps else 0.0


@inline_kernel
def reheat(network: BinaryNetwork, cooling: Cooling, schedule: CoolingSchedule) -> None:
    network.progress.position = cooling.sweeps = cooling.uphill = 0
    cooling.frozen, cooling.temperature = False, schedule.hottest
    cooling.reheats += 1


@inline_kernel
def went_uphill(network: BinaryNetwork) -> bool:
    """Turning on changes the energy by −z, and turning off by +z."""
    progress = network.progress
    return bool(progress.flips and progress.field * (1 - 2 * network.neurons.y[progress.neuron]) > 0)

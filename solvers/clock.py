"""A run's position, as counters. Whoever drives a solver sets limits; the kernel runs until one is met.

    while running(clock):
        ...one base step...
        tick(clock, work)
        if that ended a sweep:
            tally(clock, ROUND)

All that follows from a step, `rest` and `finish` included, happens in that step.
"""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from solvers.arrays import Ints, Record
from solvers.kernel import inline_kernel

STEP = 0  # the solver's smallest step
WORK = 1  # distances or connection weights read: the measure that races compare
ROUND = 2  # the solver's larger step: a sweep, an accepted move, a cooling step
MINIMUM = 3  # local minima reached
MOMENT = 4  # events worth a short pause when playing slowly
REST = 5  # times that the solver's own rule said "enough", though it could go on
COUNTERS = 6
NEVER = 2**62

RUNNING, FINISHED, DIVERGED, CYCLING, FAILED = range(5)


class Clock(Record):
    counts: Annotated[Ints, COUNTERS]
    limits: Annotated[Ints, COUNTERS] = np.full(COUNTERS, NEVER)
    halted: int
    status: int
    rested_at: int = -1
    best_length: float = np.inf  # of `State.best`; infinite until a valid tour is seen


def set_limits(clock: Clock, limits: Mapping[int, int]) -> None:
    """Let the kernel run until any of these counters reaches its limit."""
    clock.limits[:] = [limits.get(counter, NEVER) for counter in range(COUNTERS)]
    clock.halted = clock.status != RUNNING or bool((clock.counts >= clock.limits).any())


@inline_kernel
def running(clock: Clock) -> bool:
    return not clock.halted


@inline_kernel
def tally(clock: Clock, counter: int) -> None:
    _add(clock, counter, 1)


@inline_kernel
def tick(clock: Clock, work: int) -> None:
    """Count one base step. Runs are cut into time slices by `work`, so it must follow the step's cost."""
    _add(clock, STEP, 1)
    _add(clock, WORK, max(work, 1))


@inline_kernel
def rest(clock: Clock) -> None:
    """The own stopping rule of a solver that can go on improving. Given more time, it is run on."""
    clock.rested_at = clock.counts[STEP]
    tally(clock, REST)


@inline_kernel
def finish(clock: Clock, status: int) -> None:
    """Stop for good, unless an edit changes something."""
    clock.status = status
    clock.halted = 1


@inline_kernel
def _add(clock: Clock, counter: int, amount: int) -> None:
    clock.counts[counter] += amount
    if clock.counts[counter] >= clock.limits[counter]:
        clock.halted = 1

"""Cooling until the neurons freeze, then melting all or part of the tour and cooling again."""

import math
from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints, Record, new_record
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.hopfield.engines.sigmoid.energy import fuzzy_length
from solvers.hopfield.mean_field_energy import (
    Field,
    Terrain,
    free_energy,
    hold_rows,
    reset_rows,
    update_column,
    winner,
)
from solvers.hopfield.readout import score_neurons as harvest
from solvers.kernel import kernel
from solvers.problems.metric import Space
from solvers.roles import Role
from solvers.trace import Trace, costly_sample_due, hurried, just_sampled, record, record_each, recording

# The series. Those before LENGTH are the entries of `levels`.
FREE_ENERGY, TEMPERATURE, DECIDED, ROW_ERROR, FUZZY_LENGTH, LENGTH, BEST_LENGTH = range(7)
COOL, FROZEN, REHEAT = range(3)

_BALANCED = 0.1  # T falls once every row sum is this near 1,
_LONGEST_WAIT = 5  # or after this many sweeps
_FROZEN = 0.8  # every column's winner is this strong
_COLDEST = 0.02  # times the least spacing: a cooling that gets here has failed
_WHOLE_COOLINGS = 6  # stretches seldom mend a tour's outline, so they start from the best of several
_SHORTEST_STRETCH = 12
_STRICTER = 1.5  # after each failure in a row
_FAILURES = 10  # in a row, before the solver's own rule gives up
_PROGRESS = np.dtype(
    [
        ("phase", np.int64),
        ("position", np.int64),  # columns updated in this sweep
        ("stop", np.int64),  # updated last; -1 if none since an edit or a reheating
        ("waited", np.int64),  # sweeps at this temperature
        ("failures", np.int64),
        ("fruitless", np.int64),  # coolings since the kept tour got shorter
        ("coolings", np.int64),  # since the kept tour was last given up
        ("kept_length", np.float64),
    ]
)


class Setup(NamedTuple):
    """What a run does not change."""

    space: Space
    terrain: Terrain
    cooling: float
    heat: float
    patience: int


class Annealing(NamedTuple):
    field: Field
    progress: Record
    kept: Ints  # the shortest tour since the last fresh start
    tour: Ints  # room to read a tour into


def new_annealing(field: Field) -> Annealing:
    progress = new_record(_PROGRESS)
    progress["kept_length"] = np.inf
    return Annealing(field, progress, np.arange(len(field.y)), np.arange(len(field.y)))


@kernel
def anneal(
    annealing: Annealing, setup: Setup, rng: np.random.Generator, best: Ints, clock: Clock, trace: Trace
) -> None:
    field, progress = annealing.field, annealing.progress
    while running(clock):
        if progress.phase == FROZEN:
            reheat(annealing, setup, rng)
            tick(clock, field.melt.size**3)
            tally(clock, ROUND)
            record_levels(field, setup.terrain, clock, trace, Role.HEAT.value)
            continue
        # A random order: in turn, the columns would push every fault round the ring ahead of them.
        stops, here = field.stops, progress.position
        drawn = here + int(rng.random() * (field.melt.size - here))
        stops[here], stops[drawn] = stops[drawn], stops[here]
        progress.phase, progress.stop, progress.position = COOL, stops[here], here + 1
        work = update_column(field, stops[here])
        tick(clock, work)
        if progress.position == field.melt.size:
            due = costly_sample_due(trace, clock, 3 * len(best) * work)
            _end_sweep(annealing, setup, best, clock, trace, due)


@kernel
def _end_sweep(annealing: Annealing, setup: Setup, best: Ints, clock: Clock, trace: Trace, due: bool) -> None:
    field, progress, charted = annealing.field, annealing.progress, due and not hurried(trace)
    tally(clock, ROUND)
    progress.position, progress.waited = 0, progress.waited + 1
    if charted:
        record_levels(field, setup.terrain, clock, trace, Role.STATE.value)
    imbalance = hold_rows(field)
    if charted:
        record_levels(field, setup.terrain, clock, trace, Role.ROW.value)
    if (imbalance < 1 - _FROZEN and _decided(field)) or _too_cold(field, setup.terrain):
        _freeze(annealing, setup, best, clock, trace)
    elif imbalance < _BALANCED or progress.waited >= _LONGEST_WAIT:
        field.melt.temperature *= 1 - setup.cooling
        progress.waited = 0
        if charted:
            record_levels(field, setup.terrain, clock, trace, Role.HEAT.value)
    # In a hurry, one sample stands for many steps down in temperature, and takes their colour.
    if (due or progress.phase == FROZEN) and not just_sampled(trace, clock, FREE_ENERGY):
        record_levels(field, setup.terrain, clock, trace, Role.HEAT.value)


@kernel
def _decided(field: Field) -> bool:
    for stop in field.stops[: field.melt.size]:  # noqa: SIM110 (numba has no generator expressions)
        if field.y[winner(field.y, stop), stop] < _FROZEN:
            return False
    return True


@kernel
def _too_cold(field: Field, terrain: Terrain) -> bool:
    for city in field.cities[: field.melt.size]:
        if field.melt.temperature > _COLDEST * terrain.spacing[city]:
            return False
    return True


@kernel
def _freeze(annealing: Annealing, setup: Setup, best: Ints, clock: Clock, trace: Trace) -> None:
    progress, to_beat = annealing.progress, clock.best_length
    length = harvest(annealing.field.y, setup.space, annealing.tour, best, clock)
    progress.phase, progress.fruitless = FROZEN, progress.fruitless + 1
    progress.failures = 0 if length < np.inf else progress.failures + 1
    if length < progress.kept_length * (1 - 1e-12):
        progress.kept_length, progress.fruitless = length, 0
        for stop, city in enumerate(annealing.tour):
            annealing.kept[stop] = city
    tally(clock, MINIMUM)
    if clock.best_length < to_beat:
        tally(clock, MOMENT)
    if length < np.inf or progress.failures >= _FAILURES:
        rest(clock)
    record(trace, clock, LENGTH, length, Role.VALID.value)
    record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)


@kernel
def reheat(annealing: Annealing, setup: Setup, rng: np.random.Generator) -> None:
    """Melt everything, or a random stretch of the kept tour. Start afresh once that stops helping."""
    field, progress, count = annealing.field, annealing.progress, len(annealing.kept)
    if progress.fruitless >= setup.patience or count <= _SHORTEST_STRETCH:
        progress.kept_length, progress.fruitless, progress.coolings = np.inf, 0, 0
    first, size = int(rng.random() * count), count
    progress.coolings += 1
    if progress.kept_length < np.inf and progress.coolings > _WHOLE_COOLINGS:
        size = int(_SHORTEST_STRETCH * (count / _SHORTEST_STRETCH) ** (rng.random() ** 2))
    for place in range(count):
        stop = (first + place) % count
        field.stops[place], field.cities[place] = stop, annealing.kept[stop]
        for city in range(count):
            field.y[city, stop] = 0.0
        field.y[annealing.kept[stop], stop] = field.row_sums[annealing.kept[stop]] = 1.0
    field.melt.size = size
    _melt(field, setup, rng)
    reset_rows(field, setup.terrain, _STRICTER ** min(progress.failures, _FAILURES))
    progress.phase, progress.stop, progress.position, progress.waited = REHEAT, -1, 0, 0


@kernel
def _melt(field: Field, setup: Setup, rng: np.random.Generator) -> None:
    """Blur each molten city over all the molten stops, at a temperature that suits how far apart they are.

    The blur is one wave with a random crest. From white noise the tour would circle the map several times.
    """
    cities, stops, spread = field.cities[: field.melt.size], field.stops[: field.melt.size], 0.0
    for city in cities:
        crest = rng.random()
        for place, stop in enumerate(stops):
            field.y[city, stop] = 2 + math.cos(2 * math.pi * (place / len(stops) - crest))
    for stop in stops:
        total = 0.0
        for city in cities:
            total += field.y[city, stop]
        for city in cities:
            field.y[city, stop] /= total
    for city in cities:
        spread += setup.terrain.spacing[city]
        for other in cities:
            spread += setup.terrain.distances[city, other]
    field.melt.temperature = setup.heat * spread / len(cities) ** 2


@kernel
def levels(field: Field, terrain: Terrain) -> tuple[float, float, float, float, float]:
    y, length, decided, row_error = field.y, fuzzy_length(field.y, terrain.distances), 0.0, 0.0
    for line in range(len(y)):
        decided += y[winner(y, line), line] / len(y)
        row_error = max(row_error, abs(field.row_sums[line] - 1))
    return free_energy(field, length), field.melt.temperature, decided, row_error, length


@kernel
def record_levels(field: Field, terrain: Terrain, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(field, terrain), role)

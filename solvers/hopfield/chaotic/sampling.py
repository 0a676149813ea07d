"""The loop that sweeps and starts again, its curves, and the history of one neuron."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record
from solvers.clock import MINIMUM, MOMENT, ROUND, Clock, rest, running, tally, tick
from solvers.hopfield.chaotic.dynamics import CHAOS, STILL, Chaos, ChaosSetup, end_sweep, randomise, update
from solvers.hopfield.display import labels
from solvers.hopfield.engines.sigmoid.energy import cost, energy_terms, measure
from solvers.hopfield.readout import score_neurons
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, costly_sample_due, record, record_each, recording

SERIES = SeriesList()  # those before LENGTH are the entries of `levels`
ENERGY = SERIES.declare(labels.COST)
ROW_TERM, COLUMN_TERM, DISTANCE_TERM = map(SERIES.declare, labels.TERMS)
FEEDBACK = SERIES.declare(Series(Text("self-feedback z", "自反馈 z"), Role.HEAT, key="feedback"))
LENGTH = SERIES.declare(
    Series(Text("tour after the chaos", "混沌之后的回路"), Role.STATE, "dots", key="length")
)
BEST_LENGTH = SERIES.declare(labels.BEST_LENGTH)

HISTORY = 1024  # sweeps of one neuron's output


class TracedNeuron(Record):
    city: int
    stop: int
    entries: int  # of its history


class Probe(NamedTuple):
    """What is read off the neurons after a sweep."""

    traced: TracedNeuron
    history: Floats  # rows of (sweep, that neuron's y, z)
    tour: Ints  # room to read a tour into


def new_probe(cities: int) -> Probe:
    return Probe(TracedNeuron(), np.zeros((HISTORY, 3)), np.arange(cities))


@kernel
def search(
    chaos: Chaos,
    probe: Probe,
    setup: ChaosSetup,
    rng: np.random.Generator,
    best: Ints,
    clock: Clock,
    trace: Trace,
) -> None:
    cities = len(best)
    while running(clock):
        if chaos.progress.phase == STILL:
            randomise(chaos, setup, rng)
            probe.traced.entries = 0
            tick(clock, cities**2)
            tally(clock, ROUND)
            record_levels(chaos, setup, clock, trace, Role.HEAT.value)
        else:
            tick(clock, cities)
            if update(chaos, setup):
                _note_sweep(chaos, probe, setup, best, clock, trace)


@kernel
def _note_sweep(
    chaos: Chaos, probe: Probe, setup: ChaosSetup, best: Ints, clock: Clock, trace: Trace
) -> None:
    tally(clock, ROUND)
    _remember(chaos, probe)
    at_rest = end_sweep(chaos, setup)
    if costly_sample_due(trace, clock, len(best) ** 3) or at_rest:
        role = Role.HEAT.value if chaos.progress.phase == CHAOS else Role.STATE.value
        record_levels(chaos, setup, clock, trace, role)
    if at_rest:
        chaos.progress.phase = STILL
        length = score_neurons(chaos.network.y, setup.space, probe.tour, best, clock)
        tally(clock, MINIMUM)
        tally(clock, MOMENT)
        rest(clock)
        record(trace, clock, LENGTH, length, Role.VALID.value)
        record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)


@kernel
def _remember(chaos: Chaos, probe: Probe) -> None:
    """Add to the history. When it is full, two of every four go, so that a 2-cycle still shows."""
    traced, history = probe.traced, probe.history
    if traced.entries == HISTORY:
        traced.entries = HISTORY // 2
        for entry in range(traced.entries):
            for part in range(3):
                history[entry, part] = history[2 * entry - entry % 2, part]
    entry, y = history[traced.entries], chaos.network.y[traced.city, traced.stop]
    entry[0], entry[1], entry[2] = chaos.progress.sweeps, y, chaos.progress.feedback
    traced.entries += 1


@kernel
def levels(chaos: Chaos, setup: ChaosSetup) -> tuple[float, float, float, float, float]:
    state = measure(setup.distances, chaos.network.y)
    row, column, distance = energy_terms(setup.weights, state)
    return cost(setup.weights, state), row, column, distance, chaos.progress.feedback


@kernel
def record_levels(chaos: Chaos, setup: ChaosSetup, clock: Clock, trace: Trace, role: int) -> None:
    if recording(trace):
        record_each(trace, clock, levels(chaos, setup), role)

"""The loop that updates and cools the ring, and the curves drawn on the way."""

import numpy as np

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.clock import DIVERGED, ROUND, STEP, Clock, finish, running, tally, tick
from solvers.elastic import labels
from solvers.elastic.net.annealing import Net, NetSetup, Workspace, cool, has_arrived, measure, update
from solvers.elastic.patch import for_whole_map, freeze
from solvers.elastic.readout import keep_if_shorter, read_tour
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.trace import Trace, costly_sample_due, hurried, record, recording, sample_due

SERIES = SeriesList()
DISTANCE = SERIES.declare(labels.DISTANCE_SERIES)
RING_LENGTH = SERIES.declare(labels.RING_SERIES)
ENERGY = SERIES.declare(Series(vocabulary.ENERGY, key="energy"))
TEMPERATURE = SERIES.declare(Series(vocabulary.TEMPERATURE, Role.HEAT, key="temperature"))
TOUR_LENGTH = SERIES.declare(labels.TOUR_SERIES)


@kernel
def anneal(
    setup: NetSetup,
    net: Net,
    workspace: Workspace,
    best: Ints,
    clock: Clock,
    trace: Trace,
    rng: np.random.Generator,
) -> None:
    """Run until the patch is cold, or the clock stops."""
    progress, patch = net.progress, net.patch
    while running(clock) and not patch.progress.cold:
        if progress.updates >= setup.updates:
            cool(setup, net, workspace, rng)
            # Both ends of a cooling jump are sampled, so that the jump is all that is drawn in its colour.
            if not hurried(trace):
                sample(setup, net, workspace, clock, trace, Role.HEAT.value)
        distance, work, stable = update(setup, net, workspace)
        tick(clock, work)
        if not stable:
            finish(clock, DIVERGED)
        elif progress.updates >= setup.updates:
            read(setup, net, best, clock, trace)
            tally(clock, ROUND)
            if has_arrived(setup, net, distance):
                freeze(patch, clock)
        ends_round = progress.updates >= setup.updates
        if not hurried(trace):
            if sample_due(trace, clock) or ends_round:
                sample(setup, net, workspace, clock, trace, Role.STATE.value)
        elif ends_round and (
            costly_sample_due(trace, clock, 3 * work) or clock.rested_at == clock.counts[STEP]
        ):
            sample(setup, net, workspace, clock, trace, Role.HEAT.value)  # it stands for many cooling steps


@kernel
def read(setup: NetSetup, net: Net, best: Ints, clock: Clock, trace: Trace) -> None:
    read_tour(setup.cities, net.points[: net.progress.size], net.pull.nearest, net.patch, net.readout)
    net.progress.tour_length = keep_if_shorter(setup.space, net.patch, net.readout.tour, best, clock)
    record(trace, clock, TOUR_LENGTH, net.progress.tour_length, Role.VALID.value)


@kernel
def sample(setup: NetSetup, net: Net, workspace: Workspace, clock: Clock, trace: Trace, role: int) -> None:
    if not recording(trace):
        return
    attraction, tension, distance = measure(setup, net, workspace)
    record(trace, clock, ENERGY, attraction + tension, role)
    record(trace, clock, TEMPERATURE, net.progress.temperature, role)
    # Always at the same point of the cycle: a shake throws these two off, and the updates bring them back.
    if net.progress.updates >= setup.updates or clock.counts[STEP] == 0:
        distance, length = for_whole_map(net.patch, distance, net.points[: net.progress.size])
        record(trace, clock, DISTANCE, distance * setup.scale, role)
        record(trace, clock, RING_LENGTH, length * setup.scale, role)

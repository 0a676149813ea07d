"""The run: update the ring a few times, read the tour, cool a little, until the ring meets the cities."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import DIVERGED, FINISHED, MINIMUM, ROUND, STEP, Clock, finish, running, tally, tick
from solvers.elastic.energy import FINE_CUT, ROUGH_CUT, share_out, tension_energy
from solvers.elastic.growth import respace, shake, tune_links
from solvers.elastic.reading import keep_if_shorter, read_tour
from solvers.elastic.ring import ring_length, squared_gap
from solvers.elastic.state import (
    DISTANCE,
    ENERGY,
    RING_LENGTH,
    TEMPERATURE,
    TOUR_LENGTH,
    Net,
    Setup,
    Workshop,
)
from solvers.elastic.steps import balance_step, gradient_step
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.trace import Trace, costly_sample_due, hurried, record, recording, sample_due

COLDEST = 1e-7
_LEAST_SHAKE = 1e-3  # a ring that has shrunk to an exact point or line would never open again
_BLURRED_WITHIN = 4.0  # cities closer than this many T are not yet told apart
_BLURRED_SHARE = 0.1
_OPEN_WITHIN, _OPEN_SHARE = 3.0, 0.2  # with fewer edges this short, a shake hardly changes the order
_HURRY = 5
TOUCHING = 0.03  # of a mean edge
_FROZEN = 0.001  # of a mean edge: a ring that has not arrived at this T never will


@kernel
def anneal(
    setup: Setup, net: Net, shop: Workshop, best: Ints, clock: Clock, trace: Trace, rng: np.random.Generator
) -> None:
    gauges = net.gauges
    while running(clock):
        if gauges.updates >= setup.updates:
            _cool(setup, net, shop, rng)
            # Both ends of a cooling jump are sampled, so that the jump is all that is drawn in its colour.
            if not hurried(trace):
                sample(setup, net, shop, clock, trace, Role.HEAT.value)
        distance, work, stable = _update(setup, net, shop)
        tick(clock, work)
        if not stable:
            finish(clock, DIVERGED)
        elif gauges.updates >= setup.updates:
            read(setup, net, best, clock, trace)
            tally(clock, ROUND)
            if _has_arrived(setup, net, distance):
                tally(clock, MINIMUM)
                finish(clock, FINISHED)
        ends_round = gauges.updates >= setup.updates
        if not hurried(trace):
            if sample_due(trace, clock) or ends_round:
                sample(setup, net, shop, clock, trace, Role.STATE.value)
        elif ends_round and (costly_sample_due(trace, clock, 3 * work) or clock.status == FINISHED):
            sample(setup, net, shop, clock, trace, Role.HEAT.value)  # it stands for many cooling steps


@kernel
def _update(setup: Setup, net: Net, shop: Workshop) -> tuple[float, int, bool]:
    """Returns the cities' mean distance from the ring as it was, the work, and whether the step held."""
    ring, temperature = net.points[: net.gauges.size], net.gauges.temperature
    cut = FINE_CUT if setup.textbook else ROUGH_CUT
    _, distance, work = share_out(setup.cities, ring, temperature, cut, net.pull, shop.finder)
    net.gauges.updates += 1
    if setup.textbook:
        return (
            distance,
            work,
            gradient_step(ring, net.stiffness, temperature, net.pull, setup.rate, shop.spare),
        )
    balance_step(ring, net.stiffness, temperature, net.pull, shop.spare)
    return distance, work, True


@kernel
def _cool(setup: Setup, net: Net, shop: Workshop, rng: np.random.Generator) -> None:
    gauges = net.gauges
    gauges.temperature *= 1 - cooling_now(setup, net)
    gauges.updates = 0
    gauges.following = max(gauges.following - 1, 0)
    refit(setup, net, shop)
    shake(net.points[: gauges.size], max(setup.shake, _LEAST_SHAKE) * gauges.temperature, rng)


@kernel
def cooling_now(setup: Setup, net: Net) -> float:
    """The fraction of T lost at the next cooling step. A shaken ring hurries once its order has set."""
    if setup.grows and setup.shake > 0:
        undecided = _edges_below(setup.cities, net.reading.tour, _OPEN_WITHIN * net.gauges.temperature)
        if undecided <= _OPEN_SHARE * len(setup.cities):
            return 1 - (1 - setup.cooling) ** _HURRY
    return setup.cooling


@kernel
def refit(setup: Setup, net: Net, shop: Workshop) -> None:
    """Suit the ring's points and links to the temperature and the tension."""
    gauges = net.gauges
    if setup.grows:
        gauges.size = respace(net.points, gauges.size, gauges.temperature, net.pull, shop.spare)
        tune_links(net.points[: gauges.size], net.stiffness, gauges.temperature, net.pull.load, setup.tension)
    else:
        for point in range(gauges.size):
            net.stiffness[point] = setup.tension


@kernel
def read(setup: Setup, net: Net, best: Ints, clock: Clock, trace: Trace) -> None:
    read_tour(setup.cities, net.points[: net.gauges.size], net.pull.nearest, net.reading)
    net.gauges.tour_length = keep_if_shorter(setup.space, net.reading.tour, best, clock)
    record(trace, clock, TOUR_LENGTH, net.gauges.tour_length, Role.VALID.value)


@kernel
def _has_arrived(setup: Setup, net: Net, distance: float) -> bool:
    """Whether more cooling could no longer change the tour."""
    temperature, count = net.gauges.temperature, len(setup.cities)
    edge = ring_length(net.points[: net.gauges.size]) / count
    blurred = _edges_below(setup.cities, net.reading.tour, _BLURRED_WITHIN * temperature)
    settled = distance <= TOUCHING * edge or temperature < _FROZEN * edge
    return bool(temperature < COLDEST or (settled and blurred <= _BLURRED_SHARE * count))


@kernel
def _edges_below(cities: Floats, tour: Ints, length: float) -> int:
    """Cities on the very same spot are left out: no temperature tells them apart."""
    count = 0
    for stop in range(len(tour)):
        count += 0 < squared_gap(cities, tour[stop - 1], cities, tour[stop]) < length**2
    return count


@kernel
def measure(setup: Setup, net: Net, shop: Workshop) -> tuple[float, float, float]:
    """E's two terms and the cities' mean distance from the ring. The present pull is left in `shop`."""
    ring, temperature = net.points[: net.gauges.size], net.gauges.temperature
    for city in range(len(setup.cities)):
        shop.pull.nearest[city] = net.pull.nearest[city]
    reaching, distance, _ = share_out(setup.cities, ring, temperature, FINE_CUT, shop.pull, shop.finder)
    return reaching, tension_energy(ring, net.stiffness), distance


@kernel
def sample(setup: Setup, net: Net, shop: Workshop, clock: Clock, trace: Trace, role: int) -> None:
    if not recording(trace):
        return
    reaching, stretching, distance = measure(setup, net, shop)
    record(trace, clock, ENERGY, reaching + stretching, role)
    record(trace, clock, TEMPERATURE, net.gauges.temperature, role)
    # Always at the same point of the cycle: a shake throws these two off, and the updates bring them back.
    if net.gauges.updates >= setup.updates or clock.counts[STEP] == 0:
        record(trace, clock, DISTANCE, distance * setup.scale, role)
        record(trace, clock, RING_LENGTH, ring_length(net.points[: net.gauges.size]) * setup.scale, role)

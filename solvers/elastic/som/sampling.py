"""The loop that presents the cities epoch by epoch, and the curves drawn on the way."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import ROUND, Clock, running, tally, tick
from solvers.elastic import labels
from solvers.elastic.patch import for_whole_map, freeze
from solvers.elastic.readout import keep_if_shorter, read_tour
from solvers.elastic.som.dynamics import LAST_RADIUS, Som, SomSetup, find_winners, mean_distance, present_city
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, record

SERIES = SeriesList()
DISTANCE = SERIES.declare(labels.DISTANCE_SERIES)
RING_LENGTH = SERIES.declare(labels.RING_SERIES)
RADIUS = SERIES.declare(Series(Text("σ, % of the ring", "σ，占环的 %"), Role.HEAT, key="radius"))
TOUR_LENGTH = SERIES.declare(labels.TOUR_SERIES)


@kernel
def learn(
    setup: SomSetup, som: Som, best: Ints, clock: Clock, trace: Trace, rng: np.random.Generator
) -> None:
    """Run until the patch is cold, or the clock stops."""
    while running(clock) and not som.patch.progress.cold:
        tick(clock, present_city(setup, som, rng))
        if som.progress.presented == len(som.order):
            find_winners(setup.cities, som)
            read(setup, som, best, clock, trace)
            tally(clock, ROUND)
            if som.progress.radius <= LAST_RADIUS:
                freeze(som.patch, clock)


@kernel
def radius_percent(som: Som) -> float:
    """σ as a share of the whole ring, of which a patch has its members' share."""
    return 100 * som.progress.radius / som.progress.size * (len(som.patch.members) / len(som.patch.order))


@kernel
def read(setup: SomSetup, som: Som, best: Ints, clock: Clock, trace: Trace) -> None:
    """Read the tour from the cities' winners."""
    cities, progress = setup.cities, som.progress
    ring = som.points[: progress.size]
    progress.distance = mean_distance(cities, som)
    read_tour(cities, ring, som.winners, som.patch, som.readout)
    progress.tour_length = keep_if_shorter(setup.space, som.patch, som.readout.tour, best, clock)
    distance, length = for_whole_map(som.patch, progress.distance, ring)
    record(trace, clock, DISTANCE, distance * setup.scale, Role.PULL.value)
    record(trace, clock, RING_LENGTH, length * setup.scale, Role.DISTANCE.value)
    record(trace, clock, RADIUS, radius_percent(som), Role.HEAT.value)
    record(trace, clock, TOUR_LENGTH, progress.tour_length, Role.VALID.value)

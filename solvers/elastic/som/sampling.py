"""The loop that presents the cities epoch by epoch, and the curves drawn on the way."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import FINISHED, MINIMUM, ROUND, Clock, finish, running, tally, tick
from solvers.elastic import labels
from solvers.elastic.readout import keep_if_shorter, read_tour
from solvers.elastic.ring import ring_length
from solvers.elastic.som.dynamics import LAST_RADIUS, Som, SomSetup, find_winners, mean_distance, present_city
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, record

SERIES = SeriesList()
DISTANCE = SERIES.declare(labels.DISTANCE_SERIES)
RING_LENGTH = SERIES.declare(labels.RING_SERIES)
RADIUS = SERIES.declare(Series(Text("σ, % of the ring", "σ，占环的 %"), Role.HEAT))
TOUR_LENGTH = SERIES.declare(labels.TOUR_SERIES)


@kernel
def learn(
    setup: SomSetup, som: Som, best: Ints, clock: Clock, trace: Trace, rng: np.random.Generator
) -> None:
    while running(clock):
        tick(clock, present_city(setup, som, rng))
        if som.progress.presented == len(som.order):
            find_winners(setup.cities, som)
            read(setup, som, best, clock, trace)
            tally(clock, ROUND)
            if som.progress.radius <= LAST_RADIUS:
                tally(clock, MINIMUM)
                finish(clock, FINISHED)


@kernel
def read(setup: SomSetup, som: Som, best: Ints, clock: Clock, trace: Trace) -> None:
    """Read the tour from the cities' winners."""
    cities, progress = setup.cities, som.progress
    ring = som.points[: progress.size]
    progress.distance = mean_distance(cities, som)
    read_tour(cities, ring, som.winners, som.readout)
    progress.tour_length = keep_if_shorter(setup.space, som.readout.tour, best, clock)
    record(trace, clock, DISTANCE, progress.distance * setup.scale, Role.PULL.value)
    record(trace, clock, RING_LENGTH, ring_length(ring) * setup.scale, Role.DISTANCE.value)
    record(trace, clock, RADIUS, 100 * progress.radius / progress.size, Role.HEAT.value)
    record(trace, clock, TOUR_LENGTH, progress.tour_length, Role.VALID.value)

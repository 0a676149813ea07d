"""The loop of the network on the roads, and its curves."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import Clock, running
from solvers.hopfield.display import labels
from solvers.hopfield.roads.cycle import FADED, LEARNED, NEW_TOUR, STUCK, Progress, Rule, step
from solvers.hopfield.roads.dynamics import Network
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, record, sample_due

SERIES = SeriesList()
ENERGY = SERIES.declare(labels.FREE_ENERGY)
BEST_LENGTH = SERIES.declare(labels.BEST_LENGTH)
TOURS = SERIES.declare(Series(labels.TOURS_LENGTH, Role.VALID, "dots", key="length"))
FAULTY_CITIES = SERIES.declare(
    Series(Text("cities at fault", "出错的城市"), Role.INVALID, key="faulty_cities")
)
FAULTY_WALLS = SERIES.declare(Series(Text("walls at fault", "出错的围墙"), Role.LIFT, key="faulty_walls"))


@kernel
def run(
    net: Network,
    rule: Rule,
    progress: Progress,
    tour: Ints,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock) and step(net, rule, progress, tour, best, rng, clock):
        event = progress.event
        if sample_due(trace, clock) or event == NEW_TOUR:
            role = (
                Role.LIFT.value
                if event == LEARNED
                else Role.FADE.value
                if event == FADED
                else Role.STATE.value
            )
            record(trace, clock, ENERGY, progress.energy, role)
            record(trace, clock, BEST_LENGTH, clock.best_length, Role.VALID.value)
            if event >= STUCK:
                record(trace, clock, FAULTY_CITIES, float(net.neurons.faulty.size[0]), Role.INVALID.value)
                record(trace, clock, FAULTY_WALLS, float(net.walls.faulty.size[0]), Role.LIFT.value)
            if event == NEW_TOUR:
                record(trace, clock, TOURS, progress.length, Role.VALID.value)

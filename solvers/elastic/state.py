"""What a run of the elastic net is made of: constants, the changing ring, and working space."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers.arrays import AnyRecord, Floats
from solvers.elastic.energy import Pull, new_pull
from solvers.elastic.nearby import Finder, new_finder
from solvers.elastic.reading import Reading
from solvers.elastic.steps import Spare, new_spare
from solvers.problems.metric import Space
from solvers.solver import State

DISTANCE, RING_LENGTH, ENERGY, TEMPERATURE, TOUR_LENGTH = range(5)  # the series

GAUGES = np.dtype(
    [
        ("size", np.int64),  # M, the ring points in use
        ("temperature", np.float64),
        ("updates", np.int64),  # made at this temperature
        ("tour_length", np.float64),  # at the last reading
        ("following", np.int64),  # cooling steps for which a moved city is still news
    ]
)


class Setup(NamedTuple):
    cities: Floats  # inside the frame
    scale: float  # of the frame
    space: Space
    textbook: bool
    grows: bool
    tension: float
    cooling: float
    updates: int
    rate: float
    shake: float


class Net(NamedTuple):
    points: Floats  # Y, with room to grow
    stiffness: Floats  # γ of the link from each point to the next
    pull: Pull  # as the last update saw it
    reading: Reading
    gauges: AnyRecord


class Workshop(NamedTuple):
    """Nothing here outlives a step."""

    finder: Finder
    spare: Spare
    pull: Pull  # for measuring, which must leave the net as it is


def new_workshop(net: Net, cities: Floats) -> Workshop:
    return Workshop(
        new_finder(*net.points.shape), new_spare(*net.points.shape), new_pull(len(net.points), cities)
    )


@dataclass(kw_only=True)
class NetState(State):
    net: Net

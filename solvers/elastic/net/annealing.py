"""Annealing: update the ring a few times, cool a little, and so on until the ring meets the cities."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Floats, Ints, Record
from solvers.elastic.arc_tree import ArcTree, new_tree
from solvers.elastic.net.dynamics import (
    FINE_CUT,
    ROUGH_CUT,
    Pull,
    Scratch,
    balance_step,
    find_shares,
    gradient_step,
    new_pull,
    new_scratch,
    tension_energy,
)
from solvers.elastic.net.growth import respace, set_stiffness, shake
from solvers.elastic.patch import Patch, pin
from solvers.elastic.readout import Readout
from solvers.elastic.ring import ring_length, squared_gap
from solvers.kernel import kernel
from solvers.problems.metric import Space

COLDEST = 1e-7
_LEAST_SHAKE = 1e-3  # a ring that has shrunk to an exact point or line would never open again
_BLURRED_WITHIN = 4.0  # cities closer than this many T are not yet told apart
_BLURRED_SHARE = 0.1
_OPEN_WITHIN, _OPEN_SHARE = 3.0, 0.2  # with fewer edges this short, a shake hardly changes the order
_SPEED_UP = 5
TOUCHING = 0.03  # of a mean edge
_PINNING = 1e12  # a load that no tension can move
_FROZEN = 0.001  # of a mean edge: a ring that has not arrived at this T never will


class NetProgress(Record):
    size: int  # M, the ring points in use
    temperature: float
    updates: int  # made at this temperature
    tour_length: float  # at the last reading
    following: int  # cooling steps for which a moved city is still mentioned


class NetSetup(NamedTuple):
    """What a cooling does not change."""

    cities: Floats  # the patch's members, scaled
    scale: float  # of the map: the length that counts as 1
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
    readout: Readout
    patch: Patch
    progress: NetProgress


class Workspace(NamedTuple):
    """Nothing here outlives a step."""

    tree: ArcTree
    scratch: Scratch
    pull: Pull  # for measuring, which must leave the net as it is


def new_workspace(net: Net, cities: Floats) -> Workspace:
    return Workspace(
        new_tree(*net.points.shape), new_scratch(*net.points.shape), new_pull(len(net.points), cities)
    )


@kernel
def update(setup: NetSetup, net: Net, workspace: Workspace) -> tuple[float, int, bool]:
    """Returns the cities' mean distance from the ring as it was, the work, and whether the step held."""
    ring, temperature = net.points[: net.progress.size], net.progress.temperature
    cut = FINE_CUT if setup.textbook else ROUGH_CUT
    _, distance, work = find_shares(setup.cities, ring, temperature, cut, net.pull, workspace.tree)
    net.progress.updates += 1
    if setup.textbook:
        stable = gradient_step(ring, net.stiffness, temperature, net.pull, setup.rate, workspace.scratch)
    else:
        stable = True
        _load_pins(setup, net, _PINNING)
        balance_step(ring, net.stiffness, temperature, net.pull, workspace.scratch)
        _load_pins(setup, net, 1.0)
    pin(net.patch, ring, setup.cities)
    return distance, work, stable


@kernel
def _load_pins(setup: NetSetup, net: Net, load: float) -> None:
    """Let each pin serve its anchor alone, with this weight."""
    for each, point in enumerate(net.patch.pins):
        net.pull.load[point] = load
        for axis in range(setup.cities.shape[1]):
            net.pull.moment[point, axis] = load * setup.cities[net.patch.anchors[each], axis]


@kernel
def cool(setup: NetSetup, net: Net, workspace: Workspace, rng: np.random.Generator) -> None:
    progress = net.progress
    progress.temperature *= 1 - cooling_now(setup, net)
    progress.updates = 0
    progress.following = max(progress.following - 1, 0)
    refit(setup, net, workspace)
    shake(net.points[: progress.size], max(setup.shake, _LEAST_SHAKE) * progress.temperature, rng)
    pin(net.patch, net.points, setup.cities)


@kernel
def cooling_now(setup: NetSetup, net: Net) -> float:
    """The fraction of T lost at the next cooling step. A shaken ring cools faster once its order has set."""
    if setup.grows and setup.shake > 0:
        undecided = _edges_below(setup.cities, net.readout.tour, _OPEN_WITHIN * net.progress.temperature)
        if undecided <= _OPEN_SHARE * len(setup.cities):
            return 1 - (1 - setup.cooling) ** _SPEED_UP
    return setup.cooling


@kernel
def refit(setup: NetSetup, net: Net, workspace: Workspace) -> None:
    """Suit the ring's points and links to the temperature and the tension."""
    progress, pins = net.progress, net.patch.pins
    if setup.grows:
        progress.size = respace(
            net.points, progress.size, pins, progress.temperature, net.pull, workspace.scratch
        )
        set_stiffness(
            net.points[: progress.size], net.stiffness, progress.temperature, net.pull.load, setup.tension
        )
    else:
        for point in range(progress.size):
            net.stiffness[point] = setup.tension
    for end in range(1, len(pins), 2):
        net.stiffness[pins[end]] = 0.0  # no link of the warm ring joins one strand to the next


@kernel
def has_arrived(setup: NetSetup, net: Net, distance: float) -> bool:
    """Whether more cooling could no longer change the tour."""
    temperature, count = net.progress.temperature, len(setup.cities)
    edge = ring_length(net.points[: net.progress.size]) / count
    blurred = _edges_below(setup.cities, net.readout.tour, _BLURRED_WITHIN * temperature)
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
def measure(setup: NetSetup, net: Net, workspace: Workspace) -> tuple[float, float, float]:
    """E's two terms and the cities' mean distance from the ring. The present pull is left in `workspace`."""
    ring, temperature = net.points[: net.progress.size], net.progress.temperature
    for city in range(len(setup.cities)):
        workspace.pull.nearest[city] = net.pull.nearest[city]
    attraction, distance, _ = find_shares(
        setup.cities, ring, temperature, FINE_CUT, workspace.pull, workspace.tree
    )
    return attraction, tension_energy(ring, net.stiffness), distance

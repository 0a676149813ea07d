"""What the elastic net shows: the ring, its two forces, a city's reach, and what is going on."""

import numpy as np

from solvers.arrays import Floats
from solvers.clock import DIVERGED, FINISHED, STEP
from solvers.elastic import words
from solvers.elastic.annealing import TOUCHING, cooling_now, measure
from solvers.elastic.energy import Pull, forces
from solvers.elastic.picture import Picture
from solvers.elastic.ring import ring_length
from solvers.elastic.state import (
    DISTANCE,
    ENERGY,
    RING_LENGTH,
    TEMPERATURE,
    TOUR_LENGTH,
    NetState,
    Setup,
    new_workshop,
)
from solvers.roles import Role
from solvers.text import Message
from solvers.view import Layer, Line, Plot, View

_COLLAPSED_BELOW = 0.1  # of the map's width, and of the cities' distance from the ring
_LONGEST_ARROW = 0.08  # of the map's width


def describe(setup: Setup, state: NetState, picture: Picture, first_temperature: float) -> View:
    net, shop = state.net, new_workshop(state.net, setup.cities)
    ring, temperature = net.points[: net.gauges["size"]], float(net.gauges["temperature"])
    reaching, stretching, distance = measure(setup, net, shop)
    length = ring_length(ring)
    phase, sentence = _situation(setup, state, distance, length)
    return View(
        layers=[
            picture.ring(ring, temperature),
            *_arrows(picture, ring, net.stiffness, temperature, shop.pull),
            _reach(first_temperature, temperature, distance, setup.scale),
        ],
        sentence=sentence,
        phase=phase,
        detail=[
            words.TEXTBOOK_RULE(eta=setup.rate * temperature, tension=setup.tension)
            if setup.textbook
            else words.FAST_RULE(),
            words.ENERGY_SUM(reaching=reaching, stretching=stretching, energy=reaching + stretching),
            words.UPDATE_COUNT(
                update=min(net.gauges["updates"], setup.updates),
                updates=setup.updates,
                temperature=temperature,
                percent=f"{100 * cooling_now(setup, net):.2g}",
            ),
        ],
        facts=[(words.TEMPERATURE, temperature), (words.RING_POINTS, len(ring))],
        levels={
            DISTANCE: distance * setup.scale,
            RING_LENGTH: length * setup.scale,
            ENERGY: reaching + stretching,
            TEMPERATURE: temperature,
            TOUR_LENGTH: float(net.gauges["tour_length"]),
        },
    )


def _situation(setup: Setup, state: NetState, distance: float, length: float) -> tuple[int | None, Message]:
    """The phase and the sentence."""
    gauges, status = state.net.gauges, state.clock.status
    edge = length / len(setup.cities)
    if status == DIVERGED:
        return None, words.DIVERGED()
    if (setup.cities == setup.cities[0]).all():
        return words.READ, words.ONE_SPOT()
    if length < _COLLAPSED_BELOW * min(1.0, 5 * distance):
        return words.OPEN, words.COLLAPSED()
    if status == FINISHED:
        beaten = gauges["tour_length"] > 1.0001 * state.clock.best_length
        arrived = words.ARRIVED_LONGER if beaten else words.ARRIVED
        ending = arrived if distance <= 3 * TOUCHING * edge else words.FELL_SHORT
        return words.READ, ending(length=gauges["tour_length"])
    if state.clock.counts[STEP] == 0:
        return words.OPEN, words.STARTING()
    if gauges["temperature"] > length / 20:
        phase, text = words.OPEN, words.OPENING
    elif gauges["temperature"] > edge / 4:
        phase, text = words.BEND, words.BENDING
    else:
        phase, text = words.CATCH, words.CATCHING
    return phase, (words.FOLLOWING if gauges["following"] else text)()


def _arrows(picture: Picture, ring: Floats, stiffness: Floats, temperature: float, pull: Pull) -> list[Layer]:
    """Both forces on one scale, so that equal and opposite arrows mean balance."""
    pulls, tensions = np.empty((2, *ring.shape))
    forces(ring, stiffness, temperature, pull, pulls, tensions)
    strongest = np.linalg.norm([pulls, tensions], axis=2).max()
    zoom = min(_LONGEST_ARROW, 2 * temperature) / strongest if strongest else 0.0
    return [
        picture.arrows(ring, zoom * pulls, Role.PULL),
        picture.arrows(ring, zoom * tensions, Role.DISTANCE),
    ]


def _reach(first: float, temperature: float, distance: float, scale: float) -> Plot:
    """The bell exp(−d²/2T²) that weighs ring points, narrowing as the run cools."""

    def bell(width: float, gaps: Floats) -> tuple[Floats, Floats]:
        return scale * gaps, np.exp(-0.5 * (gaps / width) ** 2)

    widths = np.linspace(0, 3.5, 36)
    lines = [
        Line(words.REACH_AT_START, *bell(first, first * widths), Role.BASELINE),
        Line(words.REACH_NOW, *bell(temperature, temperature * widths), Role.HEAT),
        Line(words.TYPICAL_CITY, *bell(temperature, np.array([distance])), Role.PULL, "ball"),
    ]
    return Plot(words.REACH, words.REACH_X, words.REACH_Y, lines)

"""One step of the network on the roads: a flip, a look at the minimum, a learning step or a fading.

A *search* runs from one fading to the next tour. A *lesson* is one fault at one learning step.
"""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Ints, Record
from solvers.clock import FINISHED, MINIMUM, MOMENT, ROUND, WORK, Clock, finish, rest, tally, tick
from solvers.hopfield.engines.subset import include
from solvers.hopfield.roads import dynamics
from solvers.hopfield.roads.dynamics import NO_ROAD, Network, Rates
from solvers.hopfield.roads.places import Places, spell_out
from solvers.hopfield.roads.walls import has_room, latest_walk, wall_in_loops
from solvers.kernel import inline_kernel, inner_kernel, inner_part
from solvers.problems.metric import Space, distance, tour_length

# What the latest step did.
WIRING, BEGAN, EDITED, PRICING, REWIRED, FLIPPED, LEARNED, FADED, STUCK, NEW_TOUR = range(10)
NEVER_FADES, FADES_PATCHES, FADES_ALL = range(3)

NEAR_LOOP = 300  # cities: a loop of up to so many is found as soon as it closes
LOOP_SEARCH_EVERY = 60  # longer ones are looked for after so much work for each road
LEAST_NOISE, MOST_NOISE = 1 / 4, 3.0  # of a search's mean ξ, at first
# A search's stiffness is the mean of its cities' ln(1 + A/s), had all begun at 0.
PRICED_BETWEEN = (0.04, 0.3)  # earlier the prices are not learned yet, and later they are distorted
TOO_STIFF = 3.0
MOST_HASTE = 8.0
MOST_WALL_STEPS = 200  # in a row with no city at fault: moats alone can swap two loops for ever
PATIENCE_WITHOUT_A_TOUR = 10


class Rule(NamedTuple):
    rates: Rates
    fading: int
    patience: int  # lessons
    space: Space  # of the places
    places: Places


class Progress(Record):
    event: int
    road: int  # that flipped last
    change: float  # of the energy, in the latest step
    energy: float
    length: float = np.inf  # of the state, while it is a tour
    previous_best: float = np.inf
    tours: int
    haste: float = 1.0  # times its rate, at which A is learned
    noise: float = 1.0
    stiffness: float
    wall_steps: int
    given_up: int  # searches that grew too stiff
    whole_fadings: int
    centre: int  # these two are the latest fading's
    radius: float
    faded: int  # whether the present tour has been through a fading
    bare: int  # whether no penalty is left
    priced: int  # whether nothing has changed since the roads were priced
    lessons: int  # since the last round
    fruitless: int  # lessons since the last shorter tour or rest
    search_at: int  # these two are amounts of work
    price_at: int


@inner_part
def step(
    net: Network,
    rule: Rule,
    progress: Progress,
    tour: Ints,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
) -> bool:
    """False, with nothing done, if the walls need more room or the roads are to be priced."""
    if progress.event < STUCK:
        if not has_room(net.walls):
            return False
        road, change, work = dynamics.next_flip(net)
        if road == NO_ROAD:
            tick(clock, work + _look(net, rule, progress, tour, best, clock))
            _judge(net, rule, progress, clock)
        else:
            tick(clock, work + dynamics.flip(net, road))
            progress.road, progress.length = road, np.inf
            _did(progress, FLIPPED, change)
    elif _fades(net, rule, progress):
        tick(clock, _fade(net, rule, progress, rng))
        tally(clock, ROUND)
    elif _prices(net, rule, progress, clock):
        return False
    else:
        tick(clock, _learn(net, rule, progress, rng, clock))
    return True


@inline_kernel
def present_rates(rule: Rule, progress: Progress) -> Rates:
    return Rates(
        rule.rates.penalty * progress.haste,
        rule.rates.threshold,
        rule.rates.moat * min(1.0, progress.noise),
        progress.noise,
    )


@inner_part
def _did(progress: Progress, event: int, change: float) -> None:
    progress.event, progress.change, progress.energy = event, change, progress.energy + change
    progress.priced = False


@inner_part
def _can_learn(net: Network, rule: Rule) -> bool:
    at_cities = net.neurons.faulty.size[0] > 0 and rule.rates.penalty + rule.rates.threshold > 0
    return bool(at_cities or (net.walls.faulty.size[0] > 0 and rule.rates.moat > 0))


@inner_part
def _fades(net: Network, rule: Rule, progress: Progress) -> bool:
    """At a tour, until it gives way or has no penalty left. And when a search is getting nowhere."""
    if rule.fading == NEVER_FADES:
        return False
    if progress.length == np.inf:
        return progress.stiffness > TOO_STIFF + progress.given_up or progress.wall_steps > MOST_WALL_STEPS
    return not progress.faded or not (progress.bare or _can_learn(net, rule))


@inner_part
def _prices(net: Network, rule: Rule, progress: Progress, clock: Clock) -> bool:
    work, stiffness = clock.counts[WORK], progress.stiffness
    overdue = progress.tours > 0 and work >= 2 * progress.price_at  # tours may come too easily to grow stiff
    due = (
        work >= progress.price_at
        and (overdue or stiffness > PRICED_BETWEEN[0])
        and stiffness < PRICED_BETWEEN[1]
    )
    return bool(due or not _can_learn(net, rule))


@inner_part
def _learn(net: Network, rule: Rule, progress: Progress, rng: np.random.Generator, clock: Clock) -> int:
    rates, cities, faulty = (
        present_rates(rule, progress),
        len(net.neurons.degrees),
        net.neurons.faulty.size[0],
    )
    at_cities = dynamics.learn_at_cities(net, rates, rng)
    at_walls, work = dynamics.learn_at_walls(net, rates, rng)
    _did(progress, LEARNED, at_cities + at_walls)
    lessons = faulty + net.walls.faulty.size[0]
    progress.stiffness += rates.penalty / 2 * faulty / cities
    progress.bare &= faulty == 0
    progress.wall_steps = 0 if faulty else progress.wall_steps + 1
    progress.fruitless += lessons
    progress.lessons += lessons
    if 4 * progress.lessons >= cities:
        progress.lessons = 0
        tally(clock, ROUND)
    return int(work + 2 * lessons)


@inner_part
def _fade(net: Network, rule: Rule, progress: Progress, rng: np.random.Generator) -> int:
    """A patch reaches from a random city to the nearest of some others, and with none it is the whole map.

    So patches come in all sizes. Some maps need fine steps and some need bold ones, so each search draws
    its own, from a range that widens with every whole fading.
    """
    cities = len(net.neurons.degrees)
    progress.centre, progress.radius = int(rng.random() * cities), np.inf
    swapping = progress.wall_steps > MOST_WALL_STEPS
    if swapping:
        progress.centre = net.roads.ends[progress.road, 0]
    if rule.fading == FADES_PATCHES and (swapping or progress.length < np.inf):
        for _ in range(int(_between(1.0, cities / 4, rng) / 2)):
            other = int(rng.random() * cities)
            progress.radius = min(progress.radius, distance(rule.space, progress.centre, other))
    _did(progress, FADED, -dynamics.fade(net, rule.space, progress.centre, progress.radius))
    progress.whole_fadings += progress.radius == np.inf
    finest = 1 / np.sqrt(1 + progress.whole_fadings)
    if progress.radius == np.inf:
        too_stiff = progress.length == np.inf and not swapping
        progress.haste = finest if too_stiff else _between(finest, min(finest**-0.7, MOST_HASTE), rng)
        progress.bare, progress.given_up = True, progress.given_up + too_stiff
    progress.noise = _between(LEAST_NOISE * finest, MOST_NOISE, rng)
    progress.faded, progress.stiffness, progress.wall_steps = True, 0.0, 0
    progress.fruitless += cities // 4
    return 2 * cities


@inner_kernel
def _between(low: float, high: float, rng: np.random.Generator) -> float:
    """Even on a logarithmic scale."""
    return float(low * (high / low) ** rng.random())


@inner_part
def _look(net: Network, rule: Rule, progress: Progress, tour: Ints, best: Ints, clock: Clock) -> int:
    """At a minimum: find the faults and the loops, and read the tour if there is one."""
    neurons, cities, longest = net.neurons, len(net.neurons.degrees), NEAR_LOOP
    closed = dynamics.drop_mended(net)
    may_be_a_tour = neurons.changed.size[0] and not (neurons.faulty.size[0] or closed)
    if cities > NEAR_LOOP and (may_be_a_tour or clock.counts[WORK] >= progress.search_at):
        for city in range(cities):
            include(neurons.changed, city)
        longest, progress.search_at = cities, clock.counts[WORK] + LOOP_SEARCH_EVERY * len(neurons.on)
    is_tour, work = wall_in_loops(net.walls, net.roads, neurons, longest)
    progress.event, progress.change = STUCK, 0.0
    tally(clock, MINIMUM)
    if is_tour and progress.length == np.inf:
        spell_out(rule.places, latest_walk(net.walls, cities), tour)
        progress.length, progress.previous_best = tour_length(rule.places.space, tour), clock.best_length
        progress.event, progress.tours, progress.faded = NEW_TOUR, progress.tours + 1, False
        if progress.length < clock.best_length * (1 - dynamics.ROUNDING):
            for stop in range(len(tour)):
                best[stop] = tour[stop]
            clock.best_length, progress.fruitless = progress.length, 0
        tally(clock, MOMENT)
        tally(clock, ROUND)
    return int(work + neurons.faulty.size[0] + net.walls.faulty.size[0])


@inner_part
def _judge(net: Network, rule: Rule, progress: Progress, clock: Clock) -> None:
    if progress.priced and not (_can_learn(net, rule) or _fades(net, rule, progress)):
        finish(clock, FINISHED)
    elif progress.fruitless >= rule.patience * (1 if progress.event == NEW_TOUR else PATIENCE_WITHOUT_A_TOUR):
        progress.fruitless = 0
        rest(clock)

"""The elastic net of Durbin and Willshaw: cities pull on a ring while its tension keeps it short."""

from typing import Self

import numpy as np

from solvers.arrays import new_record
from solvers.clock import ROUND, STEP
from solvers.elastic import words
from solvers.elastic.annealing import anneal, read, refit, sample
from solvers.elastic.energy import ROUGH_CUT, new_pull, share_out
from solvers.elastic.frame import Frame
from solvers.elastic.growth import FEWEST_POINTS
from solvers.elastic.parameters import PRESETS, ElasticParameters, defaults_for
from solvers.elastic.picture import Picture
from solvers.elastic.reading import new_reading
from solvers.elastic.ring import ring_length, small_circle
from solvers.elastic.state import (
    DISTANCE,
    ENERGY,
    GAUGES,
    RING_LENGTH,
    TEMPERATURE,
    TOUR_LENGTH,
    Net,
    NetState,
    Setup,
    new_workshop,
)
from solvers.elastic.story import describe
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Chart, Series, Solver, Unit
from solvers.text import InputError, Text
from solvers.trace import Trace
from solvers.view import Focus, View

FIXED_RING_CITIES = 1500  # while it is hot, each of its updates weighs every city against every point
_FOLLOWING_WARMTH = 0.3  # of a mean edge: enough for a moved city to change its place in the order
_FOLLOWING_ROUNDS = 30
_GENTLE_SHAKE = 0.7  # a ring shaken harder is strung tighter in proportion, or it would tangle


class ElasticNet(Solver[Cities, ElasticParameters, NetState]):
    title = Text("Elastic net", "弹性网络")
    question = Text("How far does a city's pull reach?", "城市的拉力能传多远？")
    parameters_model = ElasticParameters
    presets = PRESETS
    max_cities = 100_000
    follows_cities = True
    revision = 2
    units = (
        Unit(ROUND, Text("cooling step", "降温一次"), 15),
        Unit(STEP, Text("ring update", "环更新一次"), 30),
    )
    phases = words.PHASES
    series = (
        words.DISTANCE_SERIES,
        words.RING_SERIES,
        Series(Text("Energy", "能量")),
        Series(words.TEMPERATURE, Role.HEAT),
        words.TOUR_SERIES,
    )
    charts = (
        Chart(*words.DISTANCE_CHART, (DISTANCE, RING_LENGTH)),
        Chart(
            Text("Energy", "能量"),
            Text("What do updates and cooling do to the energy?", "更新和降温各使能量如何变化？"),
            (ENERGY,),
            {Role.STATE: Text("Ring updates", "环的更新"), Role.HEAT: Text("Cooling", "降温")},
        ),
        Chart(words.TEMPERATURE, Text("How cold is it?", "温度降到多低了？"), (TEMPERATURE,)),
        Chart(*words.TOUR_CHART, (TOUR_LENGTH,)),
    )

    def __init__(self, problem: Cities, parameters: ElasticParameters) -> None:
        super().__init__(problem, parameters)
        textbook = parameters.method == "textbook"
        grows = parameters.grow and not textbook
        if not grows and len(problem) > FIXED_RING_CITIES:
            raise InputError(words.TOO_MANY_FOR_FIXED_RING(limit=FIXED_RING_CITIES, count=len(problem)))
        self.frame = Frame.around(problem)
        self.setup = Setup(
            cities=self.frame.inward(problem.positions),
            scale=self.frame.scale,
            space=problem.space,
            textbook=textbook,
            grows=grows,
            tension=parameters.tension * (max(1.0, parameters.shake / _GENTLE_SHAKE) if grows else 1.0),
            cooling=parameters.cooling,
            updates=parameters.textbook_updates if textbook else parameters.updates,
            rate=parameters.step_size,
            shake=0.0 if textbook else parameters.shake,
        )

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        return defaults_for(len(problem))

    def start(self, rng: np.random.Generator, trace: Trace) -> NetState:
        cities = self.setup.cities
        size = capacity = round(self.parameters.points_per_city * len(cities))
        if self.setup.grows:
            size, capacity = FEWEST_POINTS, 2 * capacity + FEWEST_POINTS
        net = Net(
            points=np.zeros((capacity, cities.shape[1])),
            stiffness=np.zeros(capacity),
            pull=new_pull(capacity, cities),
            reading=new_reading(len(cities)),
            gauges=new_record(GAUGES),
        )
        net.points[:size] = small_circle(cities, size, rng)
        net.gauges["size"], net.gauges["temperature"] = size, self.parameters.temperature
        state = NetState(rng=rng, best=np.arange(len(cities)), net=net)
        self._take_up(state, trace)
        return state

    def advance(self, state: NetState, trace: Trace) -> None:
        shop = new_workshop(state.net, self.setup.cities)
        anneal(self.setup, state.net, shop, state.best, state.clock, trace, state.rng)

    def observe(self, state: NetState, focus: Focus | None) -> View:
        return describe(self.setup, state, Picture(self.problem, self.frame), self.parameters.temperature)

    def adapt(self, state: NetState, previous: Self, trace: Trace) -> None:
        if self.problem is not previous.problem:
            self._follow(state, previous.frame)
        self._take_up(state, trace)

    def _follow(self, state: NetState, old: Frame) -> None:
        """Leave the ring where it is on the map, warm it if it is cold, and forget the old cities' tour."""
        gauges = state.net.gauges
        ring = state.net.points[: gauges["size"]]
        ring[:] = self.frame.taken_from(old, ring)
        warm = _FOLLOWING_WARMTH * max(ring_length(ring), 1.0) / len(self.problem)
        gauges["temperature"] = np.clip(gauges["temperature"] * old.scale / self.frame.scale, warm, 1.0)
        gauges["following"] = _FOLLOWING_ROUNDS
        state.clock.best_length = np.inf

    def _take_up(self, state: NetState, trace: Trace) -> None:
        """Fit the ring to these cities and parameters, and read its tour."""
        setup, net, shop = self.setup, state.net, new_workshop(state.net, self.setup.cities)
        ring = net.points[: net.gauges["size"]]
        share_out(setup.cities, ring, net.gauges["temperature"], ROUGH_CUT, net.pull, shop.finder)
        read(setup, net, state.best, state.clock, trace)
        refit(setup, net, shop)
        sample(setup, net, shop, state.clock, trace, Role.HEAT.value)

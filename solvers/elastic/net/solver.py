"""The elastic net as a solver."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.clock import ROUND, STEP
from solvers.elastic import labels
from solvers.elastic.net import narration, sampling
from solvers.elastic.net.annealing import Net, NetProgress, NetSetup, new_workspace, refit
from solvers.elastic.net.dynamics import ROUGH_CUT, find_shares, new_pull
from solvers.elastic.net.growth import FEWEST_POINTS
from solvers.elastic.net.parameters import PRESETS, ElasticParameters, defaults_for
from solvers.elastic.picture import RingPicture
from solvers.elastic.readout import new_readout
from solvers.elastic.ring import ring_length, small_circle
from solvers.elastic.scaling import Scaling
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Solver, State, Unit
from solvers.text import InputError, Text
from solvers.trace import Trace
from solvers.view import Focus, View

FIXED_RING_CITIES = 1500  # while it is hot, each of its updates weighs every city against every point
_FOLLOWING_WARMTH = 0.3  # of a mean edge: enough for a moved city to change its place in the order
_FOLLOWING_ROUNDS = 30
_GENTLE_SHAKE = 0.7  # a ring shaken harder is strung tighter in proportion, or it would tangle


@dataclass(kw_only=True)
class NetState(State):
    net: Net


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
    phases, series, charts = labels.PHASES, sampling.SERIES, narration.CHARTS

    def __init__(self, problem: Cities, parameters: ElasticParameters) -> None:
        super().__init__(problem, parameters)
        textbook = parameters.method == "textbook"
        grows = parameters.grow and not textbook
        if not grows and len(problem) > FIXED_RING_CITIES:
            raise InputError(narration.TOO_MANY_FOR_FIXED_RING(limit=FIXED_RING_CITIES, count=len(problem)))
        self.scaling = Scaling.around(problem)
        self.setup = NetSetup(
            cities=self.scaling.inward(problem.positions),
            scale=self.scaling.scale,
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
            readout=new_readout(len(cities)),
            progress=NetProgress(size=size, temperature=self.parameters.temperature),
        )
        net.points[:size] = small_circle(cities, size, rng)
        state = NetState(rng=rng, best=np.arange(len(cities)), net=net)
        self._refit(state, trace)
        return state

    def advance(self, state: NetState, trace: Trace) -> None:
        workspace = new_workspace(state.net, self.setup.cities)
        sampling.anneal(self.setup, state.net, workspace, state.best, state.clock, trace, state.rng)

    def observe(self, state: NetState, focus: Focus | None) -> View:
        picture = RingPicture(self.problem, self.scaling)
        return narration.describe(self.setup, state.net, state.clock, picture, self.parameters.temperature)

    def has_result(self, state: NetState) -> bool:
        return bool(state.clock.counts[ROUND])

    def adapt(self, state: NetState, previous: Self, trace: Trace) -> None:
        if self.problem is not previous.problem:
            self._follow(state, previous.scaling)
        self._refit(state, trace)

    def _follow(self, state: NetState, old: Scaling) -> None:
        """Leave the ring where it is on the map, warm it if it is cold, and forget the old cities' tour."""
        progress = state.net.progress
        ring = state.net.points[: progress.size]
        ring[:] = self.scaling.taken_from(old, ring)
        warm = _FOLLOWING_WARMTH * max(ring_length(ring), 1.0) / len(self.problem)
        progress.temperature = np.clip(progress.temperature * old.scale / self.scaling.scale, warm, 1.0)
        progress.following = _FOLLOWING_ROUNDS
        state.clock.best_length = np.inf

    def _refit(self, state: NetState, trace: Trace) -> None:
        """Fit the ring to these cities and parameters, and read its tour."""
        setup, net, workspace = self.setup, state.net, new_workspace(state.net, self.setup.cities)
        ring = net.points[: net.progress.size]
        find_shares(setup.cities, ring, net.progress.temperature, ROUGH_CUT, net.pull, workspace.tree)
        sampling.read(setup, net, state.best, state.clock, trace)
        refit(setup, net, workspace)
        sampling.sample(setup, net, workspace, state.clock, trace, Role.HEAT.value)

"""The elastic net as a solver."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.arrays import Floats
from solvers.clock import ROUND, STEP
from solvers.elastic import labels
from solvers.elastic.net import narration, sampling
from solvers.elastic.net.annealing import COLDEST, Net, NetProgress, NetSetup, new_workspace, refit
from solvers.elastic.net.dynamics import ROUGH_CUT, find_shares, new_pull
from solvers.elastic.net.growth import FEWEST_POINTS
from solvers.elastic.net.parameters import PRESETS, ElasticParameters, defaults_for
from solvers.elastic.patch import Patch, lay_ring, log_uniform, mean_edge, members_of, next_patch, whole_map
from solvers.elastic.picture import RingPicture
from solvers.elastic.readout import new_readout
from solvers.elastic.ring import ring_length, small_circle
from solvers.elastic.scaling import Scaling
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Solver, State, Unit
from solvers.text import InputError, Text
from solvers.trace import NO_TRACE, Trace
from solvers.view import Focus, View

FIXED_RING_CITIES = 1500  # while it is hot, each of its updates weighs every city against every point
_FOLLOWING_WARMTH = 0.3  # of a mean edge: enough for a moved city to change its place in the order
_FOLLOWING_ROUNDS = 30
_GENTLE_SHAKE = 0.7  # a ring shaken harder is strung tighter in proportion, or it would tangle
_WARMTH = (0.4, 2.0)  # the range of a patch's first T, in its mean edges
_PATCH_COOLING = 0.04  # a patch cools at least this fast: many quick tries gain more than a few slow ones
_PATCH_SHAKE = 1.1  # and a growing one is shaken at least this hard


def _tension(tension: float, shake: float) -> float:
    return tension * max(1.0, shake / _GENTLE_SHAKE)


@dataclass(kw_only=True)
class NetState(State):
    net: Net


class ElasticNet(Solver[Cities, ElasticParameters, NetState]):
    title = Text("Elastic net", "弹性网络")
    question = Text("How far does a city's pull reach?", "城市的拉力能传多远？")
    parameters_model = ElasticParameters
    holds_ring = True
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
            tension=_tension(parameters.tension, parameters.shake) if grows else parameters.tension,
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
        size = FEWEST_POINTS if self.setup.grows else round(self.parameters.points_per_city * len(cities))
        net = self._new_net(
            whole_map(len(cities)), small_circle(cities, size, rng), self.parameters.temperature
        )
        state = NetState(rng=rng, best=np.arange(len(cities)), net=net)
        self._refit(state, trace)
        return state

    def advance(self, state: NetState, trace: Trace) -> None:
        while not state.clock.halted:
            if state.net.patch.progress.cold:
                self._warm(state, trace)
            setup = self.setup_for(state.net.patch)
            workspace = new_workspace(state.net, setup.cities)
            sampling.anneal(setup, state.net, workspace, state.best, state.clock, trace, state.rng)

    def observe(self, state: NetState, focus: Focus | None) -> View:
        picture = RingPicture(self.problem, self.scaling)
        setup = self.setup_for(state.net.patch)
        return narration.describe(setup, state.net, state.clock, picture, self.parameters.temperature)

    def precompile(self) -> None:
        self._warm(self.start(np.random.default_rng(0), NO_TRACE), NO_TRACE)

    def has_result(self, state: NetState) -> bool:
        return bool(state.clock.counts[ROUND])

    def adapt(self, state: NetState, previous: Self, trace: Trace) -> None:
        if self.problem is not previous.problem:
            if state.net.patch.progress.number:  # the warming is given up, and the whole ring follows
                whole, cities = whole_map(len(state.best)), previous.setup.cities[state.best]
                state.net = self._new_net(whole, lay_ring(whole, cities, self._points_per_edge)[0], COLDEST)
            self._follow(state, previous.scaling)
        if not state.net.patch.progress.number:
            state.net.patch.progress.cold = 0  # it cools on under the new rules
        self._refit(state, trace)

    def setup_for(self, patch: Patch) -> NetSetup:
        setup = self.setup
        if not patch.progress.number:
            return setup
        if setup.grows:
            shake = max(setup.shake, _PATCH_SHAKE)
            setup = setup._replace(shake=shake, tension=_tension(self.parameters.tension, shake))
        return setup._replace(
            cities=members_of(patch, setup.cities), cooling=max(setup.cooling, _PATCH_COOLING)
        )

    @property
    def _points_per_edge(self) -> int:
        return 1 if self.setup.grows else round(self.parameters.points_per_city)

    def _new_net(self, patch: Patch, ring: Floats, temperature: float) -> Net:
        cities, capacity = members_of(patch, self.setup.cities), len(ring)
        if self.setup.grows:
            capacity = 2 * round(self.parameters.points_per_city * len(cities)) + FEWEST_POINTS
        points = np.zeros((capacity, cities.shape[1]))
        points[: len(ring)] = ring
        return Net(
            points=points,
            stiffness=np.zeros(capacity),
            pull=new_pull(capacity, cities),
            readout=new_readout(len(cities)),
            patch=patch,
            progress=NetProgress(size=len(ring), temperature=temperature),
        )

    def _warm(self, state: NetState, trace: Trace) -> None:
        """Lay the ring along the best tour, and raise T in a new patch of it."""
        setup = self.setup
        patch = next_patch(state.net.patch, setup.cities, setup.space, state.best, state.clock, state.rng)
        cities = members_of(patch, setup.cities)
        ring, nearest = lay_ring(patch, cities, self._points_per_edge)
        temperature = log_uniform(*_WARMTH, state.rng) * mean_edge(patch, cities)
        state.net = self._new_net(patch, ring, min(max(temperature, COLDEST), self.parameters.temperature))
        state.net.pull.nearest[:] = nearest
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
        net, setup = state.net, self.setup_for(state.net.patch)
        ring, workspace = net.points[: net.progress.size], new_workspace(net, setup.cities)
        find_shares(setup.cities, ring, net.progress.temperature, ROUGH_CUT, net.pull, workspace.tree)
        sampling.read(setup, net, state.best, state.clock, trace)
        refit(setup, net, workspace)
        sampling.sample(setup, net, workspace, state.clock, trace, Role.HEAT.value)

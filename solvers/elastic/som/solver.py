"""The Kohonen ring as a solver."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import ROUND, STEP
from solvers.elastic import labels
from solvers.elastic.arc_tree import build_tree, new_tree
from solvers.elastic.patch import Patch, lay_ring, log_uniform, members_of, next_patch, whole_map
from solvers.elastic.picture import RingPicture
from solvers.elastic.readout import new_readout
from solvers.elastic.ring import nearest_on_circle, small_circle
from solvers.elastic.scaling import Scaling
from solvers.elastic.som import narration, sampling
from solvers.elastic.som.dynamics import FINEST, NO_CITY, Som, SomProgress, SomSetup, find_winners
from solvers.elastic.som.parameters import PRESETS, SomParameters, defaults_for
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.solver import State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import NO_TRACE, Trace
from solvers.view import Focus, View

_FEWEST_POINTS = 16
_FOLLOWING_RADIUS = 1.0  # cities along the ring: enough for a moved one to change its place in the order
_FOLLOWING_EPOCHS = 15
_PATCH_RADIUS = (1.0, 6.0)  # the range of a patch's first σ, in cities along the ring
_PATCH_SHRINK = 0.04  # a patch narrows at least this fast: many quick tries gain more than a few slow ones


def _new_som(patch: Patch, ring: Floats, winners: Ints, radius: float, doublings: int = 0) -> Som:
    size, dimensions = ring.shape
    som = Som(
        points=np.zeros((size << doublings, dimensions)),
        winners=winners,
        order=np.arange(len(winners)),
        tree=new_tree(size << doublings, dimensions),
        readout=new_readout(len(winners)),
        patch=patch,
        progress=SomProgress(size=size, radius=radius),
    )
    som.points[:size] = ring
    som.progress.leaves = build_tree(som.tree, ring)
    return som


@dataclass(kw_only=True)
class SomState(State):
    som: Som


class KohonenRing(TourSolver[SomParameters, SomState]):
    title = Text("Kohonen ring (SOM)", "Kohonen 环（SOM）")
    question = Text("Who moves with the winner?", "谁随获胜点一起移动？")
    parameters_model = SomParameters
    holds_ring = True
    energy_key = "distance"  # the rule has no exact energy, and this is its measure of fit
    presets = PRESETS
    max_cities = 100_000
    follows_cities = True
    units = (Unit(ROUND, Text("epoch", "一轮"), 8), Unit(STEP, Text("city presented", "展示一个城市"), 3))
    phases, series, charts = labels.PHASES, sampling.SERIES, narration.CHARTS

    def __init__(self, problem: Cities, parameters: SomParameters) -> None:
        super().__init__(problem, parameters)
        self.scaling = Scaling.around(problem)
        cities = self.scaling.inward(problem.positions)
        self.setup = SomSetup(cities, self.scaling.scale, problem.space, parameters.rate, parameters.shrink)

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        return defaults_for(len(problem))

    def start(self, rng: np.random.Generator, trace: Trace) -> SomState:
        cities, radius = self.setup.cities, self.parameters.radius
        count = len(cities)
        wanted = self.parameters.points_per_city * count
        doublings = max(0, int(math.log2(wanted / max(_FEWEST_POINTS, FINEST / radius))))
        size = math.ceil(wanted / 2**doublings)
        circle = small_circle(cities, size, rng)
        som = _new_som(whole_map(count), circle, nearest_on_circle(cities, circle), radius * size, doublings)
        state = SomState(rng=rng, best=np.arange(count), som=som)
        sampling.read(self.setup, som, state.best, state.clock, trace)
        return state

    def advance(self, state: SomState, trace: Trace) -> None:
        while not state.clock.halted:
            if state.som.patch.progress.cold:
                self._warm(state, trace)
            setup = self.setup_for(state.som.patch)
            sampling.learn(setup, state.som, state.best, state.clock, trace, state.rng)

    def observe(self, state: SomState, focus: Focus | None) -> View:
        picture = RingPicture(self.problem, self.scaling)
        return narration.describe(self.setup_for(state.som.patch), state.som, state.clock, picture)

    def precompile(self) -> None:
        self._warm(self.start(np.random.default_rng(0), NO_TRACE), NO_TRACE)

    def has_result(self, state: SomState) -> bool:
        return bool(state.clock.counts[ROUND])

    def adapt(self, state: SomState, previous: Self, trace: Trace) -> None:
        """After a drag the ring stays where it is on the map, and the old cities' tour is forgotten."""
        dragged = self.problem is not previous.problem
        if dragged and state.som.patch.progress.number:  # the warming is given up, and the whole ring follows
            whole, cities = whole_map(len(state.best)), previous.setup.cities[state.best]
            ring, winners = lay_ring(whole, cities, self._points_per_edge)
            state.som = _new_som(whole, ring, winners[np.argsort(state.best)], 0.0)
        som, progress = state.som, state.som.progress
        progress.city = NO_CITY  # the last pull was made under other rules
        if not som.patch.progress.number:
            som.patch.progress.cold = 0  # it narrows on under the new rules
        if dragged:
            ring = som.points[: progress.size]
            ring[:] = self.scaling.taken_from(previous.scaling, ring)
            widened = min(_FOLLOWING_RADIUS / len(self.problem), self.parameters.radius) * len(ring)
            progress.radius, progress.following = max(progress.radius, widened), _FOLLOWING_EPOCHS
            state.clock.best_length = np.inf
            find_winners(self.setup.cities, som)
            sampling.read(self.setup, som, state.best, state.clock, trace)

    def setup_for(self, patch: Patch) -> SomSetup:
        setup = self.setup
        if not patch.progress.number:
            return setup
        return setup._replace(cities=members_of(patch, setup.cities), shrink=max(setup.shrink, _PATCH_SHRINK))

    @property
    def _points_per_edge(self) -> int:
        return round(self.parameters.points_per_city)

    def _warm(self, state: SomState, trace: Trace) -> None:
        """Lay the ring along the best tour, and widen σ in a new patch of it."""
        setup = self.setup
        patch = next_patch(state.som.patch, setup.cities, setup.space, state.best, state.clock, state.rng)
        setup = self.setup_for(patch)
        ring, winners = lay_ring(patch, setup.cities, self._points_per_edge)
        radius = min(log_uniform(*_PATCH_RADIUS, state.rng) * self._points_per_edge, len(ring) / 4)
        state.som = _new_som(patch, ring, winners, radius)
        sampling.read(setup, state.som, state.best, state.clock, trace)

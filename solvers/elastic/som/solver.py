"""The Kohonen ring as a solver."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.clock import ROUND, STEP
from solvers.elastic import labels
from solvers.elastic.arc_tree import build_tree, new_tree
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
from solvers.trace import Trace
from solvers.view import Focus, View

_FEWEST_POINTS = 16
_FOLLOWING_RADIUS = 1.0  # cities along the ring: enough for a moved one to change its place in the order
_FOLLOWING_EPOCHS = 15


@dataclass(kw_only=True)
class SomState(State):
    som: Som


class KohonenRing(TourSolver[SomParameters, SomState]):
    title = Text("Kohonen ring (SOM)", "Kohonen 环（SOM）")
    question = Text("Who moves with the winner?", "谁随获胜点一起移动？")
    parameters_model = SomParameters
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
        count, dimensions = cities.shape
        wanted = self.parameters.points_per_city * count
        doublings = max(0, int(math.log2(wanted / max(_FEWEST_POINTS, FINEST / radius))))
        size = math.ceil(wanted / 2**doublings)
        circle = small_circle(cities, size, rng)
        som = Som(
            points=np.zeros((size << doublings, dimensions)),
            winners=nearest_on_circle(cities, circle),
            order=np.arange(count),
            tree=new_tree(size << doublings, dimensions),
            readout=new_readout(count),
            progress=SomProgress(size=size, radius=radius * size),
        )
        som.points[:size] = circle
        som.progress.leaves = build_tree(som.tree, circle)
        state = SomState(rng=rng, best=np.arange(count), som=som)
        sampling.read(self.setup, som, state.best, state.clock, trace)
        return state

    def advance(self, state: SomState, trace: Trace) -> None:
        sampling.learn(self.setup, state.som, state.best, state.clock, trace, state.rng)

    def observe(self, state: SomState, focus: Focus | None) -> View:
        return narration.describe(self.setup, state.som, state.clock, RingPicture(self.problem, self.scaling))

    def has_result(self, state: SomState) -> bool:
        return bool(state.clock.counts[ROUND])

    def adapt(self, state: SomState, previous: Self, trace: Trace) -> None:
        """After a drag the ring stays where it is on the map, and the old cities' tour is forgotten."""
        som, progress = state.som, state.som.progress
        progress.city = NO_CITY  # the last pull was made under other rules
        if self.problem is not previous.problem:
            ring = som.points[: progress.size]
            ring[:] = self.scaling.taken_from(previous.scaling, ring)
            widened = min(_FOLLOWING_RADIUS / len(self.problem), self.parameters.radius) * len(ring)
            progress.radius, progress.following = max(progress.radius, widened), _FOLLOWING_EPOCHS
            state.clock.best_length = np.inf
            find_winners(self.setup.cities, som)
            sampling.read(self.setup, som, state.best, state.clock, trace)

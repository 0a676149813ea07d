"""The Kohonen ring, a self-organising map: it learns the cities one at a time, and has no energy."""

import math
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from solvers.arrays import new_record
from solvers.clock import ROUND, STEP
from solvers.elastic import som_view, words
from solvers.elastic.frame import Frame
from solvers.elastic.kohonen import (
    DISTANCE,
    FINEST,
    GAUGES,
    NOBODY,
    RADIUS,
    RING_LENGTH,
    TOUR_LENGTH,
    Lesson,
    Pupil,
    learn,
    read,
)
from solvers.elastic.nearby import new_finder
from solvers.elastic.picture import Picture
from solvers.elastic.reading import new_reading
from solvers.elastic.ring import small_circle
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Chart, Series, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, View

_RATE = Control(
    Text("Learning rate", "学习率"),
    Text("The share of its way to the city that the winner moves.", "获胜点向城市移动的距离比例。"),
    symbol="η",
    main=True,
)
_SHRINK = Control(
    Text("Narrowing", "收窄幅度"),
    Text(
        "The fraction of the neighbourhood lost after each epoch. Slower tends to give shorter tours.",
        "每轮之后邻域缩小的比例。收得越慢，回路往往越短。",
    ),
    main=True,
    log=True,
)
_RADIUS = Control(
    Text("Starting width", "初始邻域"),
    Text(
        "The share of the ring that moves with the winner at first. Too little, and the ring tangles.",
        "开始时随获胜点一起移动的那段环所占的比例。太小则环会打结。",
    ),
    symbol="σ₀",
    main=True,
    log=True,
    restarts=True,
)
_POINTS = Control(
    Text("Ring points per city", "每个城市的环点数"),
    Text(
        "At the end. With too few, cities must share a point.", "指结束时。点太少时，多个城市只能共用一个点。"
    ),
    symbol="M/n",
    restarts=True,
)
_FEWEST_POINTS = 16
_FOLLOWING_RADIUS = 1.0  # cities along the ring: enough for a moved one to change its place in the order
_FOLLOWING_EPOCHS = 15
_SHRINK_UP_TO = ((50, 0.02), (300, 0.005), (2500, 0.01), (20_000, 0.02))  # (cities, shrink)


class SomParameters(Parameters):
    rate: float = parameter(0.6, _RATE, (0.01, 0.95))
    shrink: float = parameter(0.02, _SHRINK, (0.0005, 0.5))
    radius: float = parameter(0.1, _RADIUS, (0.001, 0.3))
    points_per_city: float = parameter(3.0, _POINTS, (1, 8))


@dataclass(kw_only=True)
class SomState(State):
    pupil: Pupil


class KohonenRing(TourSolver[SomParameters, SomState]):
    title = Text("Kohonen ring (SOM)", "Kohonen 环（SOM）")
    question = Text("Who moves with the winner?", "谁随获胜点一起移动？")
    parameters_model = SomParameters
    presets: ClassVar[dict[Text, Settings]] = {
        Text("Too narrow: it tangles", "邻域过窄：环会打结"): {"radius": 0.003, "rate": 0.9},
        Text("Narrowed too fast", "收窄过快"): {"shrink": 0.5},
    }
    max_cities = 100_000
    follows_cities = True
    units = (Unit(ROUND, Text("epoch", "一轮"), 8), Unit(STEP, Text("city presented", "展示一个城市"), 3))
    phases = som_view.PHASES
    series = (
        words.DISTANCE_SERIES,
        words.RING_SERIES,
        Series(Text("σ, % of the ring", "σ，占环的 %"), Role.HEAT),
        words.TOUR_SERIES,
    )
    charts = (
        Chart(*words.DISTANCE_CHART, (DISTANCE, RING_LENGTH)),
        Chart(
            som_view.RADIUS, Text("How much of the ring moves together?", "多长的一段环一起移动？"), (RADIUS,)
        ),
        Chart(*words.TOUR_CHART, (TOUR_LENGTH,)),
    )

    def __init__(self, problem: Cities, parameters: SomParameters) -> None:
        super().__init__(problem, parameters)
        self.frame = Frame.around(problem)
        cities = self.frame.inward(problem.positions)
        self.lesson = Lesson(cities, self.frame.scale, problem.space, parameters.rate, parameters.shrink)

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        """Few cities get a calm ring to watch. More gain from bold pulls, which shake the ring."""
        shrink = next((shrink for most, shrink in _SHRINK_UP_TO if len(problem) <= most), 0.05)
        return {"shrink": shrink, "rate": 0.6 if len(problem) <= 50 else 0.9}

    def start(self, rng: np.random.Generator, trace: Trace) -> SomState:
        cities, radius = self.lesson.cities, self.parameters.radius
        count, dimensions = cities.shape
        wanted = self.parameters.points_per_city * count
        doublings = max(0, int(math.log2(wanted / max(_FEWEST_POINTS, FINEST / radius))))
        size = math.ceil(wanted / 2**doublings)
        pupil = Pupil(
            points=np.zeros((size << doublings, dimensions)),
            winners=np.zeros(count, np.int64),
            order=np.arange(count),
            finder=new_finder(size << doublings, dimensions),
            reading=new_reading(count),
            gauges=new_record(GAUGES),
        )
        pupil.points[:size] = small_circle(cities, size, rng)
        pupil.gauges["size"], pupil.gauges["radius"], pupil.gauges["city"] = size, radius * size, NOBODY
        state = SomState(rng=rng, best=np.arange(count), pupil=pupil)
        read(self.lesson, pupil, state.best, state.clock, trace)
        return state

    def advance(self, state: SomState, trace: Trace) -> None:
        learn(self.lesson, state.pupil, state.best, state.clock, trace, state.rng)

    def observe(self, state: SomState, focus: Focus | None) -> View:
        return som_view.describe(self.lesson, state.pupil, state.clock, Picture(self.problem, self.frame))

    def adapt(self, state: SomState, previous: Self, trace: Trace) -> None:
        """After a drag the ring stays where it is on the map, and the old cities' tour is forgotten."""
        pupil, gauges = state.pupil, state.pupil.gauges
        gauges["city"] = NOBODY  # the last pull was made under other rules
        if self.problem is not previous.problem:
            ring = pupil.points[: gauges["size"]]
            ring[:] = self.frame.taken_from(previous.frame, ring)
            widened = min(_FOLLOWING_RADIUS / len(self.problem), self.parameters.radius) * len(ring)
            gauges["radius"], gauges["following"] = max(gauges["radius"], widened), _FOLLOWING_EPOCHS
            state.clock.best_length = np.inf
            read(self.lesson, pupil, state.best, state.clock, trace)

"""A generator as a solver."""

from abc import abstractmethod
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

import numpy as np

from solvers import limits, vocabulary
from solvers.arrays import Floats, Ints
from solvers.clock import FAILED, FINISHED, STEP, WORK, Clock
from solvers.kernel import allocating_kernel, kernel
from solvers.own import reading, words
from solvers.own.feed import Feed, Start
from solvers.own.steps import Map, Picture, Step, step_of
from solvers.parameters import Parameters
from solvers.problems.cities import Cities
from solvers.problems.metric import Space, tour_length
from solvers.problems.presets import uniform
from solvers.roles import Role
from solvers.solver import Chart, Series, State, TourSolver, Unit
from solvers.text import Message, Text, as_text, literal, tidy
from solvers.trace import NO_TRACE, Trace, record, recording
from solvers.view import Focus, View

_LENGTH, _BEST, _FIRST_CURVE = range(3)
_SHORTER = 1 - 1e-12  # the same tour from another first city differs by rounding only
_FACTS = 2


@dataclass(kw_only=True)
class GeneratorState(State):
    feed: Feed
    picture: Picture = field(default_factory=dict)  # a step that draws nothing leaves the last one
    said: str = ""
    levels: dict[int, float] = field(default_factory=dict)


class GeneratorSolver(TourSolver[Parameters, GeneratorState]):
    """A curve's name is known only once it is yielded, so each subclass has blank series that it fills."""

    question = words.QUESTION
    units = (Unit(STEP, words.STEP, pace=4),)
    phases = ()
    max_cities = limits.MATRIX_CITIES
    compiled = False
    default_time_limit = limits.OWN_RUN_SECONDS
    series: ClassVar[list[Series]]
    charts: ClassVar[list[Chart]]
    _curves: ClassVar[dict[str, int]]

    def __init_subclass__(cls) -> None:
        cls.series = [
            Series(vocabulary.NOW_IN_A_LEGEND, Role.STATE, steep_start=False, key="length"),
            Series(vocabulary.BEST_IN_A_LEGEND, Role.VALID, "stairs", steep_start=False, key="best"),
            *[Series(literal(""))] * limits.OWN_CURVES,
        ]
        cls.charts, cls._curves = [Chart(vocabulary.LENGTH, words.HOW_LONG, [_LENGTH, _BEST])], {}

    @classmethod
    def curve(cls, key: str, label: Text | None = None) -> int | None:
        """The series for this key, or None when all are taken. Its chart comes before that of the length."""
        if key not in cls._curves and len(cls._curves) < limits.OWN_CURVES:
            index = cls._curves[key] = _FIRST_CURVE + len(cls._curves)
            label = label or literal(key)
            cls.series[index] = Series(label, Role.STATE, steep_start=False, key=key)
            question = as_text(words.HOW_IT_GOES(name=label))
            cls.charts = [*cls.charts[:-1], Chart(label, question, [index]), cls.charts[-1]]
        return cls._curves.get(key)

    @classmethod
    def load(cls) -> None:
        _load_kernels()

    @abstractmethod
    def feed(self, start: Start) -> Feed: ...

    def sentence(self, said: str) -> Message:
        return words.AS_GIVEN(words=tidy(said))

    def start(self, rng: np.random.Generator, trace: Trace) -> GeneratorState:
        seeds: Any = rng.bit_generator.seed_seq
        start = Start(_map_of(self.problem), seeds.entropy, dict(self.parameters))
        return GeneratorState(rng=rng, best=np.arange(len(self.problem)), feed=self.feed(start))

    def advance(self, state: GeneratorState, trace: Trace) -> None:
        """What a generator reads cannot be counted, so a step's work is taken to be the number of cities."""
        clock, feed, count = state.clock, state.feed, len(self.problem)
        left = (clock.limits - clock.counts).tolist()
        before = int(clock.counts[STEP])
        steps = feed.steps(before, min(left[STEP], -(-left[WORK] // count)))
        if steps:
            self._take(state, steps, before, trace)
        clock.counts[STEP], clock.counts[WORK] = before + len(steps), (before + len(steps)) * count
        if feed.last is not None and before + len(steps) >= feed.last and not (feed.failure and steps):
            clock.status = FAILED if feed.failure else FINISHED

    def observe(self, state: GeneratorState, focus: Focus | None) -> View:
        step, ended = int(state.clock.counts[STEP]), state.clock.status == FINISHED
        sentence = self.sentence(state.said) if state.said else None
        if state.clock.status == FAILED or (ended and not np.isfinite(state.clock.best_length)):
            sentence = self.fault(state)
        elif fault := reading.fault(state.picture, len(self.problem), ended):
            sentence = words.SAID_AND(said=sentence, fault=fault) if sentence else fault
        curves = [
            (self.series[index].label, level)
            for index, level in state.levels.items()
            if index >= _FIRST_CURVE
        ]
        return View(
            reading.layers(state.picture, self.problem.layout),
            sentence or (words.AT_STEP(step=step) if step else words.NOT_BEGUN(summary=self.summary or "")),
            facts=curves[:_FACTS],
            levels=dict(state.levels),
        )

    def read_neurons(self, state: GeneratorState) -> Floats | None:
        """As they were yielded, where the view holds them between 0 and 1."""
        neurons = reading.table(state.picture, "neurons")
        return reading.table(state.picture, "ring") if neurons is None else neurons

    def fault(self, state: GeneratorState) -> Message | None:
        if state.clock.status == FAILED:
            return state.feed.failure
        if np.isfinite(state.clock.best_length):
            return None
        fault = reading.tour_fault(state.picture, len(self.problem))
        return fault or (words.NEVER_A_TOUR() if state.clock.status == FINISHED else None)

    def _take(self, state: GeneratorState, steps: list[Step], before: int, trace: Trace) -> None:
        pictures = [picture for picture, _, _ in steps]
        state.picture, state.said = next(filter(None, reversed(pictures)), state.picture), steps[-1][1]
        places, tours = reading.valid_tours(pictures, len(self.problem))
        samples = self._measure(state, places, tours) if len(places) else {}
        for key in {key: None for _, _, numbers in steps for key in numbers}:
            if (series := self.curve(key)) is not None:
                found = [place for place, step in enumerate(steps) if key in step[2]]
                samples[series] = np.array(found), np.array([steps[place][2][key] for place in found])
        for series, (places, values) in samples.items():
            state.levels[series] = float(values[-1])
            if recording(trace):
                _record_all(trace, state.clock, series, before + 1 + places, values)

    def _measure(self, state: GeneratorState, places: Ints, tours: Ints) -> dict[int, tuple[Ints, Floats]]:
        """Keep the best of these tours, and give the samples of their lengths."""
        lengths = _lengths(self.problem.space, tours)
        bests = np.minimum.accumulate(np.append(state.clock.best_length, lengths))
        for index in np.flatnonzero(lengths < bests[:-1] * _SHORTER)[-1:]:
            state.best, state.clock.best_length = tours[index].copy(), lengths[index]
        return {_LENGTH: (places, lengths), _BEST: (places, bests[1:])}


@cache
def _load_kernels() -> None:
    cities, picture = uniform(4), step_of({"neurons": np.eye(4)})[0]
    places, tours = reading.valid_tours([picture], len(cities.distances))
    _record_all(NO_TRACE, Clock(), _LENGTH, places, _lengths(cities.space, tours))
    cities.length(tours[0])
    reading.layers(picture, cities.layout)


@allocating_kernel
def _lengths(space: Space, tours: Ints) -> Floats:
    lengths = np.empty(len(tours))
    for row in range(len(tours)):
        lengths[row] = tour_length(space, tours[row])
    return lengths


@kernel
def _record_all(trace: Trace, clock: Clock, series: int, steps: Ints, values: Floats) -> None:
    for index in range(len(steps)):
        clock.counts[STEP] = steps[index]
        record(trace, clock, series, values[index], Role.STATE.value)


def _map_of(cities: Cities) -> Map:
    points = cities.layout if cities.points is None or cities.geographic else cities.points
    return Map(points, cities.distances, cities.labels)

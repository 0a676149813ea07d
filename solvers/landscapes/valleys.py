"""A network's energy along straight cuts through state space, from each minimum to the next.

Four states lie at the places −1, 0, 1 and 2: the minimum before, the one being left, the next, and the one
after. A run is deterministic, so a copy of it can be played ahead to find them.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from solvers.arrays import Floats
from solvers.clock import MINIMUM, STEP, WORK
from solvers.hopfield.readout import FIRING, tour_of
from solvers.problems.cities import Cities
from solvers.runs.playhead import Playhead
from solvers.runs.reading import HasEnergy
from solvers.runs.timeline import Timeline
from solvers.text import InputError

MOST_NEURONS = 60 * 60  # with more, a cut is too slow to measure between two frames
_MOST_WORK = 20_000_000  # of looking ahead for one minimum
_SAMPLES = 24  # to a cut
PLACES = np.linspace(-1, 2, 3 * _SAMPLES + 1)
_LEFT, _NEXT = _SAMPLES, 2 * _SAMPLES  # indices of the places 0 and 1


@dataclass(frozen=True)
class Well:
    place: int
    kind: Literal["start", "ahead", "minimum", "tour", "invalid"]  # one that lies ahead tells nothing yet
    length: float | None = None


@dataclass(frozen=True)
class Ground:
    """The energies are at `PLACES`."""

    minimum: int  # the number of the one at place 0
    energies: Floats
    ghost: Floats | None  # the ground before it last changed under that minimum
    wells: tuple[Well, ...]
    span: tuple[float, float]  # of the energies from place 0 to 1, before and after the lift


class Ball(NamedTuple):
    """The state is seldom on a cut. Its energy is its own, and its place says how near each minimum it is."""

    place: float
    energy: float


class _Stop(NamedTuple):
    playhead: Playhead
    at_minimum: bool


def has_valleys(playhead: Playhead) -> bool:
    return issubclass(type(playhead.solver), HasEnergy) and 0 < _neurons(playhead).size <= MOST_NEURONS


class Valleys:
    """Follows one run. The cuts serve from just after one minimum up to the next, and are kept that long."""

    def __init__(self) -> None:
        self._stops: list[_Stop] = []
        self._cuts: _Cuts | None = None

    def at(self, timeline: Timeline) -> tuple[Ground, Ball]:
        present = timeline.playhead
        if self._cuts is None or not self._cuts.covers(present.step):
            self._find_stops(timeline)
            self._cuts = _Cuts(self._stops)
        return self._cuts.ground(present), self._cuts.ball(present)

    def _find_stops(self, timeline: Timeline) -> None:
        step, minima, stops = timeline.playhead.step, timeline.count(MINIMUM), self._stops
        if not stops or step <= stops[1].playhead.step or minima > stops[-1].playhead.count(MINIMUM) + 2:
            first = max(0, minima - 2)
            stops[:] = [_stop(timeline.copy_at(MINIMUM, first), first > 0)]
        while len(stops) < 4 or stops[2].playhead.step < step:
            stops[:] = [*stops[-3:], _following(stops[-1].playhead)]


class _Cuts:
    def __init__(self, stops: list[_Stop]) -> None:
        self._stops = tuple(stops)
        self._corners = [_neurons(stop.playhead) for stop in stops]
        # Where the run has no other minimum to offer, the cut climbs to the state with all neurons equal.
        left = self._corners[1]
        repeats = [_alike(self._corners[index], self._corners[index - 1]) for index in (1, 2, 3)]
        self._missing = [repeats[0] and stops[0].at_minimum, False, repeats[1], repeats[1] or repeats[2]]
        for index in np.flatnonzero(self._missing):
            self._corners[index] = np.full_like(left, left.mean())
        self._arrival = self._energies(stops[1].playhead)
        self._before_lift = self._faded(stops[1].playhead)
        grounds = np.stack([self._arrival, self._before_lift, self._energies(stops[2].playhead)])
        self._span = float(grounds[:, _LEFT : _NEXT + 1].min()), float(grounds[:, _LEFT : _NEXT + 1].max())
        self._last: tuple[object, Ground] | None = None

    def covers(self, step: int) -> bool:
        """A minimum belongs to the cut that ends there. The first descent shares the first escape's cuts."""
        before, left, ahead, _ = (stop.playhead.step for stop in self._stops)
        return (before == 0 or left < step) and step <= ahead

    def ground(self, present: Playhead) -> Ground:
        """The same object for as long as nothing changes, which the ends and middles of the cuts tell."""
        since = min(max(present.step - self._stops[1].playhead.step, 0), 2)
        reached = [stop.playhead.step <= present.step for stop in self._stops]
        key = since, reached, self._energies(present, every=_SAMPLES // 2).tolist()
        if self._last is None or self._last[0] != key:
            energies, old = self._energies(present), self._before_lift if since > 1 else self._arrival
            ghost = old if since and not np.array_equal(old, energies) else None
            wells = tuple(filter(None, map(self._well, range(4), reached)))
            minimum = self._stops[1].playhead.count(MINIMUM)
            self._last = key, Ground(minimum, energies, ghost, wells, self._span)
        return self._last[1]

    def ball(self, present: Playhead) -> Ball:
        neurons, cut = _neurons(present), int(present.step > self._stops[1].playhead.step)
        behind, ahead = (float(np.linalg.norm(neurons - corner)) for corner in self._corners[cut : cut + 2])
        return Ball(cut - 1 + (behind / (behind + ahead) if ahead else 1.0), _energy(present, neurons))

    def _well(self, index: int, reached: bool) -> Well | None:
        (playhead, at_minimum), place = self._stops[index], index - 1
        if self._missing[index] or not at_minimum:
            return Well(place, "start") if playhead.step == 0 else None
        if not reached:
            return Well(place, "ahead")
        if not isinstance(cities := playhead.solver.problem, Cities):
            return Well(place, "minimum")
        tour = tour_of(self._corners[index])
        return Well(place, "invalid") if tour is None else Well(place, "tour", cities.length(tour))

    def _faded(self, left: Playhead) -> Floats:
        """Older lifts may fade in the step after a minimum. The new lift starts from there."""
        later = left.copy()
        with suppress(InputError):
            later.advance({STEP: left.step + 1})
        return (
            self._energies(later)
            if _energy(later, self._corners[1]) < self._arrival[_LEFT]
            else self._arrival
        )

    def _energies(self, playhead: Playhead, every: int = 1) -> Floats:
        return np.array([_energy(playhead, self._state_at(place)) for place in PLACES[::every]])

    def _state_at(self, place: float) -> Floats:
        cut = min(int(place + 1), 2)
        share = place + 1 - cut
        return (1 - share) * self._corners[cut] + share * self._corners[cut + 1]


def _following(last: Playhead) -> _Stop:
    """The next minimum, or where the search for it ended."""
    ahead, minima = last.copy(), last.count(MINIMUM)
    with suppress(InputError):  # a stored edit may be refused, which the run reports when it gets there
        ahead.advance({MINIMUM: minima + 1, WORK: last.count(WORK) + _MOST_WORK})
    return _stop(ahead, ahead.count(MINIMUM) > minima)


def _stop(playhead: Playhead, counted: bool) -> _Stop:
    """Neurons that were set by hand at a minimum are no longer that minimum."""
    by_hand = any(edit.action and edit.step == playhead.step for edit in playhead.run.edits)
    return _Stop(playhead, counted and not by_hand)


def _alike(one: Floats, other: Floats) -> bool:
    return np.array_equal(one >= FIRING, other >= FIRING)


def _neurons(playhead: Playhead) -> Floats:
    solver: Any = playhead.solver
    neurons: Floats = solver.neurons(playhead.state)
    return neurons


def _energy(playhead: Playhead, neurons: Floats) -> float:
    solver: Any = playhead.solver
    return float(solver.energy_at(playhead.state, neurons))

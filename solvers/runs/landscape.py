"""The energy along the path that a network really takes from one minimum to the next.

A run is deterministic, so a scout can replay it from the minimum just left and on to the one ahead.
"""

import copy
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import numpy as np

from solvers import vocabulary
from solvers.arrays import Floats
from solvers.clock import MINIMUM, STEP, WORK
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.timeline import Timeline
from solvers.text import Text
from solvers.view import Line, Plot

MOST_CITIES = 60  # beyond this, a path is too slow to scout between two frames
_MOST_WORK = 200_000_000
_STOPS, _POINTS = 240, 60  # the scout looks this often, and so many evenly spread states are kept

NAME = Text("Landscape", "地形")
ALONG = Text("How far the neurons have moved", "神经元已移动的距离")
BEFORE = Text("before learning", "学习之前")
AFTER = Text("after learning", "学习之后")


@runtime_checkable
class HasLandscape(Protocol):
    def neurons(self, state: Any) -> Floats: ...

    def energy_at(self, state: Any, neurons: Floats) -> float:
        """The energy that these neurons would have under the state's coefficients."""


@dataclass(frozen=True)
class _Path:
    steps: Floats  # each step that the scout looked at
    moved: Floats  # and how far the neurons had moved by then
    kept_at: Floats
    kept: list[Floats]
    fixed_lines: list[Line]


class Landscape:
    """Keeps the last path, which serves for every step between its two minima."""

    def __init__(self) -> None:
        self._run: object = None
        self._path: _Path | None = None

    def plot(self, timeline: Timeline) -> Plot:
        playhead, path = timeline.playhead, self._path
        if path is None or self._run is not timeline.run or not _lies_on(playhead.step, path):
            path = self._path = _scouted(timeline)
            self._run = timeline.run
        solver: Any = playhead.solver
        here = np.interp(playhead.step, path.steps, path.moved)
        place = np.searchsorted(path.kept_at, here)
        states = [*path.kept[:place], solver.neurons(playhead.state), *path.kept[place:]]
        now = _line(
            vocabulary.NOW_IN_A_LEGEND, Role.STATE, playhead, np.insert(path.kept_at, place, here), states
        )
        ball = Line(
            vocabulary.NOW_IN_A_LEGEND, now.x[place : place + 1], now.y[place : place + 1], Role.STATE, "ball"
        )
        return Plot(NAME, ALONG, vocabulary.ENERGY, [*path.fixed_lines, now, ball])


def _lies_on(step: int, path: _Path) -> bool:
    """A minimum belongs to the path that ends there."""
    return bool(path.steps[0] < step <= path.steps[-1] or step == path.steps[0] == 0)


def _scouted(timeline: Timeline) -> _Path:
    present = timeline.playhead
    left = _at_minimum(timeline, present.count(MINIMUM))
    if left.step == present.step:
        left = _at_minimum(timeline, max(0, present.count(MINIMUM) - 1))
    ahead = left.copy()
    ahead.advance({MINIMUM: left.count(MINIMUM) + 1, WORK: present.count(WORK) + _MOST_WORK})
    steps = np.unique(np.linspace(left.step, ahead.step, _STOPS).round())

    scout, states, lifted, highest = left.copy(), [], left, -np.inf
    for step in steps:
        scout.advance({STEP: int(step)})
        states.append(_neurons(scout).copy(order="K"))
        if (floor := _energy(scout, states[0])) > highest:  # a learning step may lift several times
            lifted, highest = scout.copy(), floor
    moved = np.concatenate([[0.0], np.cumsum(np.abs(np.diff(states, axis=0)).sum(axis=(1, 2)))])
    chosen = np.unique(np.searchsorted(moved, np.linspace(0, moved[-1], _POINTS)))
    kept_at, kept = moved[chosen], [states[index] for index in chosen]

    lines = _lift_lines(left, lifted, kept_at, kept) if left.count(MINIMUM) else []
    return _Path(steps, moved, kept_at, kept, lines)


def _lift_lines(left: Playhead, lifted: Playhead, at: Floats, states: list[Floats]) -> list[Line]:
    """The ground before and after the lift, and the rise of the minimum from one to the other."""
    before = _line(BEFORE, Role.BASELINE, left, at, states)
    after = _line(AFTER, Role.LIFT, lifted, at, states)
    return [before, after, Line(AFTER, np.zeros(2), np.array([before.y[0], after.y[0]]), Role.LIFT)]


def _at_minimum(timeline: Timeline, count: int) -> Playhead:
    scout = copy.copy(timeline)
    scout.jump_before(MINIMUM, count)
    playhead = scout.playhead.copy()
    playhead.advance({MINIMUM: count})
    return playhead


def _neurons(playhead: Playhead) -> Floats:
    assert isinstance(playhead.solver, HasLandscape)
    return playhead.solver.neurons(playhead.state)


def _line(label: Text, role: Role, playhead: Playhead, at: Floats, states: list[Floats]) -> Line:
    return Line(label, at, np.array([_energy(playhead, each) for each in states]), role)


def _energy(playhead: Playhead, neurons: Floats) -> float:
    assert isinstance(playhead.solver, HasLandscape)
    return playhead.solver.energy_at(playhead.state, neurons)

"""The whole landscape of a small map: every tour at the height of its length, and a run's path over them."""

from collections import deque
from typing import get_args

import numpy as np

from solvers.arrays import Floats
from solvers.clock import ROUND
from solvers.landscapes.merge_tree import profile
from solvers.landscapes.tours import MOST_CITIES, all_tours, neighbours, tour_number
from solvers.problems.cities import Cities
from solvers.runs.playhead import Playhead
from solvers.runs.reading import present_tour
from solvers.runs.run import is_trivial
from solvers.runs.timeline import Timeline
from solvers.search.neighbourhoods import Moves

PATH_ROUNDS = 20
_TIE = 1e-10  # of the longest tour: lengths that are closer differ by rounding only


def is_small(problem: object) -> bool:
    return isinstance(problem, Cities) and len(problem) <= MOST_CITIES and not is_trivial(problem)


def own_moves(playhead: Playhead) -> Moves:
    """2-opt for a solver that has no moves to choose from."""
    chosen = getattr(playhead.solver.parameters, "moves", None)
    return next((moves for moves in get_args(Moves) if moves == chosen), "2-opt")


class WholeLandscape:
    def __init__(self, cities: Cities, moves: Moves) -> None:
        tours = all_tours(len(cities))
        self.cities, self.moves = cities, moves
        self.lengths = _with_exact_ties(cities.distances[tours, np.roll(tours, -1, axis=1)].sum(axis=1))
        self.profile = profile(self.lengths, neighbours(len(cities), moves))
        self.places = np.empty(len(tours))
        self.places[self.profile.vertices] = self.profile.places

    def outline(self, columns: int) -> tuple[Floats, Floats]:
        """Places and lengths: the ends of each column, and every point where the ground turns."""
        places, lengths = self.profile.places, self.lengths[self.profile.vertices]
        kept = np.ones(len(places), bool)
        kept[1:-1] = (np.diff((places * columns).astype(int))[1:] > 0) | (np.diff(np.diff(lengths) > 0))
        return places[kept], lengths[kept]


def _with_exact_ties(lengths: Floats) -> Floats:
    ordered = np.sort(lengths)
    levels = ordered[np.diff(ordered, prepend=-np.inf) > _TIE * ordered[-1]]
    tied: Floats = levels[levels.searchsorted(lengths, "right") - 1]
    return tied


class RecentPath:
    """Follows one run, by replaying it, so that the path is the same however the step was reached."""

    def __init__(self) -> None:
        self._replay: Playhead | None = None
        self._held: deque[int | None] = deque(maxlen=PATH_ROUNDS + 1)

    def at(self, timeline: Timeline) -> tuple[list[int], int | None]:
        """The numbers of the tours held at the last rounds and now, and the present one if there is one."""
        present, rounds, replay = timeline.playhead, timeline.count(ROUND), self._replay
        first = max(0, rounds - PATH_ROUNDS)
        if replay is None or replay.step > present.step or replay.count(ROUND) < first:
            replay = self._replay = timeline.copy_at(ROUND, first)
            self._held.clear()
            self._held.append(_present_number(replay))
        for count in range(replay.count(ROUND), rounds):
            replay.advance({ROUND: count + 1})
            self._held.append(_present_number(replay))
        now = _present_number(present)
        numbers = [number for number in (*self._held, now) if number is not None]
        path = [number for index, number in enumerate(numbers) if not index or number != numbers[index - 1]]
        return path, now


def _present_number(playhead: Playhead) -> int | None:
    tour = present_tour(playhead)
    return None if tour is None else tour_number(tour)

"""The best known tour comes from the `iterated` solver."""

import math

from solvers.arrays import Floats
from solvers.bounds.best_known import BestKnown, Slices
from solvers.runs.playhead import Goal, Playhead
from solvers.runs.run import new_run
from solvers.runs.slicing import Slicer
from solvers.search.iterated.solver import Iterated

_SLICE_SECONDS = 0.1


class TourSearch:
    def __init__(self, known: BestKnown) -> None:
        self._known = known
        self._playhead, self._slicer = Playhead(new_run(known.cities, "iterated")), Slicer()
        self._reported = math.inf
        self._report()

    def until(self, goal: Goal) -> Slices:
        while not self._playhead.reached(goal):
            self._slicer.advance(self._playhead, goal, min(_SLICE_SECONDS, self._known.seconds_left))
            self._report()
            yield

    @property
    def penalties(self) -> Floats:
        """Held and Karp's, which the search works out on a sparse graph before its first kick."""
        solver = self._playhead.solver
        assert isinstance(solver, Iterated)
        return solver.preprocessing.alpha_nearest.product.penalties

    def _report(self) -> None:
        state = self._playhead.state
        if state.clock.best_length < self._reported:
            self._reported = float(state.clock.best_length)
            self._known.offer_tour(state.best)

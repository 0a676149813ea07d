"""Up to three cities have only one tour. This stands in for every tour solver there."""

import numpy as np

from solvers.clock import FINISHED
from solvers.parameters import Parameters
from solvers.solver import State, TourSolver
from solvers.text import Advice, Text
from solvers.trace import Trace
from solvers.view import Focus, Tour, View

EMPTY = Text("The map is empty.", "地图是空的。").advising(
    Advice(
        Text("Click the map to place cities, or choose a preset.", "点击地图放置城市，或选择一个预设。"),
        "cities",
    )
)
ONLY_TOUR = Text(
    "With so few cities there is [valid|only one tour].",
    "城市这么少，[valid|只有一条回路]。",
).advising(
    Advice(Text("Place at least four to have a choice.", "至少放置四个城市才有选择的余地。"), "cities")
)


class OnlyTour(TourSolver[Parameters, State]):
    def start(self, rng: np.random.Generator, trace: Trace) -> State:
        state = State(rng=rng, best=np.arange(len(self.problem)))
        if len(self.problem):
            state.clock.best_length = self.problem.length(state.best)
        state.clock.status = FINISHED
        return state

    def advance(self, state: State, trace: Trace) -> None:
        state.clock.status = FINISHED

    def observe(self, state: State, focus: Focus | None) -> View:
        return View([Tour(state.best)], ONLY_TOUR() if len(self.problem) else EMPTY())

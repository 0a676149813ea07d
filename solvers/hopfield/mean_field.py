"""Mean-field annealing: each stop is a softmax over the cities, and sharpens as the temperature falls."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield import mean_field_cooling as cooling
from solvers.hopfield import mean_field_words as words
from solvers.hopfield.display import picture
from solvers.hopfield.mean_field_cooling import Annealing, Setup
from solvers.hopfield.mean_field_energy import Terrain, new_field, reset_rows, terrain_of
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, View

COOLING = Control(
    Text("Cooling", "冷却速度"),
    Text(
        "The share of the temperature lost at each step down.",
        "每次降温减少的比例。",
    ),
    "c",
    main=True,
    log=True,
)
HEAT = Control(
    Text("Heat", "加热程度"),
    Text(
        "The temperature at which a cooling starts, in mean distances between the melted cities.",
        "每次冷却的起始温度，以被熔化城市之间的平均距离为单位。",
    ),
    "T₀",
    main=True,
    log=True,
)
ROW_WEIGHT = Control(
    Text("Row weight", "行权重"),
    Text(
        "The penalty for one city at two stops. Too high, and stops decide too early.",
        "对一个城市占两站的惩罚。太高会让各站过早决定。",
    ),
    "a",
    main=True,
    log=True,
)
PATIENCE = Control(
    Text("Patience", "耐心"),
    Text(
        "How many coolings may fail to improve a tour before it is given up. At 0 each starts afresh.",
        "连续多少次冷却没有改进后就放弃当前回路。为 0 时每次都重新开始。",
    ),
)


class MeanFieldParameters(Parameters):
    cooling: float = parameter(0.03, COOLING, (0.001, 0.5))
    heat: float = parameter(0.55, HEAT, (0.01, 3))
    row_weight: float = parameter(0.3, ROW_WEIGHT, (0.01, 10))
    patience: int = parameter(50, PATIENCE, (0, 10_000))


@dataclass(kw_only=True)
class MeanFieldState(State):
    annealing: Annealing


class MeanField(TourSolver[MeanFieldParameters, MeanFieldState]):
    title = Text("Mean-field annealing", "平均场退火")
    question = picture.QUESTION
    parameters_model = MeanFieldParameters
    units = (
        Unit(ROUND, Text("sweep", "一轮扫描"), pace=20),
        Unit(STEP, Text("column", "一列神经元"), pace=4),
        Unit(MINIMUM, Text("cooling", "一次冷却"), pace=1),
    )
    phases = words.PHASES
    series = words.SERIES
    charts = words.CHARTS
    max_cities = 500

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        return {"patience": len(problem) // 2}

    @cached_property
    def terrain(self) -> Terrain:
        return terrain_of(self.problem.distances)

    @cached_property
    def setup(self) -> Setup:
        p = self.parameters
        return Setup(self.problem.space, self.terrain, p.cooling, p.heat, p.patience)

    def start(self, rng: np.random.Generator, trace: Trace) -> MeanFieldState:
        annealing = cooling.new_annealing(new_field(len(self.problem), self.parameters.row_weight))
        state = MeanFieldState(rng=rng, best=np.arange(len(self.problem)), annealing=annealing)
        cooling.reheat(annealing, self.setup, rng)
        cooling.record_levels(annealing.field, self.terrain, state.clock, trace, Role.HEAT.value)
        return state

    def advance(self, state: MeanFieldState, trace: Trace) -> None:
        cooling.anneal(state.annealing, self.setup, state.rng, state.best, state.clock, trace)

    def adapt(self, state: MeanFieldState, previous: Self, trace: Trace) -> None:
        self.terrain = previous.terrain
        state.annealing.field.melt["row_weight"] = self.parameters.row_weight
        cooling.record_levels(state.annealing.field, self.terrain, state.clock, trace, Role.FOCUS.value)

    def act(self, state: MeanFieldState, action: Action, trace: Trace) -> None:
        """Set a neuron, share the rest of its column among its rivals, and let every neuron respond."""
        city, stop, value = picture.neuron_setting(action, len(self.problem))
        field, progress = state.annealing.field, state.annealing.progress
        rivals = np.arange(len(field.y)) != city
        shares = (field.y[:, stop] + 1e-12) * rivals  # silent rivals share evenly
        field.y[:, stop] = np.where(rivals, (1 - value) * shares / shares.sum(), value)
        field.row_sums[:] = field.y.sum(axis=1)
        if field.melt["size"] < len(field.y):
            field.melt["size"] = len(field.y)
            reset_rows(field, self.terrain, 1.0)
        progress["phase"], progress["stop"], progress["position"] = cooling.COOL, -1, 0
        cooling.record_levels(field, self.terrain, state.clock, trace, Role.FOCUS.value)

    def observe(self, state: MeanFieldState, focus: Focus | None) -> View:
        field, progress = state.annealing.field, state.annealing.progress
        stop = int(progress["stop"])
        active = None if stop < 0 else (int(field.y[:, stop].argmax()), stop)
        neuron = picture.within(field.y, focus) or active
        return View(
            picture.neuron_layers(field.y, active, focus),
            words.sentence(state.annealing, self.problem, state.clock["best_length"]),
            int(progress["phase"]),
            detail=words.update_in_numbers(field, self.terrain, neuron, self.problem.labels)
            if neuron
            else (),
            facts=[
                (words.TEMPERATURE, float(field.melt["temperature"])),
                (words.COOLINGS, int(state.clock["counts"][MINIMUM])),
            ],
            levels=dict(enumerate(cooling.levels(field, self.terrain))),
        )

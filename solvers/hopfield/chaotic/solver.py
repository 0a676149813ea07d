"""A transiently chaotic network: it searches by chaos instead of noise, and settles as the chaos fades."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers.arrays import Floats
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield.chaotic import dynamics
from solvers.hopfield.chaotic import narration as words
from solvers.hopfield.chaotic.dynamics import Chaos, Setup
from solvers.hopfield.display import picture
from solvers.hopfield.distances import affordable
from solvers.hopfield.engines.sigmoid.energy import new_weights
from solvers.hopfield.plain.continuous import COLUMN_WEIGHT, DISTANCE_WEIGHT, ROW_WEIGHT
from solvers.parameters import Control, Parameters, parameter
from solvers.roles import Role
from solvers.solver import Action, State, TourSolver, Unit
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, View

_BIAS = 0.5
_NEARLY_OFF = 1e-6  # a sigmoid never reaches 0 or 1

FEEDBACK = Control(
    words.FEEDBACK,
    Text(
        "How hard each neuron pushes against its own output at the start. At 0 there is no chaos.",
        "开始时每个神经元抵抗自身输出的强度。为 0 时没有混沌。",
    ),
    "z₀",
    main=True,
)
DECAY = Control(
    Text("Decay", "衰减"),
    Text(
        "The share of the self-feedback lost in each sweep. Slower decay searches longer.",
        "每轮扫描中自反馈减少的比例。衰减越慢，搜索越久。",
    ),
    "β",
    main=True,
    log=True,
)
INPUT_GAIN = Control(
    Text("Input gain", "输入增益"),
    Text("How much the energy counts against the self-feedback.", "相对于自反馈，能量所起作用的大小。"),
    "α",
    log=True,
)


class ChaoticParameters(Parameters):
    feedback: float = parameter(0.08, FEEDBACK, (0, 0.2))
    decay: float = parameter(0.003, DECAY, (0.0002, 0.1))
    distance_weight: float = parameter(2.0, DISTANCE_WEIGHT, (0.05, 50))
    input_gain: float = parameter(0.015, INPUT_GAIN, (0.001, 0.1))
    row_weight: float = parameter(1.0, ROW_WEIGHT, (0.05, 50))
    column_weight: float = parameter(1.0, COLUMN_WEIGHT, (0.05, 50))


@dataclass(kw_only=True)
class ChaoticState(State):
    chaos: Chaos


class Chaotic(TourSolver[ChaoticParameters, ChaoticState]):
    title = Text("Chaotic network", "混沌神经网络")
    question = picture.QUESTION
    parameters_model = ChaoticParameters
    units = (
        Unit(ROUND, Text("sweep", "一轮扫描"), pace=40),
        Unit(STEP, Text("neuron", "单个神经元"), pace=5),
        Unit(MINIMUM, Text("minimum", "极小点"), pace=1),
    )
    phases = words.PHASES
    series = words.SERIES
    charts = words.CHARTS
    max_cities = 200

    @cached_property
    def distances(self) -> Floats:
        return affordable(self.problem.distances)

    @cached_property
    def setup(self) -> Setup:
        p = self.parameters
        weights = new_weights(p.row_weight, p.column_weight, p.distance_weight, _BIAS, dynamics.STEEPNESS)
        return Setup(self.problem.space, self.distances, weights, p.feedback, p.decay, p.input_gain)

    def start(self, rng: np.random.Generator, trace: Trace) -> ChaoticState:
        cities = len(self.problem)
        state = ChaoticState(rng=rng, best=np.arange(cities), chaos=dynamics.new_chaos(cities))
        dynamics.scatter(state.chaos, self.setup, rng)
        dynamics.record_levels(state.chaos, self.setup, state.clock, trace, Role.HEAT.value)
        return state

    def advance(self, state: ChaoticState, trace: Trace) -> None:
        dynamics.churn(state.chaos, self.setup, state.rng, state.best, state.clock, trace)

    def adapt(self, state: ChaoticState, previous: Self, trace: Trace) -> None:
        """Moving the slider of z₀ sets z to it, so that the chaos can be brought back by hand."""
        self.distances = previous.distances
        if self.parameters.feedback != previous.parameters.feedback:
            state.chaos.progress["feedback"] = self.parameters.feedback
        self._disturb(state, trace)

    def act(self, state: ChaoticState, action: Action, trace: Trace) -> None:
        """Set a neuron, and trace that one from now on."""
        city, stop, value = picture.neuron_setting(action, len(self.problem))
        y, progress = min(max(value, _NEARLY_OFF), 1 - _NEARLY_OFF), state.chaos.progress
        dynamics.set_neuron(state.chaos, city, stop, dynamics.STEEPNESS * np.log(y / (1 - y)))
        if (city, stop) != (progress["traced_city"], progress["traced_stop"]):
            progress["traced_city"], progress["traced_stop"], progress["traced"] = city, stop, 0
        self._disturb(state, trace)

    def _disturb(self, state: ChaoticState, trace: Trace) -> None:
        """After an edit, neurons that were still may be so no longer."""
        progress = state.chaos.progress
        progress["phase"], progress["doubt"] = min(progress["phase"], dynamics.SETTLE), 1.0
        dynamics.record_levels(state.chaos, self.setup, state.clock, trace, Role.FOCUS.value)

    def observe(self, state: ChaoticState, focus: Focus | None) -> View:
        chaos, progress, labels = state.chaos, state.chaos.progress, self.problem.labels
        active = divmod(int(progress["position"]) - 1, len(labels)) if progress["position"] else None
        city, stop = traced = int(progress["traced_city"]), int(progress["traced_stop"])
        neuron = picture.within(chaos.y, focus) or active or traced
        return View(
            [*picture.neuron_layers(chaos.y, active, focus), words.bifurcation(chaos)],
            words.sentence(chaos, self.problem),
            int(progress["phase"]),
            detail=words.update_in_numbers(chaos, self.setup, neuron, labels),
            facts=[
                (words.FEEDBACK, float(progress["feedback"])),
                (words.TRACED, words.NEURON(city=labels[city], stop=stop + 1)),
            ],
            levels=dict(enumerate(dynamics.levels(chaos, self.setup))),
        )

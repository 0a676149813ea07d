"""What the continuous networks with weights A, B and D share: parameters, charts, edits and the view."""

import math
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np

from solvers.clock import STEP
from solvers.hopfield.display import picture
from solvers.hopfield.display.faults import first_fault
from solvers.hopfield.display.neuron_detail import last_updated, neuron_detail
from solvers.hopfield.distances import unit_distances
from solvers.hopfield.engines.sigmoid.energy import measure, new_weights
from solvers.hopfield.engines.sigmoid.sweep import random_network, set_neuron
from solvers.hopfield.plain.dynamics import (
    COLUMN_TERM,
    DISTANCE_TERM,
    ROW_TERM,
    Descent,
    Setup,
    levels,
    new_descent,
    record_levels,
)
from solvers.hopfield.readout import tour_of
from solvers.parameters import Control, Parameters, Settings, parameter
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, Chart, Series, Solver, State
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View

ROW_WEIGHT = Control(
    Text("Row weight", "行权重"),
    Text("The penalty for visiting a city other than once.", "对城市访问次数不为一的惩罚。"),
    "A",
    log=True,
)
COLUMN_WEIGHT = Control(
    Text("Column weight", "列权重"),
    Text("The penalty for a stop with other than one city.", "对一站的城市数不为一的惩罚。"),
    "B",
    log=True,
)
DISTANCE_WEIGHT = Control(
    Text("Distance weight", "距离权重"),
    Text(
        "How much length counts. Too low, and cities repeat; too high, and cities are left out.",
        "路程的重要程度。太低会重复访问城市，太高会漏掉城市。",
    ),
    "D",
    main=True,
    log=True,
)
TEMPERATURE = Control(
    Text("Temperature", "温度"),
    Text(
        "How soft the neurons are. Cold ones decide at once; hot ones never do.",
        "神经元的柔和程度。温度低时立刻决定，温度高时始终不决定。",
    ),
    "T",
    main=True,
    log=True,
)
BIAS = Control(
    Text("Bias", "偏置"),
    Text(
        "How much may be on in a neuron's row or column before that holds it back.",
        "同行或同列的其他神经元总和超过此值后，就会抑制该神经元。",
    ),
    "h",
)
TIME_STEP = Control(
    Text("Time step", "时间步长"),
    Text("How far one update moves a neuron toward its input.", "每次更新让神经元向其输入靠近多少。"),
    "dt",
    log=True,
)


class NetworkParameters(Parameters):
    distance_weight: float = parameter(2.0, DISTANCE_WEIGHT, (0.05, 50))
    temperature: float = parameter(0.25, TEMPERATURE, (0.01, 2))
    row_weight: float = parameter(1.0, ROW_WEIGHT, (0.05, 50))
    column_weight: float = parameter(1.0, COLUMN_WEIGHT, (0.05, 50))
    bias: float = parameter(1.0, BIAS, (0, 1.5))
    time_step: float = parameter(0.5, TIME_STEP, (0.01, 1))


FREE_ENERGY_LABEL = Text("energy F", "能量 F")
LATER_SERIES = (  # all but the first of descent.py
    Series(Text("energy e", "能量 e")),
    Series(Text("e with the original weights", "原始权重下的 e"), Role.BASELINE),
    Series(Text("each city once", "每城一次"), Role.ROW),
    Series(Text("one city a stop", "每站一城"), Role.COLUMN),
    Series(Text("distance", "距离"), Role.DISTANCE),
    Series(Text("row weight A", "行权重 A"), Role.ROW),
    Series(Text("column weight B", "列权重 B"), Role.COLUMN),
    Series(Text("distance weight D", "距离权重 D"), Role.DISTANCE),
    Series(Text("valid tour", "有效回路"), Role.VALID, "marks"),
    Series(Text("valid minimum", "有效的极小点"), Role.STATE, "dots"),
    Series(Text("best so far", "目前最短"), Role.VALID, "stairs"),
)
ENERGY, DESCENT = Text("Energy", "能量"), Text("descent", "下降")
TERMS_CHART = Chart(
    Text("Terms", "各项"),
    Text("What is the energy made of?", "能量由哪几项组成？"),
    (ROW_TERM, COLUMN_TERM, DISTANCE_TERM),
)
DESCEND_PHASE = (Text("Descend", "下降"), Role.STATE)
STUCK_PHASE = (Text("Stuck", "卡住"), Role.BASELINE)

AT_RANDOM = Text(
    "Every neuron starts at random. Each update will move one of them so that the [state|energy] falls.",
    "每个神经元从随机值开始。每次更新会调整其中一个，使[state|能量]下降。",
)
FALLING = Text(
    "The neurons compete and the [state|energy] falls. {fault}.",
    "神经元相互竞争，[state|能量]在下降。{fault}。",
)
FALLING_ON_TOUR = Text(
    "The neurons spell a [valid|valid tour] of length {length}, and the [state|energy] is still falling.",
    "神经元给出了长度为 {length} 的[valid|有效回路]，[state|能量]仍在下降。",
)
STUCK_ON_FAULT = Text("Stuck without a tour. {fault}", "卡住了，但没有得到回路。{fault}")


@dataclass(kw_only=True)
class NetworkState(State):
    descent: Descent


ParametersType = TypeVar("ParametersType", bound=NetworkParameters)
StateType = TypeVar("StateType", bound=NetworkState)


class ContinuousNetwork(Solver[Cities, ParametersType, StateType]):
    question = picture.QUESTION
    units = picture.UNITS
    max_cities = 300

    def __init__(self, problem: Cities, parameters: ParametersType) -> None:
        super().__init__(problem, parameters)
        p = parameters
        weights = new_weights(p.row_weight, p.column_weight, p.distance_weight, p.bias, p.temperature)
        self.setup = Setup(problem.space, unit_distances(problem), weights, p.time_step)

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        """The paper's at ten cities. Elsewhere T falls with n, so that a row's idle neurons sum to little."""
        if len(problem) == 10:
            return {}
        temperature = min(0.25, round(0.5 / math.log(len(problem)), 3))
        return {"bias": 0.55, "distance_weight": 1.0, "temperature": temperature}

    def descending(self, state: StateType) -> Message:
        y = state.descent.network.y
        if not state.clock["counts"][STEP]:
            return AT_RANDOM()
        if fault := first_fault(y, self.problem.labels):
            return FALLING(fault=fault.what)
        return FALLING_ON_TOUR(length=self.length_now(state))

    def length_now(self, state: StateType) -> float | None:
        tour = tour_of(state.descent.network.y)
        return None if tour is None else self.problem.length(tour)

    def random_descent(self, rng: np.random.Generator) -> Descent:
        network = random_network(len(self.problem), self.parameters.temperature, rng)
        return new_descent(network, self.setup.original)

    def adapt(self, state: StateType, previous: Self, trace: Trace) -> None:
        """Move each weight as far as its slider moved, so that what was learned stays."""
        new, old, weights = self.setup.original, previous.setup.original, state.descent.weights
        if new != old:
            for name in new.dtype.names:
                weights[name] = new[name] + (weights[name] - old[name])
            state.descent.network.x[:] *= new["temperature"] / old["temperature"]  # y stays as it is
            self.disturb(state, trace)

    def act(self, state: StateType, action: Action, trace: Trace) -> None:
        city, stop, value = picture.neuron_setting(action, len(self.problem))
        set_neuron(state.descent.network, city, stop, value, self.parameters.temperature)
        self.disturb(state, trace)

    def disturb(self, state: StateType, trace: Trace) -> None:
        """After an edit the sweep under way proves no equilibrium, and the jump in energy is the user's."""
        progress = state.descent.network.progress
        progress["city"] = -1
        progress["unrest"] = np.inf if progress["position"] else 0.0
        state.descent.timer["sweeps"] = 0
        record_levels(state.descent, self.setup, state.clock, trace, Role.FOCUS.value)

    def view(self, state: StateType, focus: Focus | None, sentence: Message, phase: int) -> View:
        network = state.descent.network
        active = last_updated(network)
        neuron = picture.within(network.y, focus) or active
        measures = measure(self.setup.distances, network.y)
        return View(
            picture.neuron_layers(network.y, active, focus),
            sentence,
            phase,
            detail=neuron_detail(state.descent, self.setup, self.problem.labels, neuron) if neuron else (),
            levels=dict(enumerate(levels(state.descent.weights, self.setup, measures))),
        )

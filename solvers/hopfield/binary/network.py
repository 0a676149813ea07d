"""What the binary networks for the TSP share: their weights, charts, edits and view."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from solvers.arrays import Floats, Ints
from solvers.hopfield.binary import narration as controls
from solvers.hopfield.display import picture
from solvers.hopfield.display.faults import Fault, first_fault
from solvers.hopfield.engines.binary.grid import (
    COLUMN_TERM,
    DISTANCE_TERM,
    ROW_TERM,
    levels,
    new_grid,
    record_levels,
)
from solvers.hopfield.engines.binary.update import Machine, forget
from solvers.hopfield.engines.binary.wiring import field, flip, inhibitions
from solvers.hopfield.plain import continuous
from solvers.hopfield.readout import FIRING, tour_of
from solvers.parameters import Parameters, parameter
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Action, Series, Solver, State
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View

DISTANCE_WEIGHT = replace(
    continuous.DISTANCE_WEIGHT,
    help=Text(
        "How much length counts, the longest detour being 1. Too high, and cities are left out.",
        "路程的重要程度（最大绕行量记为 1）。太高会漏掉城市。",
    ),
)
SERIES = (  # those of binary_grid.py
    Series(controls.ENERGY_LABEL, style="stairs"),  # sampled at flips, and level between them
    Series(Text("each city once", "每城一次"), Role.ROW),
    Series(Text("one city a stop", "每站一城"), Role.COLUMN),
    Series(Text("distance", "距离"), Role.DISTANCE),
    Series(Text("valid tour", "有效回路"), Role.VALID, "marks"),
)
TERMS_CHART = replace(continuous.TERMS_CHART, series=(ROW_TERM, COLUMN_TERM, DISTANCE_TERM))

IS = Text("[focus|City {city} at stop {stop}] is {y}.", "[focus|城市 {city} 在第 {stop} 站]：{y}。")
FIELD = Text(
    "z = bias {bias} − [row|row {row}] − [column|column {column}] − [distance|distance {distance}] = {z}",
    "z = 偏置 {bias} − [row|行 {row}] − [column|列 {column}] − [distance|距离 {distance}] = {z}",
)
EDITED = Text("Set by hand. {fault}.", "已手动设置。{fault}。")
EDITED_TO_TOUR = Text(
    "Set by hand, to a [valid|valid tour] of length {length}: both penalties are 0.",
    "已手动设置为长度 {length} 的[valid|有效回路]：两项惩罚都是 0。",
)
SILENT = Text("[invalid|No neuron fires]", "[invalid|没有神经元激活]")
RAISE_BIAS = Text("raise the bias", "请调高偏置")


class GridParameters(Parameters):
    distance_weight: float = parameter(0.95, DISTANCE_WEIGHT, (0.05, 50))
    row_weight: float = parameter(1.0, continuous.ROW_WEIGHT, (0.05, 50))
    column_weight: float = parameter(1.0, continuous.COLUMN_WEIGHT, (0.05, 50))
    bias: float = parameter(0.5, continuous.BIAS, (0, 1.5))


@dataclass(kw_only=True)
class GridState(State):
    machine: Machine
    tour: Ints  # room to read a tour into


ParametersType = TypeVar("ParametersType", bound=GridParameters)
StateType = TypeVar("StateType", bound=GridState)


class BinaryNetwork(Solver[Cities, ParametersType, StateType]):
    question = picture.QUESTION
    max_cities = 300

    def __init__(self, problem: Cities, parameters: ParametersType) -> None:
        super().__init__(problem, parameters)
        p = parameters
        self.grid = new_grid(problem, p.row_weight, p.column_weight, p.distance_weight, p.bias)

    def adapt(self, state: StateType, previous: Self, trace: Trace) -> None:
        self.disturb(state, trace)

    def act(self, state: StateType, action: Action, trace: Trace) -> None:
        city, stop, value = picture.neuron_setting(action, len(self.problem))
        neurons, neuron = state.machine.neurons, city * len(self.problem) + stop
        if neurons.y[neuron] != (value >= FIRING):
            flip(neurons, neuron)
        self.disturb(state, trace)
        state.machine.progress["by_hand"] = True

    def disturb(self, state: StateType, trace: Trace) -> None:
        forget(state.machine)
        self.record(state, trace, Role.FOCUS)

    def record(self, state: StateType, trace: Trace, role: Role) -> None:
        record_levels(state.machine.neurons, self.grid.wiring, state.clock, trace, role.value)

    def matrix(self, state: StateType) -> Floats:
        return state.machine.neurons.y.reshape(len(self.problem), -1).astype(float)

    def fault(self, state: StateType) -> Fault | None:
        if not state.machine.neurons.y.any():
            return Fault(SILENT(), RAISE_BIAS)
        return first_fault(self.matrix(state), self.problem.labels)

    def length_now(self, state: StateType) -> float | None:
        tour = tour_of(self.matrix(state))
        return None if tour is None else self.problem.length(tour)

    @abstractmethod
    def explain(self, state: StateType, z: float) -> Message:
        """What a neuron with this field does."""

    def view(self, state: StateType, focus: Focus | None, sentence: Message, phase: int) -> View:
        y, progress = self.matrix(state), state.machine.progress
        active = divmod(int(progress["neuron"]), len(y)) if progress["neuron"] >= 0 else None
        neuron = picture.within(y, focus) or active
        return View(
            picture.neuron_layers(y, active, focus),
            self._edited(state) if progress["by_hand"] else sentence,
            phase,
            detail=self._detail(state, *neuron) if neuron else (),
            levels=dict(enumerate(levels(state.machine.neurons, self.grid.wiring))),
        )

    def _edited(self, state: StateType) -> Message:
        fault = self.fault(state)
        return EDITED(fault=fault.what) if fault else EDITED_TO_TOUR(length=self.length_now(state))

    def _detail(self, state: StateType, city: int, stop: int) -> list[Message]:
        """A neuron does not feel itself, so its field is the same just before and just after its update."""
        wiring, neurons, neuron = self.grid.wiring, state.machine.neurons, city * len(self.problem) + stop
        row, column, distance = inhibitions(wiring, neurons, neuron)
        z = field(wiring, neurons, neuron)
        return [
            IS(city=self.problem.labels[city], stop=stop + 1, y=neurons.y[neuron]),
            FIELD(bias=-wiring.thresholds[neuron], row=row, column=column, distance=distance, z=z),
            self.explain(state, z),
        ]

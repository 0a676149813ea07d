"""The Boltzmann machine: binary neurons that fire by chance, ever less so as the temperature falls."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from solvers.arrays import Record
from solvers.clock import MINIMUM, STEP
from solvers.hopfield.binary import narration as controls
from solvers.hopfield.binary.network import (
    DISTANCE_WEIGHT,
    SERIES,
    TERMS_CHART,
    BinaryNetwork,
    GridParameters,
    GridState,
)
from solvers.hopfield.boltzmann.dynamics import (
    BEST_LENGTH,
    LENGTH,
    TEMPERATURE,
    Schedule,
    anneal,
    new_oven,
    temperature_after,
    went_uphill,
)
from solvers.hopfield.display import picture
from solvers.hopfield.engines.binary.grid import ENERGY, VALID, random_machine
from solvers.hopfield.engines.binary.update import firing_chance
from solvers.parameters import Control, Settings, parameter
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Chart, Series, Unit
from solvers.text import Message, Text
from solvers.trace import Trace, record
from solvers.view import Focus, View

COOL, FREEZE, FROZEN = range(3)

HOTTEST = Control(
    Text("Starting temperature", "初始温度"),
    Text("How readily neurons flip uphill when a cooling begins.", "每次降温开始时，神经元多容易向上翻转。"),
    "T₀",
    main=True,
    log=True,
)
SWEEPS = Control(
    Text("Sweeps a cooling", "每次降温的扫描轮数"),
    Text("A slower cooling tends to end on a shorter tour.", "降温越慢，得到的回路往往越短。"),
    main=True,
    log=True,
)
LAST_SHARE = Control(
    Text("Final share of T₀", "最终温度占 T₀ 的比例"),
    Text("How far the temperature falls before it is set to 0.", "温度降到何种程度后直接置为 0。"),
    log=True,
)
TEMPERATURE_NAME, UPHILL_FLIPS = Text("Temperature", "温度"), Text("Uphill flips", "向上翻转次数")

AT_RANDOM = Text(
    "A few neurons start on, at random. [heat|Heat] lets a neuron flip even when that raises the energy.",
    "少数神经元随机地处于激活状态。有了[heat|温度]，即使能量会上升，神经元也可能翻转。",
)
UPHILL = Text(
    "An [heat|uphill flip]: the energy rose by {rise}, which had a chance of {chance} "
    "at [heat|T = {temperature}].",
    "一次[heat|向上翻转]：能量上升了 {rise}，在 [heat|T = {temperature}] 时其概率为 {chance}。",
)
COOLING = Text(
    "At [heat|T = {temperature}] a neuron may still flip [heat|uphill]. {fault}.",
    "[heat|T = {temperature}] 时，神经元仍可能[heat|向上]翻转。{fault}。",
)
COOLING_ON_TOUR = Text(
    "At [heat|T = {temperature}] the neurons spell a [valid|valid tour] of length {length}. "
    "An [heat|uphill] flip may yet break it.",
    "[heat|T = {temperature}] 时，神经元给出了长度为 {length} 的[valid|有效回路]。"
    "[heat|向上]翻转仍可能破坏它。",
)
FREEZING = Text(
    "The [heat|temperature] is now 0, so no flip raises the [state|energy] any more.",
    "[heat|温度]已降为 0，不再有翻转会使[state|能量]上升。",
)
FROZEN_ON_TOUR = Text(
    "Cooling {cooling} froze on a [valid|valid tour] of length {length}. "
    "Going on [heat|heats] it up again; more sweeps tend to give shorter tours.",
    "第 {cooling} 次降温冻结在长度为 {length} 的[valid|有效回路]上。继续运行会重新[heat|加热]；"
    "扫描轮数越多，回路往往越短。",
)
FROZEN_ON_FAULT = Text(
    "Cooling {cooling} froze without a tour. {fault}", "第 {cooling} 次降温冻结了，但没有得到回路。{fault}"
)
CHANCE = Text(
    "P(y = 1) = σ(z / T) = σ({z} / [heat|{temperature}]) = {chance}",
    "P(y = 1) = σ(z / T) = σ({z} / [heat|{temperature}]) = {chance}",
)


class BoltzmannParameters(GridParameters):
    distance_weight: float = parameter(1.8, DISTANCE_WEIGHT, (0.05, 50))
    temperature: float = parameter(0.2, HOTTEST, (0.01, 2))
    sweeps: int = parameter(1000, SWEEPS, (1, 1_000_000))
    final_share: float = parameter(0.4, LAST_SHARE, (0.01, 1))


@dataclass(kw_only=True)
class BoltzmannState(GridState):
    oven: Record


class Boltzmann(BinaryNetwork[BoltzmannParameters, BoltzmannState]):
    title = Text("Boltzmann machine", "Boltzmann 机")
    parameters_model = BoltzmannParameters
    units = (
        replace(picture.UNITS[0], pace=60),
        picture.UNITS[1],
        Unit(MINIMUM, Text("cooling", "一次降温"), pace=1),
    )
    phases = (
        (Text("Cool", "降温"), Role.HEAT),
        (Text("Freeze", "冻结"), Role.STATE),
        (Text("Frozen", "已冻结"), Role.VALID),
    )
    series = (
        *SERIES,
        Series(Text("temperature T", "温度 T"), Role.HEAT, own_scale=True),
        Series(Text("end of a cooling", "每次降温的结果"), Role.STATE, "dots"),
        Series(Text("best so far", "目前最短"), Role.VALID, "stairs"),
    )
    charts = (
        Chart(
            controls.ENERGY,
            Text("Does the energy fall as it cools?", "能量随降温而下降吗？"),
            (ENERGY, VALID),
            {
                Role.STATE: Text("downhill", "向下"),
                Role.HEAT: Text("uphill", "向上"),
                Role.FOCUS: controls.BY_HAND,
            },
        ),
        TERMS_CHART,
        Chart(
            Text("Length", "长度"),
            Text("Do further coolings find shorter tours?", "多次降温能找到更短的回路吗？"),
            (BEST_LENGTH, LENGTH, TEMPERATURE),
        ),
    )

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        """Fewer sweeps on a large grid, so that one cooling stays within about 20 million updates."""
        return {"sweeps": min(1000, 20_000_000 // len(problem) ** 2)}

    @property
    def schedule(self) -> Schedule:
        p = self.parameters
        return Schedule(p.temperature, p.temperature * p.final_share, p.sweeps)

    def start(self, rng: np.random.Generator, trace: Trace) -> BoltzmannState:
        order, oven = np.arange(len(self.problem)), new_oven(self.schedule)
        machine = random_machine(len(order), rng)
        state = BoltzmannState(rng=rng, best=order, tour=order.copy(), machine=machine, oven=oven)
        self.record(state, trace, Role.STATE)
        record(trace, state.clock, TEMPERATURE, self.parameters.temperature, Role.HEAT.value)
        return state

    def advance(self, state: BoltzmannState, trace: Trace) -> None:
        machine, oven, clock = state.machine, state.oven, state.clock
        anneal(machine, oven, self.grid, self.schedule, state.tour, state.best, state.rng, clock, trace)

    def adapt(self, state: BoltzmannState, previous: Self, trace: Trace) -> None:
        """The cooling stays as far along as it was, on the new schedule."""
        sweeps = int(state.oven["sweeps"]) * self.parameters.sweeps // previous.parameters.sweeps
        state.oven["sweeps"], state.oven["temperature"] = sweeps, temperature_after(self.schedule, sweeps)
        super().adapt(state, previous, trace)

    def disturb(self, state: BoltzmannState, trace: Trace) -> None:
        """An edited machine that had frozen settles again at T = 0 before it is heated."""
        state.oven["frozen"] = False
        super().disturb(state, trace)

    def explain(self, state: BoltzmannState, z: float) -> Message:
        if temperature := state.oven["temperature"]:
            return CHANCE(z=z, temperature=temperature, chance=firing_chance(z, temperature))
        return controls.verdict(z, "off")()

    def observe(self, state: BoltzmannState, focus: Focus | None) -> View:
        temperature = float(state.oven["temperature"])
        phase = FROZEN if state.oven["frozen"] else COOL if temperature else FREEZE
        view = self.view(state, focus, self._sentence(state, phase), phase)
        facts = ((TEMPERATURE_NAME, temperature), (UPHILL_FLIPS, str(state.oven["uphill"])))
        return replace(view, facts=facts, levels={**view.levels, TEMPERATURE: temperature})

    def _sentence(self, state: BoltzmannState, phase: int) -> Message:
        fault, temperature, cooling = self.fault(state), state.oven["temperature"], state.oven["reheats"] + 1
        if not state.clock["counts"][STEP]:
            return AT_RANDOM()
        if phase == FREEZE:
            return FREEZING()
        if phase == FROZEN and fault:
            return FROZEN_ON_FAULT(cooling=cooling, fault=fault.sentence)
        if phase == FROZEN:
            return FROZEN_ON_TOUR(cooling=cooling, length=self.length_now(state))
        if went_uphill(state.machine):
            rise = abs(state.machine.progress["field"])
            return UPHILL(rise=rise, chance=firing_chance(-rise, temperature), temperature=temperature)
        if fault:
            return COOLING(temperature=temperature, fault=fault.what)
        return COOLING_ON_TOUR(temperature=temperature, length=self.length_now(state))

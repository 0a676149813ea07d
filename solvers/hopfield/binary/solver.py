"""The TSP on the discrete network: each neuron is 0 or 1, and takes whichever its field favours."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import CYCLING, FINISHED, RUNNING, STEP, Clock, running
from solvers.hopfield.binary import narration as controls
from solvers.hopfield.binary.network import SERIES, TERMS_CHART, BinaryNetwork, GridParameters, GridState
from solvers.hopfield.display import picture
from solvers.hopfield.engines.binary.grid import (
    ENERGY,
    VALID,
    Grid,
    harvest,
    random_machine,
    record_levels,
    record_tour,
)
from solvers.hopfield.engines.binary.update import SYNCHRONOUS, Machine, Rule, named_rule, relax
from solvers.hopfield.plain import continuous
from solvers.kernel import kernel
from solvers.parameters import parameter
from solvers.roles import Role
from solvers.solver import Chart, Unit
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View

AT_RANDOM = Text(
    "A few neurons start on, at random. An update turns a neuron on if its field z > 0, and off if z < 0.",
    "少数神经元随机地处于激活状态。更新时，局部场 z 大于 0 的神经元取 1，小于 0 的取 0。",
)
ONE_AT_A_TIME = Text(
    "One neuron at a time takes its better value, so the [state|energy] never rises. {fault}.",
    "每次一个神经元取更有利的值，所以[state|能量]从不上升。{fault}。",
)
ALL_AT_ONCE = Text(
    "All neurons decided at once and {flips} flipped, so the energy [heat|may rise]. {fault}.",
    "所有神经元同时决定，有 {flips} 个翻转，所以能量[heat|可能上升]。{fault}。",
)
PASSING_A_TOUR = Text(
    "The neurons spell a [valid|valid tour] of length {length}, but the run has not come to rest.",
    "神经元给出了长度为 {length} 的[valid|有效回路]，但网络还没有停下。",
)
STUCK_ON_TOUR = Text(
    "Stuck on a [valid|valid tour] of length {length}. Any flip would break it, short or long. "
    "The Boltzmann machine can climb out.",
    "卡在长度为 {length} 的[valid|有效回路]上。无论长短，任何翻转都会破坏它。Boltzmann 机可以爬出去。",
)


class BinaryParameters(GridParameters):
    update: controls.Update = parameter("random", controls.UPDATE)
    ties: controls.Ties = parameter("off", controls.TIES)


@kernel
def settle(
    machine: Machine,
    grid: Grid,
    rule: Rule,
    tour: Ints,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        relax(machine, grid.wiring, rule, rng, clock)
        if machine.progress.flips or clock.status != RUNNING:
            record_levels(machine.neurons, grid.wiring, clock, trace, Role.STATE.value)
            record_tour(harvest(machine.neurons, grid, tour, best, clock), clock, trace)


class HopfieldBinary(BinaryNetwork[BinaryParameters, GridState]):
    title = Text("Binary Hopfield network", "二值 Hopfield 网络")
    parameters_model = BinaryParameters
    units = (Unit(STEP, Text("update", "一次更新"), pace=40), picture.UNITS[0])
    phases = controls.PHASES
    series = SERIES
    charts = (
        Chart(controls.ENERGY, controls.IS_IT_FALLING, (ENERGY, VALID), controls.ENERGY_LEGEND),
        TERMS_CHART,
    )

    @property
    def rule(self) -> Rule:
        return named_rule(self.parameters.update, self.parameters.ties)

    def start(self, rng: np.random.Generator, trace: Trace) -> GridState:
        order = np.arange(len(self.problem))
        state = GridState(rng=rng, best=order, tour=order.copy(), machine=random_machine(len(order), rng))
        self.record(state, trace, Role.STATE)
        return state

    def advance(self, state: GridState, trace: Trace) -> None:
        settle(state.machine, self.grid, self.rule, state.tour, state.best, state.rng, state.clock, trace)

    def explain(self, state: GridState, z: float) -> Message:
        return controls.verdict(z, self.parameters.ties)()

    def observe(self, state: GridState, focus: Focus | None) -> View:
        return self.view(state, focus, self._sentence(state), controls.phase_of(state.clock["status"]))

    def _sentence(self, state: GridState) -> Message:
        if not state.clock["counts"][STEP]:
            return AT_RANDOM()
        if state.clock["status"] == CYCLING:
            return controls.TWO_STATE_CYCLE()
        fault, stuck = self.fault(state), state.clock["status"] == FINISHED
        if fault is None:
            return (STUCK_ON_TOUR if stuck else PASSING_A_TOUR)(length=self.length_now(state))
        if stuck:
            return continuous.STUCK_ON_FAULT(fault=fault.sentence)
        if self.rule.update == SYNCHRONOUS:
            return ALL_AT_ONCE(flips=state.machine.progress["flips"], fault=fault.what)
        return ONE_AT_A_TIME(fault=fault.what)

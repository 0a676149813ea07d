"""Hopfield and Tank's network: descend once, and stay in the first valley."""

from dataclasses import replace

import numpy as np

from solvers.arrays import Ints
from solvers.clock import FINISHED, RUNNING, Clock, finish, running
from solvers.hopfield.display.faults import first_fault
from solvers.hopfield.plain import continuous
from solvers.hopfield.plain.continuous import ContinuousNetwork, NetworkParameters, NetworkState
from solvers.hopfield.plain.dynamics import (
    FREE_ENERGY,
    VALID,
    Descent,
    Setup,
    descend,
    note_minimum,
    record_levels,
)
from solvers.kernel import kernel
from solvers.parameters import parameter
from solvers.roles import Role
from solvers.solver import Chart, Series
from solvers.text import Text
from solvers.trace import Trace, just_sampled
from solvers.view import Focus, View

DESCEND, STUCK = range(2)
STUCK_ON_TOUR = Text(
    "Stuck on a [valid|valid tour] of length {length}. No neuron can lower the [state|energy], "
    "even if a shorter tour exists. Try another seed.",
    "卡在长度为 {length} 的[valid|有效回路]上。即使有更短的回路，也没有神经元能再降低[state|能量]。"
    "可以换个种子再试。",
)


class PlainParameters(NetworkParameters):
    time_step: float = parameter(0.5, replace(continuous.TIME_STEP, main=True), (0.01, 1))


@kernel
def settle(descent: Descent, setup: Setup, best: Ints, clock: Clock, trace: Trace) -> None:
    while running(clock):
        if descend(descent, setup, clock, trace):
            note_minimum(descent, setup, best, clock, trace)
            finish(clock, FINISHED)
            if not just_sampled(trace, clock, FREE_ENERGY):
                record_levels(descent, setup, clock, trace, Role.STATE.value)


class Hopfield(ContinuousNetwork[PlainParameters, NetworkState]):
    title = Text("Hopfield network", "Hopfield 网络")
    parameters_model = PlainParameters
    phases = (continuous.DESCEND_PHASE, continuous.STUCK_PHASE)
    series = (Series(continuous.FREE_ENERGY_LABEL), *continuous.LATER_SERIES)
    charts = (
        Chart(
            continuous.ENERGY,
            Text("Is the energy falling?", "能量在下降吗？"),
            (FREE_ENERGY, VALID),
            {Role.STATE: continuous.DESCENT},
        ),
        continuous.TERMS_CHART,
    )

    def start(self, rng: np.random.Generator, trace: Trace) -> NetworkState:
        state = NetworkState(rng=rng, best=np.arange(len(self.problem)), descent=self.random_descent(rng))
        record_levels(state.descent, self.setup, state.clock, trace, Role.STATE.value)
        return state

    def advance(self, state: NetworkState, trace: Trace) -> None:
        settle(state.descent, self.setup, state.best, state.clock, trace)

    def observe(self, state: NetworkState, focus: Focus | None) -> View:
        if state.clock["status"] == RUNNING:
            return self.view(state, focus, self.descending(state), DESCEND)
        if fault := first_fault(state.descent.network.y, self.problem.labels):
            return self.view(state, focus, continuous.STUCK_ON_FAULT(fault=fault.sentence), STUCK)
        return self.view(state, focus, STUCK_ON_TOUR(length=self.length_now(state)), STUCK)

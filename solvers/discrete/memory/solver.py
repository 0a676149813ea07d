"""The associative memory as a solver."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from solvers.clock import ROUND, STEP
from solvers.discrete.memory import narration, sampling
from solvers.discrete.memory.dynamics import MemorySetup, as_spins, nearest, storing
from solvers.discrete.memory.parameters import MemoryParameters
from solvers.hopfield.binary import narration as binary
from solvers.hopfield.display import labels
from solvers.hopfield.display.picture import SET_NEURON, neuron_setting, within
from solvers.hopfield.engines.binary import update
from solvers.hopfield.engines.binary.update import BinaryNetwork
from solvers.hopfield.engines.binary.wiring import energy, new_neurons
from solvers.problems.networks import Patterns
from solvers.roles import Role
from solvers.solver import Action, Solver, State, Unit
from solvers.text import Text
from solvers.trace import Trace
from solvers.view import Focus, Matrix, View


@dataclass(kw_only=True)
class MemoryState(State):
    network: BinaryNetwork  # its neurons are `best`


class Memory(Solver[Patterns, MemoryParameters, MemoryState]):
    title = Text("Associative memory", "联想记忆")
    question = Text("What does it remember?", "它想起了什么？")
    parameters_model = MemoryParameters
    problem_kinds = ("patterns",)
    units = (Unit(STEP, labels.UPDATE, pace=60), Unit(ROUND, labels.SWEEP, pace=1))
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS

    def __init__(self, problem: Patterns, parameters: MemoryParameters) -> None:
        super().__init__(problem, parameters)
        spins = as_spins(problem.stored, len(problem))
        cue = (as_spins((problem.cue,), len(problem))[0] > 0).astype(np.int64)
        rule = update.named_rule(parameters.update, parameters.ties)
        noisy, wiring = round(parameters.noise * len(cue)), storing(spins, parameters.storage)
        self.setup = MemorySetup(spins, cue, noisy, wiring, rule, parameters.storage)

    def start(self, rng: np.random.Generator, trace: Trace) -> MemoryState:
        neurons = new_neurons(self.setup.cue)
        neurons.y[rng.permutation(len(neurons.y))[: self.setup.noisy_pixels]] ^= 1
        state = MemoryState(rng=rng, best=neurons.y, network=update.new_network(neurons))
        self._record(state, trace, Role.STATE)
        return state

    def advance(self, state: MemoryState, trace: Trace) -> None:
        setup = self.setup
        sampling.recall(state.network, setup.wiring, setup.spins, setup.rule, state.rng, state.clock, trace)

    def adapt(self, state: MemoryState, previous: Self, trace: Trace) -> None:
        update.forget(state.network)

    def act(self, state: MemoryState, action: Action, trace: Trace) -> None:
        row, column, value = neuron_setting(action, self.problem.side)
        state.best[row * self.problem.side + column] = value >= 0.5
        update.forget(state.network, by_hand=True)
        self._record(state, trace, Role.FOCUS)

    def _record(self, state: MemoryState, trace: Trace, role: Role) -> None:
        setup = self.setup
        sampling.record_levels(
            state.network.neurons, setup.wiring, setup.spins, state.clock, trace, role.value
        )

    def observe(self, state: MemoryState, focus: Focus | None) -> View:
        setup, neurons = self.setup, state.network.neurons
        side, last = self.problem.side, int(state.network.progress.neuron)
        pixels = neurons.y.reshape(side, side).astype(float)
        active = divmod(last, side) if last >= 0 else None
        pixel, overlap = within(pixels, focus) or active, nearest(setup.spins, neurons.y)[1]
        return View(
            [Matrix(pixels, active, SET_NEURON, rows_are_cities=False)],
            narration.sentence(setup, state.network, state.clock),
            binary.phase_of(state.clock.status),
            narration.detail(setup, neurons, pixel, side, self.parameters.ties) if pixel else (),
            facts=((narration.OVERLAP, overlap), (narration.STABLE, f"{setup.stable} / {len(setup.spins)}")),
            levels={sampling.ENERGY: energy(setup.wiring, neurons), sampling.OVERLAP: overlap},
        )

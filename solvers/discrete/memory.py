"""Associative memory: Hebb's rule digs a valley under each stored pattern, and a noisy cue rolls into one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.clock import CYCLING, FINISHED, ROUND, RUNNING, STEP, Clock, running
from solvers.discrete import memory_words as words
from solvers.hopfield.binary import narration
from solvers.hopfield.binary.parameters import TIES, UPDATE, Ties, Update
from solvers.hopfield.display import labels
from solvers.hopfield.display.picture import SET_NEURON, neuron_setting, within
from solvers.hopfield.engines.binary import update
from solvers.hopfield.engines.binary.update import BinaryNetwork, UpdateRule, relax, would_flip
from solvers.hopfield.engines.binary.wiring import (
    BinaryNeurons,
    Wiring,
    energy,
    field,
    new_neurons,
    written_out,
)
from solvers.kernel import kernel
from solvers.parameters import Parameters, parameter
from solvers.problems.networks import Patterns
from solvers.roles import Role
from solvers.solver import Action, Chart, Series, Solver, State, Unit
from solvers.text import Message, Text
from solvers.trace import Trace, record, recording
from solvers.view import Focus, Matrix, View

ENERGY, OVERLAP = range(2)
CAPACITY = 0.14  # random patterns a neuron, beyond which recall breaks down


class MemoryParameters(Parameters):
    noise: float = parameter(0.2, words.NOISE, (0, 1))
    update: Update = parameter("random", UPDATE)
    ties: Ties = parameter("keep", TIES)


@dataclass(kw_only=True)
class MemoryState(State):
    network: BinaryNetwork  # its neurons are `best`


def as_spins(patterns: tuple[str, ...], pixels: int) -> Floats:
    """One row of ±1 a pattern."""
    digits = np.frombuffer("".join(patterns).encode(), np.uint8).reshape(len(patterns), pixels)
    return np.where(digits == ord("1"), 1.0, -1.0)


def hebbian(spins: Floats) -> Wiring:
    """w = Σ ξᵢ·ξⱼ. With θ = ½·Σ w, a 0/1 neuron feels half of what a ±1 neuron would."""
    weights = spins.T @ spins
    np.fill_diagonal(weights, 0)
    return written_out(weights, weights.sum(axis=1) / 2)


@kernel
def nearest(spins: Floats, y: Ints) -> tuple[int, float]:
    """The pattern most like the state or its inverse, and their overlap: 1 if equal, −1 if inverted."""
    closest, most = 0, 0.0
    for pattern in range(len(spins)):
        agreement = 0.0
        for pixel in range(len(y)):
            agreement += spins[pattern, pixel] * (2 * y[pixel] - 1)
        if abs(agreement) > abs(most) or agreement == -most > 0:
            closest, most = pattern, agreement
    return closest, most / len(y)


@kernel
def _record(
    neurons: BinaryNeurons, wiring: Wiring, spins: Floats, clock: Clock, trace: Trace, role: int
) -> None:
    if recording(trace):
        record(trace, clock, ENERGY, energy(wiring, neurons), role)
        record(trace, clock, OVERLAP, nearest(spins, neurons.y)[1], role)


@kernel
def _recall(
    network: BinaryNetwork,
    wiring: Wiring,
    spins: Floats,
    rule: UpdateRule,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    while running(clock):
        relax(network, wiring, rule, rng, clock)
        if network.progress.flips or network.progress.position == 0 or clock.status != RUNNING:
            _record(network.neurons, wiring, spins, clock, trace, Role.STATE.value)


@kernel
def _unstable_count(wiring: Wiring, neurons: BinaryNeurons, ties: int) -> int:
    count = 0
    for neuron in range(len(neurons.y)):
        count += would_flip(wiring, neurons, neuron, ties)
    return count


class Memory(Solver[Patterns, MemoryParameters, MemoryState]):
    title = Text("Associative memory", "联想记忆")
    question = Text("What does it remember?", "它想起了什么？")
    parameters_model = MemoryParameters
    problem_kinds = ("patterns",)
    units = (Unit(STEP, labels.UPDATE, pace=60), Unit(ROUND, labels.SWEEP, pace=1))
    phases = ((Text("Recall", "回忆"), Role.STATE), *narration.PHASES[1:])
    series = (labels.BINARY_ENERGY, Series(words.OVERLAP_LABEL, Role.VALID))
    charts = (
        narration.energy_chart(ENERGY),
        Chart(words.OVERLAP, words.HOW_CLOSE, (OVERLAP,)),
    )

    def __init__(self, problem: Patterns, parameters: MemoryParameters) -> None:
        super().__init__(problem, parameters)
        self.spins = as_spins(problem.stored, len(problem))
        self.cue = (as_spins((problem.cue,), len(problem))[0] > 0).astype(np.int64)
        self.wiring = hebbian(self.spins)
        self.rule = update.named_rule(parameters.update, parameters.ties)

    @cached_property
    def stable(self) -> int:
        """How many stored patterns are equilibria."""
        return sum(
            not _unstable_count(self.wiring, new_neurons(each > 0), self.rule.ties) for each in self.spins
        )

    def start(self, rng: np.random.Generator, trace: Trace) -> MemoryState:
        neurons = new_neurons(self.cue)
        neurons.y[rng.permutation(len(self.cue))[: self._noisy_pixels]] ^= 1
        state = MemoryState(rng=rng, best=neurons.y, network=update.new_network(neurons))
        _record(state.network.neurons, self.wiring, self.spins, state.clock, trace, Role.STATE.value)
        return state

    @property
    def _noisy_pixels(self) -> int:
        return round(self.parameters.noise * len(self.cue))

    def advance(self, state: MemoryState, trace: Trace) -> None:
        _recall(state.network, self.wiring, self.spins, self.rule, state.rng, state.clock, trace)

    def adapt(self, state: MemoryState, previous: Self, trace: Trace) -> None:
        update.forget(state.network)

    def act(self, state: MemoryState, action: Action, trace: Trace) -> None:
        row, column, value = neuron_setting(action, self.problem.side)
        state.best[row * self.problem.side + column] = value >= 0.5
        update.forget(state.network, by_hand=True)
        _record(state.network.neurons, self.wiring, self.spins, state.clock, trace, Role.FOCUS.value)

    def observe(self, state: MemoryState, focus: Focus | None) -> View:
        side, last = self.problem.side, int(state.network.progress.neuron)
        pixels = state.best.reshape(side, side).astype(float)
        active = divmod(last, side) if last >= 0 else None
        pixel, overlap = within(pixels, focus) or active, nearest(self.spins, state.best)[1]
        stable = words.SOME_OF(some=self.stable, all=len(self.spins))
        return View(
            [Matrix(pixels, active, SET_NEURON, rows_are_cities=False)],
            self._sentence(state),
            narration.phase_of(state.clock.status),
            self._detail(state, pixel) if pixel else (),
            facts=((words.OVERLAP, overlap), (words.STABLE, stable)),
            levels={ENERGY: energy(self.wiring, state.network.neurons), OVERLAP: overlap},
        )

    def _detail(self, state: MemoryState, pixel: Focus) -> list[Message]:
        neuron = pixel[0] * self.problem.side + pixel[1]
        z, threshold = field(self.wiring, state.network.neurons, neuron), self.wiring.thresholds[neuron]
        return [
            words.PIXEL(row=pixel[0] + 1, column=pixel[1] + 1, y=state.best[neuron]),
            words.FIELD(total=z + threshold, threshold=threshold, z=z),
            narration.decision(z, self.parameters.ties)(),
        ]

    def _sentence(self, state: MemoryState) -> Message:
        if not len(self.spins):
            return words.NOTHING_STORED()
        if state.clock.status == CYCLING:
            return narration.TWO_STATE_CYCLE()
        pattern, overlap = nearest(self.spins, state.best)
        differing = round((1 - abs(overlap)) * len(self.cue) / 2)
        if state.clock.status == FINISHED:
            return self._with_load(self._outcome(pattern, overlap, differing))
        if not state.clock.counts[STEP] and not state.network.progress.by_hand:
            return self._with_load(words.CUE(flipped=self._noisy_pixels, pixels=len(self.cue)))
        unstable = _unstable_count(self.wiring, state.network.neurons, self.rule.ties)
        return words.RECALLING(nearest=words.named(pattern, overlap), differing=differing, unstable=unstable)

    def _outcome(self, pattern: int, overlap: float, differing: int) -> Message:
        if differing:
            return words.SPURIOUS(nearest=words.named(pattern, overlap), differing=differing)
        if overlap < 0:
            return words.INVERTED(pattern=pattern + 1)
        likeness = self.spins @ (2 * self.cue - 1)
        if likeness[pattern] == likeness.max():
            return words.RECALLED(pattern=pattern + 1)
        return words.WRONG_PATTERN(pattern=pattern + 1, meant=likeness.argmax() + 1)

    def _with_load(self, event: Message) -> Message:
        stored, capacity = len(self.spins), max(1, round(CAPACITY * len(self.cue)))
        if stored > capacity:
            return words.OVERLOADED(event=event, stored=stored, capacity=capacity, stable=self.stable)
        if self.stable < stored:
            return words.TOO_ALIKE(event=event, stored=stored, stable=self.stable)
        return event

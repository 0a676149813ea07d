"""Updating a small network, and telling when it will never settle."""

from dataclasses import dataclass

from solvers.arrays import Ints
from solvers.discrete.network.state_space import StateSpace, state_number
from solvers.hopfield.engines.binary import update
from solvers.hopfield.engines.binary.update import BinaryNetwork, UpdateRule
from solvers.hopfield.engines.binary.wiring import Wiring
from solvers.solver import State

PATIENCE = 20_000  # random updates: an equilibrium may be within reach and yet too unlikely to wait for


@dataclass(kw_only=True)
class DiscreteState(State):
    network: BinaryNetwork  # its neurons are `best`
    before: Ints  # the neurons before the last update
    updates: int = 0  # since the start or the last edit


def step(state: DiscreteState, wiring: Wiring, rule: UpdateRule) -> None:
    state.before[:] = state.best
    update.relax(state.network, wiring, rule, state.rng, state.clock)
    state.updates += 1


def update_by_hand(state: DiscreteState, wiring: Wiring, rule: UpdateRule, neuron: int) -> None:
    state.before[:] = state.best
    update.update_neuron(state.network, wiring, neuron, rule.ties, 0.0, 0.0)
    forget(state)
    state.network.progress.neuron = neuron


def forget(state: DiscreteState) -> None:
    """After an edit, the updates so far prove nothing."""
    update.forget(state.network)
    state.updates = 0


def never_settles(state: DiscreteState, space: StateSpace) -> bool:
    """In a random order a repeat proves nothing alone. It ends the run where no way leads out."""
    if space.can_settle[state_number(state.best)]:
        return state.updates >= PATIENCE
    return bool(state.network.progress.flips) and update.met_before(state.network)

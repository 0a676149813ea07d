"""Every state of a small network at once. State s has neuron i on if bit i of s is set."""

from functools import cached_property

import numpy as np

from solvers.arrays import Bools, Floats, Ints
from solvers.hopfield.engines.binary.update import IN_TURN, RANDOM, SYNCHRONOUS, UpdateRule, would_flip
from solvers.hopfield.engines.binary.wiring import ROUNDING, BinaryNeurons, Wiring, energy, new_neurons
from solvers.kernel import kernel
from solvers.view import States


def state_number(y: Ints) -> int:
    return int(y @ (1 << np.arange(len(y))))


@kernel
def _tabulate(wiring: Wiring, ties: int, neurons: BinaryNeurons, energies: Floats, unstable: Ints) -> None:
    for state in range(len(energies)):
        for neuron in range(len(neurons.y)):
            neurons.y[neuron] = (state >> neuron) & 1
        energies[state] = energy(wiring, neurons)
        for neuron in range(len(neurons.y)):
            unstable[state] |= int(would_flip(wiring, neurons, neuron, ties)) << neuron


class StateSpace:
    def __init__(self, wiring: Wiring, rule: UpdateRule) -> None:
        count = len(wiring.thresholds)
        self.update, self.bits, self.states = rule.update, 1 << np.arange(count), np.arange(2**count)
        self.energies = np.zeros(2**count)
        self.unstable = np.zeros(2**count, np.int64)  # the neurons that would change, as bits
        _tabulate(wiring, rule.ties, new_neurons(np.zeros(count)), self.energies, self.unstable)
        self.equilibria: Bools = self.unstable == 0
        self.updated = self.states[:, None] ^ (self.unstable[:, None] & self.bits)  # [state, neuron]
        rounding = ROUNDING * (np.abs(wiring.weights).sum() + np.abs(wiring.thresholds).sum())
        lowest_neighbour = self.energies[self.states[:, None] ^ self.bits].min(axis=1)
        self.minima: Bools = self.energies <= lowest_neighbour + rounding

    @cached_property
    def can_settle(self) -> Bools:
        """The states from which some order of single updates reaches an equilibrium."""
        known = self.equilibria
        while ((grown := known | known[self.updated].any(axis=1)) != known).any():
            known = grown
        return known

    @cached_property
    def transitions(self) -> Ints:
        targets = (self.states ^ self.unstable)[:, None] if self.update == SYNCHRONOUS else self.updated
        origins, ways = np.nonzero(targets != self.states[:, None])
        return np.column_stack([origins, targets[origins, ways]])

    @cached_property
    def cyclic(self) -> Ints:
        """The states that the network can leave and come back to."""
        if self.update == RANDOM:
            reaches = np.zeros((len(self.states),) * 2, np.bool_)
            reaches[*self.transitions.T] = True
            for _ in self.bits:  # each pass doubles the longest path followed
                reaches |= reaches @ reaches
            return np.flatnonzero(reaches.diagonal())
        passed = self._round(self.states)
        far_ahead = passed[-1]
        for _ in self.bits:  # after as many rounds as there are states, only cycles are left
            far_ahead = far_ahead[far_ahead]
        return np.unique(self._round(far_ahead[~self.equilibria[far_ahead]]))

    def _round(self, states: Ints) -> list[Ints]:
        """Where each step of one sweep in a fixed order takes these states."""
        if self.update != IN_TURN:
            return [states ^ self.unstable[states]]
        passed = [states]
        for neuron in range(len(self.bits)):
            passed.append(self.updated[passed[-1], neuron])
        return passed[1:]

    def layer(self, y: Ints) -> States:
        equilibria, minima = np.flatnonzero(self.equilibria), np.flatnonzero(self.minima)
        return States(self.energies, self.transitions, equilibria, minima, self.cyclic, state_number(y))

"""The one update of every binary network, and how it notices an equilibrium or a cycle."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Bools, Record
from solvers.clock import CYCLING, FINISHED, MINIMUM, ROUND, Clock, finish, tally, tick
from solvers.hopfield.engines.binary.wiring import BinaryNeurons, Wiring, field, field_work, flip
from solvers.hopfield.engines.sigmoid.neurons import sigmoid
from solvers.kernel import inline_kernel, kernel

UPDATES = ("synchronous", "random", "in-turn")
SYNCHRONOUS, RANDOM, IN_TURN = range(3)
TIE_RULES = ("off", "on", "keep")
OFF, ON, KEEP = range(3)


class UpdateProgress(Record):
    position: int  # updates made in this sweep
    neuron: int  # the one updated last, or −1
    field: float  # that it felt
    flips: int  # in the last step
    by_hand: int  # whether that step was the user's
    unstable: int  # a neuron that would change, or −1 if none is known
    remembered: int  # states written to `history`
    period: int  # entries of `history` since this state was last met, or 0


class UpdateRule(NamedTuple):
    update: int
    ties: int
    temperature: float = 0.0  # above 0, a neuron fires by chance


class BinaryNetwork(NamedTuple):
    neurons: BinaryNeurons
    flipping: Bools  # the neurons that the last synchronous step changed
    history: NDArray[np.int8]  # a ring of the latest states
    progress: UpdateProgress


def named_rule(update: str, ties: str) -> UpdateRule:
    return UpdateRule(UPDATES.index(update), TIE_RULES.index(ties))


def new_network(neurons: BinaryNeurons, longest_cycle: int = 2) -> BinaryNetwork:
    """With symmetric weights and a zero diagonal, no cycle is longer than 2."""
    count = len(neurons.y)
    history = np.zeros((longest_cycle, count), np.int8)
    network = BinaryNetwork(neurons, np.zeros(count, np.bool_), history, UpdateProgress())
    forget(network)
    return network


def forget(network: BinaryNetwork, by_hand: bool = False) -> None:
    """After an edit, what came before proves neither a cycle nor that some neuron is unstable."""
    progress = network.progress
    progress.neuron = progress.unstable = -1
    progress.flips, progress.period, progress.by_hand = 0, 0, by_hand
    network.history[0] = network.neurons.y
    progress.remembered = progress.position == 0  # in turn, only states between sweeps compare


@inline_kernel
def decide(z: float, present: int, ties: int) -> int:
    if z == 0:
        return present if ties == KEEP else int(ties == ON)
    return int(z > 0)


@kernel
def would_flip(wiring: Wiring, neurons: BinaryNeurons, neuron: int, ties: int) -> bool:
    return bool(decide(field(wiring, neurons, neuron), neurons.y[neuron], ties) != neurons.y[neuron])


@inline_kernel
def update_neuron(
    network: BinaryNetwork, wiring: Wiring, neuron: int, ties: int, temperature: float, draw: float
) -> None:
    """Above temperature 0 the neuron fires by chance, and `draw` is a uniform random number."""
    neurons, progress = network.neurons, network.progress
    z, old = field(wiring, neurons, neuron), neurons.y[neuron]
    new = int(draw < sigmoid(z / temperature)) if temperature > 0 else decide(z, old, ties)
    progress.neuron, progress.field, progress.flips, progress.by_hand = neuron, z, new != old, False
    if new != old:
        flip(neurons, neuron)
        progress.unstable = -1


@kernel
def _update_all(network: BinaryNetwork, wiring: Wiring, ties: int) -> None:
    """Every neuron decides from the same old state, and only then do they change."""
    neurons, progress = network.neurons, network.progress
    for neuron in range(len(neurons.y)):
        network.flipping[neuron] = would_flip(wiring, neurons, neuron, ties)
    progress.neuron, progress.unstable, progress.flips, progress.by_hand = -1, -1, 0, False
    for neuron in range(len(neurons.y)):
        if network.flipping[neuron]:
            flip(neurons, neuron)
            progress.flips += 1


@inline_kernel
def step(
    network: BinaryNetwork, wiring: Wiring, rule: UpdateRule, rng: np.random.Generator, clock: Clock
) -> bool:
    """Update one neuron, or all at once (never by chance). Return whether that ended a sweep."""
    count, progress = len(network.flipping), network.progress
    if rule.update == SYNCHRONOUS:
        _update_all(network, wiring, rule.ties)
        progress.position = 0
        tick(clock, count * field_work(wiring))
    else:
        neuron = int(rng.random() * count) if rule.update == RANDOM else progress.position
        draw = rng.random() if rule.temperature > 0 else 0.0
        update_neuron(network, wiring, neuron, rule.ties, rule.temperature, draw)
        progress.position = progress.position + 1 if progress.position + 1 < count else 0
        tick(clock, field_work(wiring))
    if progress.position == 0:
        tally(clock, ROUND)
    return bool(progress.position == 0)


@kernel
def at_equilibrium(network: BinaryNetwork, wiring: Wiring, ties: int) -> bool:
    """Whether no neuron would change. One that would is kept as proof until the state changes."""
    if network.progress.unstable >= 0:
        return False
    for neuron in range(len(network.flipping)):
        if would_flip(wiring, network.neurons, neuron, ties):
            network.progress.unstable = neuron
            return False
    return True


@kernel
def met_before(network: BinaryNetwork) -> bool:
    """Look for the state in the history, noting how far back it lies, and then add it."""
    y, history, progress = network.neurons.y, network.history, network.progress
    progress.period = 0
    for age in range(1, min(progress.remembered, len(history)) + 1):
        row, same = (progress.remembered - age) % len(history), 0
        while same < len(y) and history[row, same] == y[same]:
            same += 1
        if same == len(y):
            progress.period = age
            break
    for neuron in range(len(y)):
        history[progress.remembered % len(history), neuron] = y[neuron]
    progress.remembered += 1
    return bool(progress.period > 0)


@kernel
def relax(
    network: BinaryNetwork, wiring: Wiring, rule: UpdateRule, rng: np.random.Generator, clock: Clock
) -> None:
    """One step without temperature. The run ends at an equilibrium, or where a fixed order repeats itself."""
    swept = step(network, wiring, rule, rng, clock)
    if at_equilibrium(network, wiring, rule.ties):
        tally(clock, MINIMUM)
        finish(clock, FINISHED)
    elif swept and rule.update != RANDOM and met_before(network):
        finish(clock, CYCLING)

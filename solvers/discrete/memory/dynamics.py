"""Two rules that store patterns ξ of N pixels that are ±1, and how near a state is to one of them.

Hebb:        w[i,j] = Σ ξ[i]·ξ[j]
projection:  W = N·X⁺X, where X has a pattern in each row and X⁺ is its pseudo-inverse
w[i,i] = 0        θ[i] = ½·Σ_j w[i,j]        overlap = Σ_i ξ[i]·(2y[i] − 1) / N
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.discrete.memory.parameters import Storage
from solvers.hopfield.engines.binary.update import UpdateRule, would_flip
from solvers.hopfield.engines.binary.wiring import BinaryNeurons, Wiring, new_neurons, written_out
from solvers.kernel import kernel

HEBB_CAPACITY = 0.14  # random patterns a neuron, beyond which recall breaks down
_ROUNDING = 1e-10  # what the pseudo-inverse leaves of a zero is smaller


@dataclass(frozen=True)
class MemorySetup:
    """What a run does not change."""

    spins: Floats  # ξ
    cue: Ints
    noisy_pixels: int  # how many of the cue's are flipped at the start
    wiring: Wiring
    rule: UpdateRule
    storage: Storage

    @property
    def capacity(self) -> int:
        """N independent patterns span every state, and the projection rule's weights are then all 0."""
        pixels = len(self.cue)
        return max(1, round(HEBB_CAPACITY * pixels)) if self.storage == "hebb" else pixels - 1

    @property
    def shared_pixels(self) -> float:
        """The share of pixels on which two patterns agree, for the pair that interferes most."""
        overlaps = (self.spins @ self.spins.T)[np.triu_indices(len(self.spins), 1)] / len(self.cue)
        return float(1 + overlaps[np.abs(overlaps).argmax()]) / 2

    @cached_property
    def stable(self) -> int:
        """How many stored patterns are equilibria."""
        return sum(
            not unstable_count(self.wiring, new_neurons(each > 0), self.rule.ties) for each in self.spins
        )


def as_spins(patterns: tuple[str, ...], pixels: int) -> Floats:
    """One row of ±1 a pattern."""
    digits = np.frombuffer("".join(patterns).encode(), np.uint8).reshape(len(patterns), pixels)
    return np.where(digits == ord("1"), 1.0, -1.0)


def hebb(spins: Floats) -> Floats:
    return spins.T @ spins


def projection(spins: Floats) -> Floats:
    """W·ξ = N·ξ for every pattern, however alike they are. For orthogonal ones it is Hebb's W."""
    projector = np.linalg.pinv(spins, _ROUNDING) @ spins
    projector[np.abs(projector) < _ROUNDING] = 0
    weights: Floats = spins.shape[1] * (projector + projector.T) / 2
    return weights


def storing(spins: Floats, storage: Storage) -> Wiring:
    """With θ = ½·Σ w, a 0/1 neuron feels half of what a ±1 neuron would."""
    weights = hebb(spins) if storage == "hebb" else projection(spins)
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
def unstable_count(wiring: Wiring, neurons: BinaryNeurons, ties: int) -> int:
    count = 0
    for neuron in range(len(neurons.y)):
        count += would_flip(wiring, neurons, neuron, ties)
    return count

"""A sparse network's energy between the corners of its state space, for drawing its valleys."""

from solvers.arrays import Floats
from solvers.hopfield.engines.binary.sparse import SparseNetwork, SparseWiring
from solvers.kernel import kernel


@kernel
def mean_energy(net: SparseNetwork, wiring: SparseWiring, chances: Floats, below: Floats) -> float:
    """The mean of E if each free neuron is on with its own chance. `below` is room for the largest k."""
    energy = 0.0
    for neuron in range(len(chances)):
        pairs = 0.0
        for place in range(wiring.neighbours.firsts[neuron], wiring.neighbours.firsts[neuron + 1]):
            pairs += wiring.weights[place] * chances[wiring.neighbours.items[place]]
        energy += chances[neuron] * (wiring.linear[neuron] + pairs / 2)
        energy += net.thresholds[neuron] * (chances[neuron] - 0.5)
    for rule in range(len(wiring.targets)):
        target, excess, variance = wiring.targets[rule], -float(wiring.targets[rule]), 0.0
        # e·(e + 1)/2 is 0 at k and at k − 1. Further below it is not f, so those sums' chances are kept.
        low = max(target - 1, 0) if wiring.at_most[rule] else 0
        for total in range(low):
            below[total] = total == 0
        for place in range(wiring.members.firsts[rule], wiring.members.firsts[rule + 1]):
            chance = chances[wiring.members.items[place]]
            excess, variance = excess + chance, variance + chance * (1 - chance)
            for total in range(low - 1, -1, -1):
                below[total] = (1 - chance) * below[total] + (chance * below[total - 1] if total else 0.0)
        fault = (excess**2 + variance + wiring.at_most[rule] * excess) / 2
        for total in range(low):
            fault -= below[total] * (total - target) * (total - target + 1) / 2
        energy += net.penalties[rule] * fault + net.multipliers[rule] * excess
    return energy

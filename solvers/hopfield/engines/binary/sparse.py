"""Binary neurons with few connections each, and rules. Every field is kept, so a flip costs its connections.

    E = cost + Σ A·f(S − k) + Σ λ·(S − k) + Σ θ·(y − ½)

The first two sums are over rules, with S for the sum of a rule's neurons. f(e) is e²/2 where S must equal k.
Where it may be less, f(e) is e·(e + 1)/2 above k and otherwise 0, and there is no λ.
A neuron's field z is how much lower E is with it on than off.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Bools, Floats, Indices, Ints, Record
from solvers.hopfield.engines.subset import Subset, include, subset_where, take
from solvers.kernel import inline_kernel, inner_kernel, kernel
from solvers.problems.binary.formulation import Formulation

NO_NEURON = -1
_ROUNDING = 1e-12  # of the largest field: a smaller one is a tie


class Lists(NamedTuple):
    """List i is at the places firsts[i] … firsts[i+1]−1."""

    firsts: Indices
    items: Indices


class SparseWiring(NamedTuple):
    """Of the free neurons alone."""

    places: Ints  # of each, among all the problem's neurons
    linear: Floats
    neighbours: Lists
    weights: Floats  # the cost of being on together with each neighbour
    rules: Lists  # of each neuron
    members: Lists  # of each rule
    targets: Ints
    at_most: Bools
    scales: Floats  # how large each neuron's field from the cost usually is
    unit: float  # the usual scale, or 1 without a cost
    largest: float  # scale
    tie: float


class Totals(Record):
    energy: float
    cost: float
    broken: int
    neuron: int = NO_NEURON  # that flipped last
    change: float  # of the energy, in the latest step
    best_broken: int = 2**62
    best_cost: float
    bests: int  # how often the best state has changed


class SparseNetwork(NamedTuple):
    spins: NDArray[np.int8]  # 2·y − 1
    fields: Floats
    excesses: Ints  # S − k
    penalties: Floats  # A
    multipliers: Floats  # λ
    thresholds: Floats  # θ
    unstable: Subset  # holds every neuron that would flip
    broken: Subset  # holds every broken rule
    totals: Totals


def sparse_wiring(problem: Formulation) -> SparseWiring:
    places, rules, cost = np.flatnonzero(problem.free), problem.rules, problem.cost
    numbers, count = np.cumsum(problem.free) - 1, len(places)
    a, b = numbers[cost.firsts], numbers[cost.seconds]
    linear = np.bincount(a[a == b], cost.weights[a == b], count).astype(np.float64)
    keys, same = np.unique(
        np.concatenate([a * count + b, b * count + a])[np.tile(a != b, 2)], return_inverse=True
    )
    weights = np.bincount(same, np.tile(cost.weights[a != b], 2), len(keys)).astype(np.float64)
    sources, others = np.divmod(keys, max(count, 1))
    kept = problem.free[rules.members]
    members, owners = numbers[rules.members[kept]], rules.owners[kept]
    # With the other neurons at random, a field has this mean and this variance.
    mean, variance = (
        linear + np.bincount(sources, weights, count) / 2,
        np.bincount(sources, weights**2, count) / 4,
    )
    scales = np.sqrt(mean**2 + variance)
    return SparseWiring(
        places,
        linear,
        _lists(sources, others, count),
        weights,
        _lists(members, owners, count),
        _lists(owners, members, len(rules)),
        rules.targets - rules.sums(problem.settled),
        rules.at_most,
        scales,
        float(np.median(scales[scales > 0])) if scales.any() else 1.0,
        float(scales.max(initial=0)),
        _ROUNDING * float(scales.max() if scales.any() else 1.0),
    )


def _lists(owners: Ints, items: Ints, count: int) -> Lists:
    firsts = np.concatenate([[0], np.bincount(owners, minlength=count).cumsum()])
    return Lists(firsts.astype(np.uint32), items[np.argsort(owners, kind="stable")].astype(np.uint32))


def random_network(wiring: SparseWiring, penalty: float, rng: np.random.Generator) -> SparseNetwork:
    """Each neuron is on with the chance that fills its tightest rule, and at most a half."""
    count, rules = len(wiring.places), len(wiring.targets)
    sizes, chances = np.bincount(wiring.rules.items, minlength=rules), np.full(count, 0.5)
    asked = np.where(wiring.at_most, 1.0, wiring.targets / sizes.clip(1))
    np.minimum.at(chances, wiring.members.items, asked.repeat(sizes))
    network = SparseNetwork(
        np.where(rng.random(count) < chances, 1, -1).astype(np.int8),
        np.zeros(count),
        np.zeros(rules, np.int64),
        np.full(rules, penalty),
        np.zeros(rules),
        np.zeros(count),
        subset_where(np.full(count, False)),
        subset_where(np.full(rules, False)),
        Totals(),
    )
    refresh(network, wiring)
    return network


@inline_kernel
def fault(excess: int, at_most: bool) -> float:
    """f, which is also ∂E/∂A."""
    return max(excess, 0) * (excess + 1) / 2 if at_most else excess**2 / 2


@inline_kernel
def pressure(net: SparseNetwork, wiring: SparseWiring, rule: int, on: bool) -> float:
    """What a rule takes from the field of a member that is on, or off."""
    excess = net.excesses[rule] - on
    slope = max(excess + 1, 0) if wiring.at_most[rule] else excess + 0.5
    return float(net.penalties[rule] * slope + net.multipliers[rule])


@kernel
def refresh(net: SparseNetwork, wiring: SparseWiring) -> int:
    """Work out the sums, the fields and the totals afresh. Returns the work done."""
    cost = energy = 0.0
    net.totals.broken = 0
    for rule in range(len(net.excesses)):
        excess = -wiring.targets[rule]
        for place in range(wiring.members.firsts[rule], wiring.members.firsts[rule + 1]):
            excess += net.spins[wiring.members.items[place]] > 0
        net.excesses[rule], broken = excess, fault(excess, wiring.at_most[rule])
        energy += net.penalties[rule] * broken + net.multipliers[rule] * excess
        if broken:
            net.totals.broken += 1
            include(net.broken, rule)
    for neuron in range(len(net.spins)):
        on, pairs, pressures = net.spins[neuron] > 0, 0.0, 0.0
        for place in range(wiring.neighbours.firsts[neuron], wiring.neighbours.firsts[neuron + 1]):
            pairs += wiring.weights[place] * (net.spins[wiring.neighbours.items[place]] > 0)
        for place in range(wiring.rules.firsts[neuron], wiring.rules.firsts[neuron + 1]):
            pressures += pressure(net, wiring, wiring.rules.items[place], on)
        net.fields[neuron] = 0.0
        lower_field(net, wiring, neuron, wiring.linear[neuron] + pairs + pressures + net.thresholds[neuron])
        cost += on * (wiring.linear[neuron] + pairs / 2)
        energy += net.thresholds[neuron] * net.spins[neuron] / 2
    net.totals.cost, net.totals.energy = cost, cost + energy
    return len(net.spins) + len(wiring.weights) + 2 * len(wiring.rules.items)


@inner_kernel
def lower_field(net: SparseNetwork, wiring: SparseWiring, neuron: int, by: float) -> None:
    net.fields[neuron] -= by
    if net.fields[neuron] * net.spins[neuron] < -wiring.tie:
        include(net.unstable, neuron)


@inner_kernel
def change_rule(
    net: SparseNetwork, wiring: SparseWiring, rule: int, excess: int, penalty: float, multiplier: float
) -> tuple[float, int]:
    """Add to a rule's sum and coefficients. Returns the change of its terms, and the work."""
    off, on = pressure(net, wiring, rule, False), pressure(net, wiring, rule, True)
    was = fault(net.excesses[rule], wiring.at_most[rule])
    before = net.penalties[rule] * was + net.multipliers[rule] * net.excesses[rule]
    net.excesses[rule] += excess
    net.penalties[rule] += penalty
    net.multipliers[rule] += multiplier
    off, on = pressure(net, wiring, rule, False) - off, pressure(net, wiring, rule, True) - on
    first, end = wiring.members.firsts[rule], wiring.members.firsts[rule + 1]
    for place in range(first, end):
        member = wiring.members.items[place]
        lower_field(net, wiring, member, on if net.spins[member] > 0 else off)
    now = fault(net.excesses[rule], wiring.at_most[rule])
    net.totals.broken += int(now > 0) - int(was > 0)
    if now:
        include(net.broken, rule)
    after = net.penalties[rule] * now + net.multipliers[rule] * net.excesses[rule]
    return after - before, int(end - first)


@inline_kernel
def flip(net: SparseNetwork, wiring: SparseWiring, neuron: int) -> int:
    """Returns the work done."""
    more, field, totals = -net.spins[neuron], net.fields[neuron], net.totals
    net.spins[neuron] = more
    first, end = wiring.neighbours.firsts[neuron], wiring.neighbours.firsts[neuron + 1]
    for place in range(first, end):
        lower_field(net, wiring, wiring.neighbours.items[place], more * wiring.weights[place])
    learned, work = more * net.thresholds[neuron], int(end - first)
    for place in range(wiring.rules.firsts[neuron], wiring.rules.firsts[neuron + 1]):
        change, told = change_rule(net, wiring, wiring.rules.items[place], more, 0.0, 0.0)
        learned, work = learned + change, work + told
    net.fields[neuron] = 0.0  # its own flip does not change its field
    lower_field(net, wiring, neuron, -field)
    totals.neuron, totals.change = neuron, -more * field
    totals.energy += totals.change
    if first < end or wiring.linear[neuron]:
        totals.cost += totals.change - learned
    return work


@inner_kernel
def next_unstable(net: SparseNetwork, wiring: SparseWiring, rng: np.random.Generator) -> int:
    """One at random of the neurons that would flip, which is where updates at random would lead."""
    while net.unstable.size[0]:
        neuron = take(net.unstable, int(rng.random() * net.unstable.size[0]))
        if net.fields[neuron] * net.spins[neuron] < -wiring.tie:
            return int(neuron)
    return NO_NEURON


@inline_kernel
def keep_if_best(net: SparseNetwork, wiring: SparseWiring, best: Ints) -> int:
    """Fewer broken rules come first, and then a lower cost. Returns the work done."""
    totals = net.totals
    cheaper = totals.broken == totals.best_broken and totals.cost < totals.best_cost - 1000 * wiring.tie
    if not (cheaper or totals.broken < totals.best_broken):
        return 0
    for neuron in range(len(net.spins)):
        best[wiring.places[neuron]] = net.spins[neuron] > 0
    totals.best_broken, totals.best_cost, totals.bests = totals.broken, totals.cost, totals.bests + 1
    return 1 + len(net.spins) // 4

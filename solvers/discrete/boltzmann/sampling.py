"""Neurons fire in turn with the chance σ(z / T) while T falls. At 0 they descend, and T rises again."""

import numpy as np

from solvers.arrays import Ints
from solvers.clock import FINISHED, MOMENT, ROUND, Clock, finish, rest, running, tally, tick
from solvers.discrete.descent.sampling import descend
from solvers.discrete.rules import sampling
from solvers.discrete.rules.sampling import FLIPPED, STAYED, STUCK, sample
from solvers.discrete.rules.solver import Progress
from solvers.hopfield.boltzmann.dynamics import Cooling, CoolingSchedule, cool
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary.sparse import SparseNetwork, SparseWiring, flip, keep_if_best
from solvers.hopfield.engines.sigmoid.neurons import sigmoid
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import SeriesList
from solvers.trace import Trace, record, sample_due

SERIES = SeriesList(sampling.SERIES)
TEMPERATURE = SERIES.declare(labels.HEAT)


@kernel
def anneal(
    net: SparseNetwork,
    wiring: SparseWiring,
    has_cost: bool,
    schedule: CoolingSchedule,
    cooling: Cooling,
    progress: Progress,
    best: Ints,
    rng: np.random.Generator,
    clock: Clock,
    trace: Trace,
) -> None:
    totals = net.totals
    while running(clock):
        if progress.event == STUCK:
            cool(cooling, schedule, 0)
            cooling.reheats += 1
        if cooling.temperature == 0 or not len(net.spins) or not (totals.broken or has_cost):
            cooling.temperature, progress.event = 0.0, descend(net, wiring, best, rng, clock)
        else:
            neuron = totals.neuron + 1 if totals.neuron + 1 < len(net.spins) else 0
            on, work = rng.random() < sigmoid(net.fields[neuron] / cooling.temperature), 1
            totals.neuron, totals.change, progress.event = neuron, 0.0, STAYED
            if on != (net.spins[neuron] > 0):
                progress.event, work = FLIPPED, flip(net, wiring, neuron)
            if neuron + 1 == len(net.spins):
                work += keep_if_best(net, wiring, best)
                cool(cooling, schedule, cooling.sweeps + 1)
                tally(clock, ROUND)
            tick(clock, work)
        if progress.event == STUCK:
            tally(clock, ROUND)
            tally(clock, MOMENT)
            if totals.broken or has_cost:
                rest(clock)
            else:
                finish(clock, FINISHED)
        if progress.event == STUCK or sample_due(trace, clock):
            uphill = progress.event == FLIPPED and totals.change > 0
            sample(totals, clock, trace, Role.HEAT.value if uphill else Role.STATE.value)
            record(trace, clock, TEMPERATURE, cooling.temperature, Role.HEAT.value)

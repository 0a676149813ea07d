"""Reading a run's present state: its neurons, their energy, and the tour that it holds."""

import math
from typing import Any, Protocol, runtime_checkable

from solvers.arrays import Floats, Ints
from solvers.hopfield.readout import tour_of
from solvers.problems.cities import Cities
from solvers.registry import solver_class
from solvers.runs.playhead import Playhead
from solvers.solver import Neurons
from solvers.view import Tour


@runtime_checkable
class HasEnergy(Protocol):
    """A network that descends an energy from minimum to minimum. With these two, its valleys are drawn."""

    def neurons(self, state: Any) -> Floats: ...

    def energy_at(self, state: Any, neurons: Floats) -> float:
        """The energy that these neurons, each from 0 to 1, would have under the state's coefficients."""


def present_tour(playhead: Playhead) -> Ints | None:
    """What the state itself spells. A ring spells nothing until it is read, so its best reading stands in."""
    solver: Any = playhead.solver
    if issubclass(type(solver), HasEnergy):  # far quicker than a whole view
        return tour_of(solver.neurons(playhead.state))
    layers = solver.observe(playhead.state, None).layers
    otherwise = playhead.best_tour if solver.holds_ring else None
    return next((layer.order for layer in layers if isinstance(layer, Tour)), otherwise)


def present_neurons(playhead: Playhead) -> "Neurons | list[int] | None":
    """A copy. A network without cities gives the flat list that its result stores."""
    if not isinstance(playhead.run.problem, Cities):
        return [int(neuron) for neuron in playhead.state.best.flat]
    neurons = playhead.solver.read_neurons(playhead.state)
    return None if neurons is None else neurons.copy()


def series_by_key(playhead: Playhead) -> dict[str, int]:
    """Each series' index. "energy" names the one that the solver tries to lower, whatever its own key."""
    solver = solver_class(playhead.run.solver)
    indices = {
        series.key or series.label.en: index for index, series in enumerate(solver.series) if series.label.en
    }
    return indices | ({"energy": indices[solver.energy_key]} if solver.energy_key in indices else {})


def present_levels(playhead: Playhead) -> dict[str, float]:
    """The curves' values at this very step, by key, for those that have one."""
    levels, indices = playhead.solver.observe(playhead.state, None).levels, series_by_key(playhead)
    best = {"best": playhead.state.clock.best_length} if "best" in indices else {}
    known = best | {key: levels[index] for key, index in indices.items() if index in levels}
    return {key: float(value) for key, value in known.items() if math.isfinite(value)}

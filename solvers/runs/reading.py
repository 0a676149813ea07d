"""Reading a run's present state: its neurons, their energy, and the tour that it holds."""

from typing import Any, Protocol, runtime_checkable

from solvers.arrays import Floats, Ints
from solvers.hopfield.readout import tour_of
from solvers.runs.playhead import Playhead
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

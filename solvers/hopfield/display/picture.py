"""What every network for the TSP shows: its neurons y[city, stop], and what they mean on the map."""

import numpy as np

from solvers import vocabulary
from solvers.arrays import Floats
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.hopfield.display import labels
from solvers.hopfield.display.faults import faulty_cities
from solvers.hopfield.display.fuzzy_tour import FAINTEST, fuzzy_tour
from solvers.hopfield.readout import tour_of
from solvers.roles import Role
from solvers.solver import NO_SUCH_ACTION, Action, Unit
from solvers.text import InputError, Text
from solvers.view import Edges, Focus, Layer, Marks, Matrix, Tour

QUESTION = Text("Which city at which stop?", "哪个城市在哪一站？")
UNITS = (
    Unit(ROUND, labels.SWEEP, pace=12),
    Unit(STEP, labels.NEURON, pace=5),
    Unit(MINIMUM, vocabulary.MINIMUM, pace=1),
)

SET_NEURON = "set-neuron"
BAD_NEURON = Text(
    "Setting a neuron needs a row from 0 to {last}, a column from 0 to {last_column}, "
    "and a value from 0 to 1.",
    "设置神经元需要 0 到 {last} 的行号、0 到 {last_column} 的列号，以及 0 到 1 的值。",
)


def neuron_layers(y: Floats, active: Focus | None, focus: Focus | None) -> list[Layer]:
    """The matrix, the fuzzy tour, the tour or the cities that spoil it, and the pointed-at neuron."""
    tour = tour_of(y)
    return [
        Matrix(y.copy(), active, SET_NEURON, (y.sum(axis=1), y.sum(axis=0))),
        fuzzy_tour(y),
        Marks(faulty_cities(y), Role.INVALID) if tour is None else Tour(tour),
        *_focus_layers(y, within(y, focus)),
    ]


def within(y: Floats, focus: Focus | None) -> Focus | None:
    """The pointed-at neuron, if this network has it."""
    return focus if focus is not None and all(0 <= index < len(y) for index in focus) else None


def _focus_layers(y: Floats, focus: Focus | None) -> list[Layer]:
    """The neuron's city, joined to the cities at the stops before and after: the edges that it pays for."""
    if focus is None:
        return []
    city, stop = focus
    nearby = np.minimum(y[:, stop - 1] + y[:, (stop + 1) % len(y)], 1.0)
    nearby[city] = 0.0
    others = np.flatnonzero(nearby > FAINTEST)
    pairs = np.column_stack([np.full_like(others, city), others])
    return [Edges(pairs, Role.FOCUS, nearby[others]), Marks(np.array([city]), Role.FOCUS)]


def neuron_setting(action: Action, rows: int, columns: int | None = None) -> tuple[int, int, float]:
    """The row, the column and the value of a click on the matrix. Any other action is an `InputError`."""
    if action.name != SET_NEURON:
        raise InputError(NO_SUCH_ACTION(name=action.name))
    columns = rows if columns is None else columns
    match action.values:
        case (row, column, value) if _is_index(row, rows) and _is_index(column, columns) and 0 <= value <= 1:
            return int(row), int(column), value
    raise InputError(BAD_NEURON(last=rows - 1, last_column=columns - 1))


def _is_index(value: float, count: int) -> bool:
    return 0 <= value < count and value == int(value)

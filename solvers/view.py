"""What observing a solver gives: typed layers. The page draws layers and knows no solver.

Map positions are in the coordinates of `Cities.layout`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solvers.arrays import Floats, Ints
from solvers.roles import Role
from solvers.text import Message, Text

Focus: TypeAlias = tuple[int, int]  # the row and column that the user points at


@dataclass(frozen=True)
class Tour:
    """The tour that the solver holds. The best tour is drawn without being asked for, boldly at a stop."""

    order: Ints
    role: Role = Role.STATE


@dataclass(frozen=True)
class Edges:
    """Lines between cities: a fuzzy tour, lifted edges, the edges of a move."""

    pairs: Ints  # k × 2
    role: Role = Role.STATE
    strengths: Floats | None = None  # each in 0..1; None draws them all boldly
    bands: bool = False  # wide and pale, under the tour: for weights that stand on the edges
    neurons: bool = False  # each edge is one, so pointing at it makes its two cities the focus


@dataclass(frozen=True)
class Marks:
    """Cities to draw attention to."""

    cities: Ints
    role: Role
    counts: Ints | None = None  # written beside them, with a sign


@dataclass(frozen=True)
class Discs:
    """Shapes under the map, each made of discs round cities and drawn over the one before it."""

    cities: Ints
    radii: Floats
    ends: Ints  # where each shape's discs end
    roles: Ints
    shades: Floats  # each shape's, in 0..1


@dataclass(frozen=True)
class Ring:
    points: Floats
    radius: float  # drawn round each city: how far it reaches for ring points


@dataclass(frozen=True)
class Forces:
    """Arrows on the map, drawn at the length given."""

    origins: Floats
    vectors: Floats
    role: Role


@dataclass(frozen=True)
class Matrix:
    """Neurons in 0..1. A click sends the action `click` with (row, column, 1 if it is off else 0)."""

    values: Floats
    active: Focus | None = None  # the neuron updated last
    click: str = ""
    sums: tuple[Floats, Floats] | None = None  # of rows and of columns, each meant to be `total`
    rows_are_cities: bool = True
    columns_are_cities: bool = False
    total: int = 1


@dataclass(frozen=True)
class Row:
    cells: Sequence[str | Message]
    role: Role | None = None
    values: Sequence[float] | None = None  # what a click sends with the table's action
    example: str = ""  # or the name of the example that a click opens


@dataclass(frozen=True)
class Table:
    columns: Sequence[Text]
    rows: Sequence[Row]
    click: str = ""
    name: Text | None = None  # of its tab


@dataclass(frozen=True)
class Line:
    label: Text
    x: Floats
    y: Floats
    role: Role
    style: Literal["line", "dots", "ball"] = "line"


@dataclass(frozen=True)
class Plot:
    """A small graph in the mechanism panel. Several tables, plots or matrices become tabs there."""

    name: Text
    x_label: Text
    y_label: Text
    lines: Sequence[Line]


@dataclass(frozen=True)
class States:
    """Every state of a small network, by its energy. State s has neuron i on if bit i of s is set."""

    energies: Floats
    transitions: Ints  # k × 2, from and to, without a state's loop to itself
    equilibria: Ints
    minima: Ints
    cyclic: Ints  # the states that lie on a cycle
    present: int


@dataclass(frozen=True)
class Pressures:
    """What a binary problem's own picture needs beside its matrix. Weights are in the cost's usual unit."""

    excesses: NDArray[np.int32]  # by how much each rule's sum is too high or too low; 0 where it is kept
    lifts: NDArray[np.float32]  # what each rule's weight has learned
    thresholds: NDArray[np.float32]  # of each neuron
    best: tuple[Ints, NDArray[np.int32]] | None = (
        None  # its neurons and excesses, once stopped on a worse state
    )


Layer: TypeAlias = Tour | Edges | Marks | Discs | Ring | Forces | Matrix | Table | Plot | States | Pressures


@dataclass(frozen=True)
class View:
    layers: Sequence[Layer]
    sentence: Message  # what is happening now, in at most about 170 characters
    phase: int | None = None  # an index into the solver's `phases`
    detail: Sequence[Message] = ()  # up to four short lines: the formula with the actual numbers
    facts: Sequence[tuple[Text, Message | float | str]] = ()  # up to two, beside the best length
    levels: Mapping[int, float] = field(default_factory=dict)  # each series' value at this very step

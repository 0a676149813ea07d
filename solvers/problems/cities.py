"""Cities with a metric. No n² matrix is built unless a solver asks for it."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_uppercase
from typing import Annotated, Literal

import numpy as np
from pydantic import AfterValidator, Field

from solvers import limits
from solvers.arrays import Floats, Ints
from solvers.problems import city_checks
from solvers.problems.globe import Projection, on_sphere
from solvers.problems.metric import METRICS, Metric, Space, distance_matrix, tour_length, tsplib_radians
from solvers.problems.multidimensional_scaling import scaled_positions
from solvers.validation import NumberTable, TableModel

Name = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]


class Cities(TableModel):
    kind: Literal["cities"] = "cities"
    title: Name = ""
    metric: Metric = "euclidean"
    points: NumberTable | None = None  # (latitude, longitude) on the globe; for display only with a matrix
    matrix: Annotated[NumberTable, AfterValidator(city_checks.without_rounding)] | None = None
    names: Annotated[tuple[Name, ...], Field(max_length=limits.CITIES)] = ()

    def model_post_init(self, context: object) -> None:
        """Not a validator, which would check them again in every run that holds them."""
        city_checks.check(self.metric, self.points, self.matrix, len(self.names))
        super().model_post_init(context)

    def __len__(self) -> int:
        return len(self._table)

    @property
    def _table(self) -> Floats:
        table = self.matrix if self.metric == "matrix" else self.points
        assert table is not None
        return table

    @property
    def geographic(self) -> bool:
        return self.metric in ("great-circle", "GEO")

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The names. Without any, letters while the alphabet lasts, and otherwise numbers."""
        lettered = len(self) <= len(ascii_uppercase)
        return self.names or tuple(
            ascii_uppercase[each] if lettered else str(each + 1) for each in range(len(self))
        )

    @cached_property
    def space(self) -> Space:
        table = self._table.copy()  # to numba a read-only array is another type, with kernels of its own
        if self.geographic:
            table = tsplib_radians(table) if self.metric == "GEO" else np.radians(table)
        return Space(METRICS.index(self.metric), table)

    @cached_property
    def distances(self) -> Floats:
        return distance_matrix(self.space)

    def length(self, tour: Sequence[int] | Ints) -> float:
        return tour_length(self.space, city_checks.checked_tour(tour, len(self)))

    @cached_property
    def positions(self) -> Floats:
        """Points whose straight-line distances resemble the true ones, for solvers that need geometry."""
        if self.geographic:
            return on_sphere(self.space.table)
        return scaled_positions(self.space.table) if self.points is None else self.points.copy()

    @cached_property
    def projection(self) -> Projection:
        return Projection.around(self.positions)

    def on_map(self, positions: Floats) -> Floats:
        """Where points in the space of `positions` are drawn: in two dimensions, or in three."""
        return self.projection.flatten(positions) if self.geographic else positions[:, :3]

    @cached_property
    def layout(self) -> Floats:
        return self.on_map(self.positions)

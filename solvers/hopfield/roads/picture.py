"""The network as the map shows it: roads that fire, a disc round each city, and moats round the walls."""

import numpy as np

from solvers.arrays import Floats, Ints
from solvers.hopfield.display.picture import SET_NEURON
from solvers.hopfield.roads.cycle import FLIPPED, Progress
from solvers.hopfield.roads.dynamics import Network
from solvers.hopfield.roads.network import Roads
from solvers.hopfield.roads.places import Places
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.view import Discs, Edges, Focus, Layer, Marks, Matrix, Tour

MOST_IN_FULL = (
    200  # cities: on a larger map the silent roads are left out, and the map takes the matrix's room
)
MOST_WITH_DISCS = 2500
_MOST_MOAT_DISCS = 2500  # the widest moats are drawn until they have taken so many
_SILENT = 0.14  # the shade of a neuron that is off


class Picture:
    """The network counts places. The page counts cities, so each place is shown by its first city."""

    def __init__(self, cities: Cities, places: Places, roads: Roads) -> None:
        self._places, self._leaders, self._count = places, places.leaders, len(cities)
        self.names = [cities.labels[city] for city in self._leaders]
        a, b = cities.layout[self._leaders[roads.ends.T]]
        real = roads.lengths > 0
        self._scale = (
            np.median(np.linalg.norm(a - b, axis=1)[real] / roads.lengths[real]) if real.any() else 1.0
        )

    def road_at(self, focus: Focus | None) -> tuple[int, int] | None:
        if focus is None or not all(0 <= city < self._count for city in focus):
            return None
        a, b = self._places.of_cities[list(focus)].tolist()
        return None if a == b else (a, b)

    @staticmethod
    def faulty_walls(net: Network) -> Ints:
        cuts, moats = (each[: net.walls.size[0]] for each in (net.walls.cuts, net.walls.moats))
        return np.flatnonzero((cuts < 2) | ((cuts > 2) & (moats > 0)))

    def layers(
        self, net: Network, progress: Progress, tour: Ints, road: tuple[int, int] | None
    ) -> list[Layer]:
        pairs, on, layers = self._leaders[net.roads.ends], net.neurons.on, list[Layer]()
        flipped = pairs[progress.road] if progress.event == FLIPPED else None
        if self._count <= MOST_WITH_DISCS:
            layers.append(self._discs(net))
        if self._count <= MOST_IN_FULL:
            layers.append(self._matrix(net, pairs, flipped))
            layers.append(
                Edges(pairs[~on], Role.BASELINE, np.full(len(on) - on.sum(), _SILENT), neurons=True)
            )
        layers.append(Edges(pairs[on], Role.STATE, np.ones(on.sum()), neurons=True))
        if progress.length < np.inf:
            layers.append(Tour(tour.copy()))
        if flipped is not None:
            layers.append(Edges(flipped[None], Role.ADDED if on[progress.road] else Role.REMOVED))
        if road:
            layers.append(Edges(self._leaders[None, list(road)], Role.FOCUS, np.ones(1)))
        excess = net.neurons.degrees - 2
        return [*layers, Marks(self._leaders[excess != 0], Role.INVALID, excess[excess != 0].astype(np.int8))]

    def _matrix(self, net: Network, pairs: Ints, flipped: Ints | None) -> Matrix:
        values, sums = (
            np.zeros((self._count, self._count)),
            net.neurons.degrees[self._places.of_cities].astype(float),
        )
        values[*pairs.T] = values[*pairs.T[::-1]] = np.where(net.neurons.on, 1.0, _SILENT)
        active = None if flipped is None else (int(flipped[0]), int(flipped[1]))
        return Matrix(values, active, SET_NEURON, (sums, sums), columns_are_cities=True, total=2)

    def _discs(self, net: Network) -> Discs:
        """A road fires when the discs and moats at its two ends cover it. Outer moats are drawn first."""
        walls, count = net.walls, net.walls.size[0]
        moats, sizes = walls.moats[:count], np.diff(walls.first_members[: count + 1])
        widest = np.argsort(-moats, kind="stable")
        drawn = set(widest[np.cumsum(sizes[widest]) <= _MOST_MOAT_DISCS].tolist())
        reaches = -net.learned.thresholds
        shapes: list[tuple[Ints, Floats, Role, float]] = [
            (np.arange(len(reaches)), reaches.copy(), Role.PULL, 0.16)
        ]
        real = np.flatnonzero(moats > 0)
        for wall in real[np.argsort(sizes[real], kind="stable")].tolist():
            members = walls.members_of(wall)
            reaches[members] += moats[wall]
            if wall in drawn:
                shapes.append((members, reaches[members], Role.LIFT, 0.42 if walls.cuts[wall] == 0 else 0.2))
        cities, radii, roles, shades = zip(*reversed(shapes), strict=True)
        return Discs(
            self._leaders[np.concatenate(cities)],
            (self._scale * np.concatenate(radii).clip(0)).astype(np.float32),
            np.cumsum([len(each) for each in cities]),
            np.array(roles, np.int64),
            np.array(shades),
        )

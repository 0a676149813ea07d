"""Distances as the networks feel them, so that one set of weights suits a map of any scale."""

import numpy as np

from solvers.arrays import Floats
from solvers.problems.cities import Cities
from solvers.problems.presets import classic

_MEAN_DISTANCE, _WIDEST_GAP = 0.33, 0.22  # the most that `capped` leaves of each
MISSING = 2.0  # a road counts as missing if it is so many times as long as the way round by other cities


def unit_distances(cities: Cities) -> Floats:
    """Distances with the mean of the classic ten cities, so that those keep theirs exactly."""
    mean = _mean_distance(cities)
    return cities.distances / (mean / _mean_distance(classic()) if mean > 0 else 1.0)


def _mean_distance(cities: Cities) -> float:
    return float(cities.distances.sum()) / (len(cities) * (len(cities) - 1))


def detours(distances: Floats) -> Floats:
    """Each distance less a potential for either end. All tours lose the same, and so keep their ranking.

    Without this, dropping a remote city would save more than the penalties cost.
    """
    rest = distances + np.diag(np.full(len(distances), np.inf))
    potentials = rest.min(axis=1) / 2
    rest -= potentials[:, None] + potentials
    for city in range(len(rest)):  # raise each potential until one of the city's edges costs 0
        more = rest[city].min()
        rest[city] -= more
        rest[:, city] -= more
    np.fill_diagonal(rest, 0.0)
    return np.maximum(rest, 0.0)


def capped(distances: Floats) -> Floats:
    """Distances so short that leaving a city out does not pay, even across the widest gap."""
    mean, gap = distances.mean(), _widest_gap(distances)
    scaled: Floats = distances / (max(mean / _MEAN_DISTANCE, gap / _WIDEST_GAP) or 1.0)
    return scaled


def _widest_gap(distances: Floats) -> float:
    """The longest edge of a shortest spanning tree: every tour has one as long."""
    reach, widest = distances[0].copy(), 0.0
    outside = np.arange(len(distances)) > 0
    while outside.any():
        nearest = np.where(outside, reach, np.inf).argmin()
        widest, outside[nearest] = max(widest, reach[nearest]), False
        reach = np.minimum(reach, distances[nearest])
    return widest


def with_round_trips(distances: Floats) -> tuple[Floats, Floats]:
    """Distances with a mean of 1, and the spacing of the cities round each city.

    Staying at a city costs a round trip to its nearest neighbour, or an outlier would fill two stops.
    """
    scaled = distances / (distances.mean() or 1.0)
    nearest = np.sort(scaled, axis=1)[:, 1:6]
    np.fill_diagonal(scaled, 2 * nearest[:, 0])
    spacing = nearest[:, -1] - nearest[:, 0]
    typical = np.median(spacing[spacing > 0]) if spacing.any() else 1 / len(scaled)
    return scaled, np.maximum(spacing, 0.3 * typical)


def in_short_legs(distances: Floats) -> tuple[Floats, Floats]:
    """The distances, and the same with each missing road replaced by the shortest way round it.

    The unit is the median way to a city's three nearest neighbours, which one outlier cannot spoil.
    """
    ways = distances.copy()
    for via in range(len(ways)):
        np.minimum(ways, ways[via, :, None] + ways[via], out=ways)
    nearest = np.sort(np.where(ways > 0, ways, np.inf), axis=1)[:, :3]
    unit = np.median(nearest[nearest < np.inf]) if ways.any() else 1.0
    missing = distances > MISSING * ways
    return distances / unit, np.where(missing, ways, distances) / unit

"""The network's arrays: a neuron on each road, two coefficients at each city, and one on each wall."""

from typing import NamedTuple

import numpy as np

from solvers.arrays import Bools, Floats, Indices, Ints
from solvers.hopfield.engines.subset import Subset, subset_where
from solvers.problems.metric import Space
from solvers.search.neighbours.nearest import edge_lengths


class Roads(NamedTuple):
    """The candidate roads. City a has those at the places firsts[a] … firsts[a+1]−1."""

    ends: Indices  # two cities a road
    lengths: Floats
    firsts: Indices
    incident: Indices  # the road at each place
    others: Indices  # and the city at its other end


class Neurons(NamedTuple):
    on: Bools  # x, for each road
    used: Bools  # whether it has been on since the roads were chosen
    costs: Floats  # each road's length, less the moats that it crosses
    degrees: Ints  # how many roads are on at each city
    links: Ints  # the cities that those lead to, XOR-ed: at degree 2, either gives the other
    unsettled: Subset  # cities where a flip may lower the energy
    changed: Subset  # cities where a road has flipped since the last minimum
    faulty: Subset  # cities whose degree is not 2. During a descent it keeps those that were mended


class Coefficients(NamedTuple):
    thresholds: Floats  # λ
    penalties: Floats  # A
    spacings: Floats  # s, the unit of a city's learning steps. It is not learned


def roads_between(space: Space, pairs: Ints) -> Roads:
    """Each pair once, in the order of `road_keys`."""
    count = len(space.table)
    ends = np.column_stack(np.divmod(np.unique(road_keys(pairs, count)), count))
    order = np.argsort(ends.ravel(), kind="stable")
    firsts = np.searchsorted(ends.ravel()[order], np.arange(count + 1))
    indices = (each.astype(np.uint32) for each in (firsts, order // 2, ends[:, ::-1].ravel()[order]))
    return Roads(ends.astype(np.uint32), edge_lengths(space, ends), *indices)


def road_keys(pairs: Ints | Indices, count: int) -> Ints:
    a, b = pairs.astype(np.int64).T
    keys: Ints = np.minimum(a, b) * count + np.maximum(a, b)
    return keys


def neurons_on(roads: Roads, firing: Ints) -> Neurons:
    """With these pairs of cities joined, and every city still to be looked at."""
    count = len(roads.firsts) - 1
    on = np.isin(road_keys(roads.ends, count), road_keys(firing, count))
    degrees, links = np.bincount(firing.ravel(), minlength=count), np.zeros(count, np.int64)
    np.bitwise_xor.at(links, firing.ravel(), firing[:, ::-1].ravel())
    subsets = (subset_where(each) for each in (np.full(count, True), np.full(count, True), degrees != 2))
    return Neurons(on, on.copy(), roads.lengths.copy(), degrees.astype(np.int64), links, *subsets)


def firing_pairs(roads: Roads, neurons: Neurons) -> Ints:
    return roads.ends[neurons.on].astype(np.int64)

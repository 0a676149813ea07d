"""Proving a tour optimal: forbid subtours until the programme's bound meets the tour's length."""

from collections.abc import Generator

import numpy as np
from scipy.sparse.csgraph import depth_first_order

from solvers.bounds.best_known import MARGIN, TIE, BestKnown, Slices
from solvers.bounds.cuts import subtours, thin_cuts
from solvers.bounds.linear_programme import Programme, Relaxed

_CALL_SECONDS = 4.0  # HiGHS cannot pause, so this is the longest slice
_FIRST_EDGES = 8  # at each city


def prove(known: BestKnown) -> Slices:
    programme = Programme(known.cities.distances, known.length)
    relaxed = yield from _cut_fractions(known, programme)
    if relaxed:
        yield from _cut_subtours(known, programme, relaxed)
    yield


def _cut_fractions(known: BestKnown, programme: Programme) -> Generator[None, None, Relaxed | None]:
    """With fractional shares, add the sets that are crossed too little and the edges that would pay."""
    cities = np.arange(len(known.cities))
    programme.add_edges(known.tour, np.roll(known.tour, 1))
    programme.add_edges(cities[:, None], known.cities.distances.argsort()[:, : _FIRST_EDGES + 1])
    while relaxed := programme.relaxed(_allowance(known)):
        known.offer_bound(relaxed.bound)
        yield
        sets = subtours(relaxed.shares)
        sets = sets if len(sets) else thin_cuts(relaxed.shares)
        left_out = np.where(programme.edges, np.inf, relaxed.reduced_costs)
        paying = left_out.min(axis=1) < -TIE * known.length / len(cities)
        if not len(sets) and not paying.any():
            break
        programme.add_sets(sets)
        programme.add_edges(cities[paying], left_out.argmin(axis=1)[paying])
    return relaxed


def _cut_subtours(known: BestKnown, programme: Programme, relaxed: Relaxed) -> Slices:
    """With whole shares, on the known tour's edges and those that a shorter tour could hold."""
    while True:
        programme.edges = relaxed.bound + relaxed.reduced_costs <= known.length * (1 + MARGIN)
        programme.add_edges(known.tour, np.roll(known.tour, 1))
        if not (whole := programme.whole(_allowance(known))):
            return
        known.offer_bound(whole.bound)
        if len(sets := subtours(whole.shares)):
            programme.add_sets(sets)
        else:
            known.offer_tour(depth_first_order(whole.shares, 0)[0].astype(np.int64))
            if not programme.suits(known.length):
                yield from prove(known)
                return
            known.offer_bound(whole.bound)
            # HiGHS may take 0.9999999 for 1, and so stop a hair short. Then the other tours are still open.
            programme.rule_out(whole.shares)
        yield
        if known.yardstick.proved:
            return


def _allowance(known: BestKnown) -> float:
    return min(_CALL_SECONDS, known.seconds_left)

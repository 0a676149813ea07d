"""Which method is tried when, in time slices so short that many problems can share a thread."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import islice
from time import perf_counter

import numpy as np

from solvers.bounds.best_known import BestKnown, Slices, Yardstick
from solvers.bounds.dynamic_programming import shortest_tour
from solvers.bounds.held_karp import raise_tree_bound
from solvers.bounds.upper_bound import TourSearch
from solvers.clock import REST, ROUND
from solvers.problems.cities import Cities
from solvers.problems.presets import uniform
from solvers.runs.precompiling import precompile_for_solving
from solvers.runs.run import new_run
from solvers.runs.solving import NO_CITIES
from solvers.text import InputError

SECONDS = 30.0
SUBSETS_UP_TO = 16  # cities
PROOF_UP_TO = 300
TREES_UP_TO = 20_000


def optimum(cities: Cities, seconds: float = SECONDS) -> Yardstick:
    """The optimal tour, or the best one found and a lower bound if `seconds` are too few for a proof."""
    last = None
    for found in yardsticks(cities, seconds):
        last = found or last
    if last is None:
        raise InputError(NO_CITIES())
    return last


def yardsticks(cities: Cities, seconds: float = SECONDS) -> Iterator[Yardstick | None]:
    """After each slice, a better yardstick or None. Only the time within slices counts toward `seconds`."""
    if not len(cities):
        return
    precompile_methods(len(cities))
    known, shown, started = BestKnown(cities, seconds), None, perf_counter()
    for _ in _methods(known):
        now = known.yardstick
        known.seconds_left -= perf_counter() - started
        yield None if (now.length, now.bound) == shown else now
        if now.proved or known.seconds_left <= 0:
            return
        shown, started = (now.length, now.bound), perf_counter()


@cache
def precompile_methods(count: int) -> None:
    """Import and compile what so many cities need. SciPy is slow to import, so few cities do without it."""
    cities = uniform(5)
    known = BestKnown(cities, SECONDS)
    if count <= SUBSETS_UP_TO:
        shortest_tour(cities)
        return
    precompile_for_solving(new_run(cities, "iterated"))
    if count <= PROOF_UP_TO:
        from solvers.bounds.cuts import thin_cuts

        import_module("solvers.bounds.proof")
        thin_cuts(cities.distances)
    else:
        from solvers.bounds.two_nearest import raise_neighbour_bound

        list(raise_neighbour_bound(known))
        list(islice(raise_tree_bound(known, np.zeros(len(cities))), 2))  # one whole 1-tree


def _methods(known: BestKnown) -> Slices:
    n = len(known.cities)
    if n <= SUBSETS_UP_TO:
        known.offer_tour(shortest_tour(known.cities))
        known.offer_bound(known.length)
        yield
        return
    search = TourSearch(known)
    yield
    if n <= PROOF_UP_TO:
        from solvers.bounds.proof import prove

        yield from _for_share(0.2, known, search.until({ROUND: n * n // 10}))
        yield from _for_share(0.9, known, prove(known))
    else:
        from solvers.bounds.two_nearest import raise_neighbour_bound

        yield from _for_share(0.1, known, search.until({ROUND: 100}))
        yield from _for_share(0.2, known, raise_neighbour_bound(known))
        if n <= TREES_UP_TO:
            yield from search.until({ROUND: 100})
            yield from _for_share(0.4, known, raise_tree_bound(known, search.penalties))
    yield from search.until({REST: 1})


def _for_share(share: float, known: BestKnown, slices: Slices) -> Slices:
    """Cut a method off once it has used this share of the time that is left."""
    reserve = (1 - share) * known.seconds_left
    for _ in slices:
        yield
        if known.seconds_left <= reserve:
            return

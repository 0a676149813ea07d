"""Which method is tried when, in turns so short that many yardsticks can share a thread."""

from collections.abc import Iterator
from functools import cache
from time import perf_counter

from solvers.bounds.best_known import Knowledge, Turns, Yardstick
from solvers.bounds.dynamic_programming import shortest_tour
from solvers.bounds.held_karp import raise_tree_bound
from solvers.bounds.upper_bound import Searcher
from solvers.clock import REST, ROUND
from solvers.problems.cities import Cities
from solvers.runs.precompiling import precompile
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
    """After each turn, a better yardstick or None. Only the time within turns counts toward `seconds`."""
    if not len(cities):
        return
    if len(cities) > SUBSETS_UP_TO:
        _compile_search()
    known, shown, started = Knowledge(cities, seconds), None, perf_counter()
    for _ in _methods(known):
        now = known.yardstick
        known.seconds_left -= perf_counter() - started
        yield None if (now.length, now.bound) == shown else now
        if now.proved or known.seconds_left <= 0:
            return
        shown, started = (now.length, now.bound), perf_counter()


@cache
def _compile_search() -> None:
    """Before the clock starts: the first time ever, this takes much of the time allowed."""
    precompile("iterated")


def _methods(known: Knowledge) -> Turns:
    """SciPy is slow to import, so the methods that need it are imported when their turn comes."""
    n = len(known.cities)
    if n <= SUBSETS_UP_TO:
        known.offer_tour(shortest_tour(known.cities))
        known.offer_bound(known.length)
        yield
        return
    searcher = Searcher(known)
    yield
    if n <= PROOF_UP_TO:
        from solvers.bounds.proof import prove

        yield from _for_share(0.2, known, searcher.until({ROUND: n * n // 10}))
        yield from _for_share(0.9, known, prove(known))
    else:
        from solvers.bounds.two_nearest import raise_neighbour_bound

        yield from _for_share(0.1, known, searcher.until({ROUND: 100}))
        yield from _for_share(0.2, known, raise_neighbour_bound(known))
        if n <= TREES_UP_TO:
            yield from searcher.until({ROUND: 100})
            yield from _for_share(0.4, known, raise_tree_bound(known, searcher.tolls))
    yield from searcher.until({REST: 1})


def _for_share(share: float, known: Knowledge, turns: Turns) -> Turns:
    """Cut a method off once it has used this share of the time that is left."""
    reserve = (1 - share) * known.seconds_left
    for _ in turns:
        yield
        if known.seconds_left <= reserve:
            return

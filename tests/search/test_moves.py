"""Moves and neighbourhoods, against neighbours built by slicing lists."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers.problems import presets
from solvers.search.local.shuffle import KEYS, shuffled
from solvers.search.moves import edges_only_in, move_lengths, moved
from solvers.search.neighbourhoods import KINDS, neighbourhood_size, nth_move
from tests.search.brute_force import edges, neighbours


def all_moves(name, n):
    kind = KINDS.index(name)
    return [nth_move(kind, n, number) for number in range(neighbourhood_size(kind, n))]


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("n", range(4, 12))
def test_the_numbered_moves_are_the_whole_neighbourhood(name, n):
    tour = np.arange(n)
    found = [edges(moved(tour, move)) for move in all_moves(name, n)]
    assert set(found) - {edges(tour)} == neighbours(name, list(range(n)))
    if name in ("2-opt", "3-opt"):
        assert len(set(found) - {edges(tour)}) == len(found)


@given(st.sampled_from(KINDS), st.integers(4, 3000), st.integers(0, 2**40))
def test_a_moves_stated_change_equals_the_recomputed_one(name, n, seed):
    cities, rng, kind = presets.uniform(n, seed), np.random.default_rng(seed), KINDS.index(name)
    tour, size = rng.permutation(n), neighbourhood_size(kind, n)
    for number in [0, size - 1, *rng.integers(size, size=20).tolist()]:
        move = nth_move(kind, n, number)
        removed, added = move_lengths(cities.space, tour, move)
        after = moved(tour, move)
        assert added - removed == pytest.approx(cities.length(after) - cities.length(tour), abs=1e-9)
        assert after[0] == tour[0]


@pytest.mark.parametrize("name", KINDS)
def test_the_edges_shown_are_the_difference_of_the_tours(name):
    tour = np.random.default_rng(0).permutation(8)
    for move in all_moves(name, 8):
        after = moved(tour, move)
        assert set(map(frozenset, edges_only_in(tour, after).tolist())) == edges(tour) - edges(after)


@given(st.integers(1, 700), st.integers(0, KEYS - 1))
def test_a_shuffle_holds_each_number_once(count, key):
    assert sorted(shuffled(place, count, key) for place in range(count)) == list(range(count))


def test_a_shuffle_favours_no_pair_of_first_draws():
    keys = np.random.default_rng(0).integers(KEYS, size=9000).tolist()
    _, counts = np.unique([6 * shuffled(0, 6, key) + shuffled(1, 6, key) for key in keys], return_counts=True)
    assert len(counts) == 30
    assert 225 < counts.min() <= counts.max() < 375

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solvers import Cities, solve
from solvers.clock import REST, ROUND, STEP
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.search.iterated import dynamics, sampling
from solvers.search.iterated.restart import offspring
from solvers.view import Edges, Tour
from tests.search.brute_force import edges, optimum
from tests.states import fingerprint

SHAPES = (presets.uniform, presets.grid, presets.clusters)


def drawn(view, role):
    pairs = [each.pairs.tolist() for each in view.layers if isinstance(each, Edges) and each.role == role]
    return {frozenset(pair) for each in pairs for pair in each}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n", [5, 40])
def test_every_step_shows_what_it_did(shape, n):
    cities = shape(n, 1)
    playhead, seen = Playhead(new_run(cities, "iterated", {"patience": 0.2})), set()
    tour = kept = edges(playhead.best_tour)
    for step in range(1, 1000):
        playhead.advance({STEP: step})
        view, event = playhead.solver.observe(playhead.state, None), playhead.state.search.cycle.event
        order = next(layer.order for layer in view.layers if isinstance(layer, Tour))
        before, tour = kept if event == dynamics.KICKED else tour, edges(order)
        assert view.levels[sampling.LENGTH] == pytest.approx(cities.length(order))
        if event in (dynamics.KICKED, dynamics.IMPROVED):
            assert (drawn(view, Role.REMOVED), drawn(view, Role.ADDED)) == (before - tour, tour - before)
        if event in (dynamics.NEW_BEST, dynamics.KEPT):
            kept = tour
        assert view.sentence.render("zh") != view.sentence.render("en")
        seen.add(event)
    assert {dynamics.KICKED, dynamics.IMPROVED, dynamics.MERGED, dynamics.RESTARTED} <= seen


@given(st.sampled_from(SHAPES), st.integers(4, 8), st.integers(0, 999))
def test_it_finds_the_optimum_of_a_few_cities(shape, n, seed):
    cities = shape(n, seed)
    assert solve(cities, seed=seed).length == pytest.approx(optimum(cities))


@pytest.mark.parametrize(
    ("points", "length"),
    [
        ([[3, 2], [3, 3], [0, 1], [1, 2], [2, 1]], 8.064495),
        ([[x, y] for x in range(3) for y in range(3)], 9.414214),
        ([[x, y] for x in range(20) for y in range(20)], 400),
        ([[x, 0] for x in range(500)], 998),
        ([[7, 7]] * 500, 0),
        ([[x, y] for x in range(4) for y in range(4)] * 30, 16),
    ],
    ids=["ties", "3 by 3", "20 by 20", "a line", "one point", "twins"],
)
def test_ties_and_twins(points, length):
    result = solve(np.random.default_rng(0).permutation(points), effort=0.2)
    assert (result.status, result.length) == ("finished", pytest.approx(length))


@pytest.mark.parametrize("scale", [1e10, 0.01])
def test_scale_does_not_matter(scale):
    matrix = presets.uniform(30, 2).distances
    plain, scaled = (solve(Cities(metric="matrix", matrix=matrix * each)) for each in (1, scale))
    assert edges(scaled.tour) == edges(plain.tour)


def test_forbidden_edges_leave_no_rounding_behind():
    rng, matrix = np.random.default_rng(0), presets.uniform(40).distances.copy()
    forbidden = np.triu(rng.random(matrix.shape) < 0.6, 1)
    matrix[forbidden | forbidden.T] = 1e25
    playhead = Playhead(new_run(Cities(metric="matrix", matrix=matrix), "iterated"))
    playhead.advance({REST: 1})
    assert playhead.state.clock.best_length == pytest.approx(playhead.best_length)
    assert playhead.best_length < 20


def test_a_large_run_needs_no_matrix_and_replays_its_set_up():
    cities = presets.clusters(7000)
    run = new_run(cities, "iterated").changed(edits=[Edit(step=9, parameters={"depth": 20})])
    first = Playhead(run)
    rewound, lengths = first.copy(), []
    for goal in ({STEP: 3}, {STEP: 40}, {ROUND: 1}, {ROUND: 500}):
        first.advance(goal)
        first.solver.observe(first.state, None)
        lengths.append(first.best_length)
    rewound.advance({STEP: first.step})
    assert fingerprint(rewound) == fingerprint(first)
    assert lengths[0] >= lengths[1] > lengths[2] > lengths[3]
    assert "distances" not in vars(cities)


def test_offspring_takes_the_better_side_of_each_parent():
    cities = Cities(points=[[np.cos(angle), np.sin(angle)] for angle in np.arange(12) * np.pi / 6])
    one, other = np.array([0, 2, 1, *range(3, 12)]), np.array([*range(7), 8, 7, 9, 10, 11])
    assert edges(offspring(cities, one, other)) == edges(range(12))


@given(st.integers(5, 30), st.integers(0, 999))
def test_offspring_is_a_tour_no_longer_than_its_parents(n, seed):
    cities = presets.uniform(n, seed)
    parents = [solve(cities, "local-search", seed=each) for each in range(2)]
    child = offspring(cities, *(np.array(parent.tour) for parent in parents))
    assert cities.length(child) <= min(parent.length for parent in parents) + 1e-12

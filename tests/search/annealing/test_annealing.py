import math

import numpy as np
import pytest

from solvers import Cities, InputError, solve
from solvers.clock import REST, ROUND, STEP
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.search.annealing import narration
from solvers.search.annealing.calibration import temperature_for
from solvers.search.annealing.dynamics import REFUSED, UPHILL, is_taken, last_move
from solvers.search.annealing.route import make_move, new_route
from solvers.search.annealing.sampling import STAGE
from solvers.search.annealing.solver import Annealing
from solvers.search.moves import moved
from solvers.search.neighbourhoods import KINDS, neighbourhood_size, nth_move
from solvers.solver import Action
from solvers.view import Edges
from tests.search.brute_force import edges, neighbours, optimum


def annealer(cities, edits=(), **settings):
    return Playhead(new_run(cities, "annealing", settings).changed(edits=edits))


def steps(playhead, count):
    for _ in range(count):
        playhead.advance({STEP: playhead.step + 1})
        yield playhead.state.route.tour, playhead.state.walk


def view(playhead):
    return playhead.solver.observe(playhead.state, None)


@pytest.mark.parametrize("kind", range(4))
@pytest.mark.parametrize("n", [4, 5, 8, 11])
def test_turning_the_shorter_side_gives_the_same_tour(kind, n):
    tour = np.random.default_rng(n).permutation(n)
    for number in range(neighbourhood_size(kind, n)):
        move, route = nth_move(kind, n, number), new_route(tour)
        make_move(route, move)
        assert edges(route.tour) == edges(moved(tour, move))
        assert route.tour[route.stops].tolist() == list(range(n))


@pytest.mark.parametrize("proposals", ["any", "near"])
@pytest.mark.parametrize("moves", KINDS)
def test_each_candidate_is_a_neighbour_with_the_stated_change(moves, proposals):
    cities = presets.uniform(9, seed=1)
    for tour, walk in steps(annealer(cities, moves=moves, proposals=proposals, acceptance=0.6), 120):
        after = moved(tour, last_move(walk))
        assert edges(after) in neighbours(moves, tour.tolist()) | {edges(tour)}
        assert walk.change == pytest.approx(cities.length(after) - cities.length(tour), abs=1e-12)
        assert walk.length == pytest.approx(cities.length(after if is_taken(walk.verdict) else tour))


@pytest.mark.parametrize("moves", KINDS)
def test_a_near_candidate_joins_near_cities(moves):
    playhead = annealer(presets.uniform(200), moves=moves)
    near = {frozenset(pair) for pair in playhead.solver.proposer.pairs.tolist()}
    for tour, walk in steps(playhead, 300):
        assert (edges(moved(tour, last_move(walk))) - edges(tour)) & near


def test_at_one_temperature_tours_are_visited_as_boltzmann_says():
    cities = presets.five_cities()
    playhead, lengths = annealer(cities, candidates=10_000, acceptance=0.4), {}
    seen = [lengths.setdefault(edges(tour), cities.length(tour)) for tour, _ in steps(playhead, 15_000)]
    every = np.array(list(lengths.values()))
    weights = np.exp(-every / playhead.solver.schedule.first_temperature)
    assert len(every) == 12
    assert np.mean(seen) == pytest.approx(np.average(every, weights=weights), abs=0.4)


def test_a_climb_is_shown_with_its_true_chance():
    cities = presets.uniform(12)
    playhead, verdicts = annealer(cities, candidates=2, acceptance=0.5), []
    for _, walk in steps(playhead, 200):
        if walk.verdict in (UPHILL, REFUSED):
            shown = view(playhead)
            drawn = {each.role: each.pairs for each in shown.layers if isinstance(each, Edges)}
            added, removed = (
                cities.distances[tuple(drawn[role].T)].sum() for role in (Role.ADDED, Role.REMOVED)
            )
            chance = math.exp((removed - added) / shown.facts[0][1])
            assert float(shown.detail[1].arguments["chance"]) == pytest.approx(chance, rel=0.01)
            verdicts.append(str(shown.detail[1]).endswith("taken"))
            assert verdicts[-1] == (walk.draw < chance)
    assert playhead.count(ROUND) > sum(verdicts) > 5


@pytest.mark.parametrize("acceptance", [0.001, 0.2, 0.95])
def test_the_calibrated_temperature_lets_the_asked_share_through(acceptance):
    climbs = np.random.default_rng(0).lognormal(0, 3, 500)
    assert np.exp(-climbs / temperature_for(climbs, acceptance)).mean() == pytest.approx(acceptance)


@pytest.mark.parametrize("count", [20, 80])
def test_the_scale_of_the_map_changes_nothing(count):
    points = presets.uniform(count).points
    plain, scaled = (solve(each, "annealing") for each in (points, points * 2.0**-40))
    assert (scaled.tour, scaled.steps) == (plain.tour, plain.steps)


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_optimum_of_a_few_cities(seed):
    cities = presets.uniform(8, seed)
    assert solve(cities, "annealing").length == pytest.approx(optimum(cities))


def test_a_grid_is_solved_nearly_optimally_in_spite_of_its_ties():
    grid = Cities(points=[(x, y) for x in range(16) for y in range(16)])
    assert solve(grid, "annealing").length < 1.02 * 256


def test_it_rests_frozen_and_then_reheats():
    playhead = annealer(presets.uniform(20))
    playhead.advance({REST: 1})
    frozen, best = view(playhead), playhead.best_length
    assert (playhead.status, frozen.phase) == ("finished", narration.FROZEN)
    playhead.advance({STAGE: playhead.count(STAGE) + 1})
    assert (playhead.status, view(playhead).phase) == ("running", narration.HOT)
    assert view(playhead).facts[0][1] > 3 * frozen.facts[0][1]
    assert playhead.best_length <= best


def test_a_small_run_has_a_pace_to_watch():
    playheads = [annealer(presets.uniform(count)) for count in (10, 15, 20, 25, 30)]
    for playhead in playheads:
        playhead.advance({REST: 1})
    assert 14 < np.mean([each.count(STAGE) for each in playheads]) / Annealing.units[0].pace < 26


def test_a_given_tour_replaces_the_start_and_a_bad_one_is_refused():
    def started(*tour):
        action = Action(name="start-tour", values=tour, label="elastic")
        return annealer(presets.five_cities(), [Edit(step=0, action=action)])

    playhead = started(4, 2, 3, 1, 0)
    assert playhead.best_length == 60
    assert "polishing elastic's tour" in str(view(playhead).facts[1][1])
    with pytest.raises(InputError):
        started(0, 1, 2, 3, 3)


def test_an_edit_keeps_a_move_that_was_just_taken():
    cities = presets.uniform(15)
    plain = annealer(cities)
    plain.advance({ROUND: 3})
    edited = annealer(cities, [Edit(step=plain.step, parameters={"moves": "or-opt"})])
    edited.advance({STEP: plain.step})
    assert cities.length(edited.state.route.tour) == pytest.approx(plain.state.walk.length)

"""The Kohonen ring."""

import numpy as np
import pytest

from solvers import Cities, solve
from solvers.clock import REST, ROUND, STEP
from solvers.elastic import labels
from solvers.elastic.som import narration
from solvers.elastic.som.solver import KohonenRing
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import CityMove, Edit, new_run
from solvers.view import Forces, Marks, Ring


def played(cities, goal, edits=(), **settings):
    playhead = Playhead(new_run(cities, "som", settings).changed(edits=edits))
    playhead.advance(goal)
    return playhead


def shown(playhead, kind=None):
    view = playhead.solver.observe(playhead.state, None)
    return next(layer for layer in view.layers if isinstance(layer, kind)) if kind else view


def gaps_to_ring(playhead):
    return np.linalg.norm(playhead.solver.problem.layout[:, None] - shown(playhead, Ring).points, axis=2)


@pytest.mark.parametrize("epoch", [0, 60, 150])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_each_step_follows_the_formula_and_is_drawn_as_it_happened(epoch, dimensions):
    cities = Cities(points=np.random.default_rng(1).random((40, dimensions)))
    playhead, presented = played(cities, {STEP: 40 * epoch + 1}, rate=0.9), set()
    presented.add(shown(playhead, Marks).cities[0])
    for _ in range(39):
        before, winners = shown(playhead, Ring).points, gaps_to_ring(playhead).argmin(axis=1)
        playhead.advance({STEP: playhead.step + 1})
        city, radius = shown(playhead, Marks).cities[0], playhead.state.som.progress.radius
        apart = np.abs(np.arange(len(before)) - winners[city])
        apart = np.minimum(apart, len(before) - apart)
        shares = 0.9 * np.exp(-(apart**2) / (2 * radius**2)) * (apart <= 3 * radius)
        moves = shares[:, None] * (cities.points[city] - before)
        assert shown(playhead, Ring).points == pytest.approx(before + moves)
        arrows = shown(playhead, Forces)
        assert arrows.origins.sum(axis=0) == pytest.approx(before[shares > 0].sum(axis=0))
        assert arrows.vectors.sum(axis=0) == pytest.approx(moves.sum(axis=0))
        presented.add(city)
    assert len(presented) == 40


@pytest.mark.parametrize("epochs", [1, 200, 10_000])
def test_the_tour_is_the_order_along_the_ring(epochs):
    playhead = played(presets.clusters(70, seed=3), {ROUND: epochs, REST: 1})
    along = gaps_to_ring(playhead).argmin(axis=1)[playhead.state.som.readout.tour]
    assert (np.diff(along) >= 0).all()


def test_it_solves_a_circle_and_nearly_solves_a_grid():
    assert solve(presets.circle(24), "som").length == pytest.approx(24 * np.sin(np.pi / 24), rel=1e-3)
    assert solve([(x, y) for x in range(20) for y in range(20)], "som").length < 1.08 * 400


def test_the_scale_of_the_map_changes_nothing():
    points = presets.clusters(80).points
    assert solve(points, "som").tour == solve(points * 2.0**-40, "som").tour


@pytest.mark.parametrize("place", [(0.5, 0.5), (1.6, -0.3)])
def test_a_finished_ring_follows_a_dragged_city(place):
    before = played(presets.circle(16), {REST: 1})
    drag = [Edit(step=before.step, move=CityMove(city=3, place=place))]
    dragged = played(presets.circle(16), {STEP: before.step}, drag)
    assert (dragged.status, shown(dragged).sentence.text) == ("running", narration.FOLLOWING)
    assert dragged.state.clock.best_length == pytest.approx(dragged.best_length)
    dragged.advance({REST: 2})
    assert gaps_to_ring(dragged).min(axis=1).max() < 0.04
    assert dragged.best_length > before.best_length


def test_a_ring_that_stops_short_says_so():
    playhead = played(presets.uniform(30), {REST: 1}, rate=0.01, shrink=0.5)
    assert shown(playhead).sentence.text is narration.FELL_SHORT


@pytest.mark.parametrize("count", [10, 20, 30])
def test_a_default_run_goes_through_its_phases_at_a_pace_to_watch(count):
    playhead, phases = played(presets.uniform(count), {STEP: 0}), []
    while playhead.status == "running":
        playhead.advance({ROUND: playhead.count(ROUND) + 1})
        phases.append(shown(playhead).phase)
    assert list(dict.fromkeys(phases)) == [labels.OPEN, labels.BEND, labels.CATCH, labels.READ]
    assert shown(playhead).sentence.text in (labels.ARRIVED, labels.ARRIVED_LONGER)
    assert 12 < len(phases) / KohonenRing.units[0].pace < 25

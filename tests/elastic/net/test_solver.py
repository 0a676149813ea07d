"""Whole runs of the elastic net."""

import numpy as np
import pytest

from solvers import Cities, InputError, solve
from solvers.clock import REST, ROUND, STEP
from solvers.elastic import labels
from solvers.elastic.net import narration
from solvers.elastic.net.sampling import DISTANCE, ENERGY
from solvers.elastic.net.solver import FIXED_RING_CITIES, ElasticNet
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import CityMove, Edit, new_run
from solvers.trace import NO_TRACE, new_trace
from solvers.view import Forces, Ring

RINGS = [{}, {"grow": False}, {"method": "textbook"}]


def played(cities, goal=None, edits=(), trace=NO_TRACE, **settings):
    playhead = Playhead(new_run(cities, "elastic", settings).changed(edits=edits), trace)
    playhead.advance(goal or {REST: 1}, trace)
    return playhead


def view_of(playhead):
    return playhead.solver.observe(playhead.state, None)


def ring_of(playhead):
    return next(layer for layer in view_of(playhead).layers if isinstance(layer, Ring))


def furthest_from_ring(playhead):
    gaps = playhead.solver.problem.layout[:, None] - ring_of(playhead).points
    return np.linalg.norm(gaps, axis=2).min(axis=1).max()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "settings",
    [{}, {"shake": 1}, {"grow": False}, {"method": "textbook", "step_size": 0.05, "textbook_updates": 4}],
)
def test_only_cooling_raises_the_plotted_energy(settings, seed):
    trace = new_trace(len(ElasticNet.series))
    played(presets.clusters(30, seed), {STEP: 1400, REST: 1}, trace=trace, **settings)
    curve = trace.curve(ENERGY)
    changes, roles = np.diff(curve["value"]), curve["role"][1:]
    assert trace.thinnings == 0
    assert changes[roles == Role.STATE].max() <= 1e-6  # the chart keeps 32-bit values
    assert changes[roles == Role.HEAT].sum() > 1


@pytest.mark.parametrize("settings", RINGS)
def test_it_finds_the_way_round_a_circle_tilted_in_space(settings):
    tilt, _ = np.linalg.qr(np.random.default_rng(1).normal(size=(3, 3)))
    playhead = played(Cities(points=presets.circle(24).points @ tilt[:2]), **settings)
    assert playhead.best_length == pytest.approx(24 * np.sin(np.pi / 24), rel=1e-3)
    assert view_of(playhead).sentence.text is labels.ARRIVED
    assert ring_of(playhead).points.shape[1] == 3
    assert furthest_from_ring(playhead) < 0.02


def test_it_uses_every_dimension():
    hidden = Cities(points=np.column_stack([np.zeros((24, 3)), presets.circle(24).points]))
    assert solve(hidden, "elastic").length == pytest.approx(24 * np.sin(np.pi / 24), rel=1e-3)


@pytest.mark.parametrize("settings", RINGS)
@pytest.mark.parametrize("scale", [1e-20, 3.7, 1e20])
def test_scale_and_offset_do_not_change_the_tour(settings, scale):
    points = presets.uniform(20, seed=2).points
    plain, scaled = (solve(each, "elastic", **settings) for each in (points, (points + 5) * scale))
    assert scaled.length / scale == pytest.approx(plain.length, rel=1e-9)


def test_a_scale_that_adds_no_rounding_gives_the_very_same_run():
    points = presets.clusters(80).points
    plain, scaled = (solve(each, "elastic") for each in (points, points * 2.0**-40))
    assert (scaled.tour, scaled.steps) == (plain.tour, plain.steps)


def test_a_grid_is_solved_nearly_optimally_even_with_twins_and_a_far_outlier():
    grid = np.array([(x, y) for x in range(12) for y in range(12)], dtype=float)
    assert solve(grid, "elastic").length < 1.06 * 144
    assert solve([*grid, *grid[::3], (1011, 5)], "elastic").length < 2000 + 1.15 * 144


def test_the_tour_is_the_order_along_the_ring():
    playhead = played(presets.uniform(40, seed=3))
    gaps = playhead.solver.problem.layout[:, None] - ring_of(playhead).points
    along = np.linalg.norm(gaps, axis=2).argmin(axis=1)[playhead.state.net.readout.tour]
    assert (np.diff(along) >= 0).all()


def test_a_run_stopped_early_has_the_tour_of_its_ring_so_far():
    cities = presets.uniform(60)
    first, later = (solve(cities, "elastic", steps=steps).length for steps in (0, 450))
    assert first > later >= solve(cities, "elastic").length


@pytest.mark.parametrize("settings", RINGS)
@pytest.mark.parametrize("place", [(0.5, 0.5), (1.6, -0.3)])
def test_a_finished_ring_follows_a_dragged_city(settings, place):
    cities = presets.circle(16)
    before = played(cities, **settings)
    drag = [Edit(step=before.step, move=CityMove(city=3, place=place))]
    dragged = played(cities, {STEP: before.step}, drag, **settings)
    assert dragged.status == "running"
    assert view_of(dragged).sentence.text is narration.FOLLOWING
    assert ring_of(dragged).radius > 0.05
    assert dragged.state.clock.best_length == pytest.approx(dragged.best_length)
    dragged.advance({REST: 2})
    assert furthest_from_ring(dragged) < 0.04
    assert dragged.best_length > before.best_length


@pytest.mark.parametrize("settings", [{"step_size": 2}, {"tension": 1000}])
def test_divergence_is_named_and_can_still_be_drawn(settings):
    playhead = played(presets.classic(), method="textbook", **settings)
    view = view_of(playhead)
    assert (playhead.status, view.sentence.text) == ("diverged", narration.HAS_DIVERGED)
    assert np.abs(ring_of(playhead).points).max() < 5
    assert all(np.isfinite(layer.vectors).all() for layer in view.layers if isinstance(layer, Forces))


@pytest.mark.parametrize("settings", [{"temperature": 1}, {"tension": 1000}])
def test_a_collapsed_ring_is_named_and_opens_again(settings):
    playhead = played(presets.classic(), {ROUND: 10}, **settings)
    assert view_of(playhead).sentence.text is narration.COLLAPSED
    playhead.advance({REST: 1})
    assert view_of(playhead).sentence.text in (labels.ARRIVED, labels.ARRIVED_LONGER)
    assert playhead.best_length < 1.1 * 2.690671


@pytest.mark.parametrize("count", [10, 25, 50])
def test_a_default_run_goes_through_its_phases_at_a_pace_to_watch(count):
    playhead, phases = played(presets.uniform(count), {STEP: 0}), []
    while playhead.status == "running":
        playhead.advance({ROUND: playhead.count(ROUND) + 1})
        view = view_of(playhead)
        assert view.sentence.text is not narration.COLLAPSED
        phases.append(view.phase)
    assert list(dict.fromkeys(phases)) == [labels.OPEN, labels.BEND, labels.CATCH, labels.READ]
    assert 12 < len(phases) / ElasticNet.units[0].pace < 23


def test_a_fixed_ring_refuses_too_many_cities():
    with pytest.raises(InputError, match="method=fast"):
        solve(presets.uniform(FIXED_RING_CITIES + 1), "elastic", method="textbook")


def test_the_distance_is_plotted_once_a_cooling_step_and_so_shows_its_trend():
    trace = new_trace(len(ElasticNet.series))
    playhead = played(presets.uniform(80), trace=trace)
    curve = trace.curve(DISTANCE)
    assert curve["step"].tolist() == list(range(0, playhead.step + 1, playhead.solver.parameters.updates))
    assert np.median(np.abs(np.diff(curve["value"])) / curve["value"][1:]) < 0.1


def test_the_stated_cooling_is_the_one_that_follows_also_when_a_shaken_ring_hurries():
    playhead, rates = played(presets.uniform(60), {ROUND: 1}, cooling=0.02), set()
    while playhead.status == "running":
        before = view_of(playhead)
        playhead.advance({ROUND: playhead.count(ROUND) + 1})
        stated = float(before.detail[-1].arguments["percent"])
        assert 100 * (1 - view_of(playhead).facts[0][1] / before.facts[0][1]) == pytest.approx(stated, 0.01)
        rates.add(stated)
    assert rates == {2, 9.6}

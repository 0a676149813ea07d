"""Both rings past their first rest."""

import numpy as np
import pytest

from benchmarks.maps import SHAPES, shaped
from solvers import Cities, solve
from solvers.clock import MINIMUM, REST, ROUND, STEP
from solvers.elastic import labels
from solvers.elastic.net.sampling import ENERGY, RING_LENGTH
from solvers.elastic.net.solver import ElasticNet
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import CityMove, Edit, new_run
from solvers.trace import new_trace
from solvers.view import Marks, Ring
from tests.states import fingerprint

NETS = [("elastic", {}), ("elastic", {"grow": False}), ("elastic", {"method": "textbook", "cooling": 0.05})]
rings = pytest.mark.parametrize(("name", "settings"), [*NETS, ("som", {})])
both = pytest.mark.parametrize("name", ["elastic", "som"])


def rested(cities, name, settings=None):
    playhead = Playhead(new_run(cities, name, settings or {}))
    playhead.advance({REST: 1})
    return playhead


def go_on(playhead, counter, amount=1):
    playhead.advance({counter: playhead.count(counter) + amount})
    return playhead.solver.observe(playhead.state, None)


def ring_in(view):
    return next(layer.points for layer in view.layers if isinstance(layer, Ring))


def circled(view):
    marks = [layer for layer in view.layers if isinstance(layer, Marks) and layer.role == Role.HEAT]
    return set(marks[0].cities.tolist()) if marks else set()


def edges(tour):
    return {frozenset(pair) for pair in zip(tour.tolist(), np.roll(tour, 1).tolist(), strict=True)}


def gaps(playhead, view):
    return np.linalg.norm(playhead.solver.problem.layout[:, None] - ring_in(view), axis=2).min(axis=1)


@both
def test_a_run_stops_at_its_first_rest_and_more_steps_shorten_its_tour(name):
    cities, settings = presets.uniform(120, seed=4), hasty(name)
    playhead, plain = rested(cities, name, settings), solve(cities, name, **settings)
    assert (plain.steps, playhead.count(MINIMUM), playhead.ended) == (playhead.step, 1, False)
    go_on(playhead, MINIMUM, 80)
    assert playhead.count(REST) > 2
    assert solve(cities, name, steps=playhead.step, **settings).length == playhead.best_length
    assert playhead.best_length < 0.99 * plain.length


@rings
def test_only_the_circled_cities_change_places_and_the_verdict_is_true(name, settings):
    playhead, verdicts = rested(presets.uniform(70, seed=1), name, {**settings, **hasty(name)}), set()
    for _ in range(25):
        before, length = edges(playhead.best_tour), playhead.best_length
        view = go_on(playhead, STEP)
        warm = circled(view) or set(range(70))
        assert view.phase == labels.WARM
        assert int(view.sentence.arguments.get("count", 70)) == len(warm)
        cold = [city for city in range(70) if city not in warm]
        assert gaps(playhead, view)[cold].max(initial=0) < 1e-12
        view = go_on(playhead, MINIMUM)
        assert {edge for edge in before if not edge & warm} <= edges(playhead.best_tour)
        assert playhead.state.clock.best_length == pytest.approx(playhead.best_length, rel=1e-12)
        assert playhead.best_length < length or edges(playhead.best_tour) == before
        assert view.sentence.text is (labels.KEPT if playhead.best_length < length else labels.UNDONE)
        verdicts.add(view.sentence.text)
    assert verdicts == {labels.KEPT, labels.UNDONE}


def hasty(name):
    return {"cooling" if name == "elastic" else "shrink": 0.1}


@both
def test_the_tour_that_is_measured_is_the_order_along_the_ring_that_is_drawn(name):
    cities = shaped("grid", 60, 0)  # the last update may still swap two cities that nearly touch
    playhead, matches = rested(cities, name), []
    for _ in range(20):
        view = go_on(playhead, MINIMUM)
        ring = ring_in(view)
        drawn = np.linalg.norm(ring - np.roll(ring, 1, axis=0), axis=1).sum()
        assert view.levels[RING_LENGTH] == pytest.approx(drawn)
        along = np.linalg.norm(cities.layout[:, None] - ring, axis=2).argmin(axis=1)
        if len(set(along)) == len(along):  # or the ring's direction decides too
            read = view.levels[playhead.solver.charts[-1].series[0]]
            matches.append(read == pytest.approx(cities.length(np.argsort(along))))
    assert len(matches) > 3
    assert all(matches)


@pytest.mark.parametrize("settings", [settings for _, settings in NETS[:2]])
def test_updates_lower_a_patchs_energy(settings):
    playhead, trace = rested(presets.uniform(60), "elastic", settings), new_trace(len(ElasticNet.series))
    playhead.advance({STEP: playhead.step + 600}, trace)
    curve = trace.curve(ENERGY)
    assert np.diff(curve["value"])[curve["role"][1:] == Role.STATE].max() <= 1e-6


@rings
def test_single_steps_and_copies_give_the_same_warmings(name, settings):
    singly = rested(presets.uniform(25), name, {**settings, **hasty(name)})
    at_once = singly.copy()
    while singly.count(MINIMUM) < 4:
        singly = singly.copy()
        go_on(singly, STEP, 3)
    at_once.advance({STEP: singly.step})
    assert fingerprint(singly) == fingerprint(at_once)


@rings
@pytest.mark.parametrize("counter", [ROUND, MINIMUM, REST])
def test_the_whole_ring_follows_a_city_that_is_dragged_during_or_after_a_warming(name, settings, counter):
    playhead = rested(presets.circle(30), name, settings)
    go_on(playhead, counter, 2)
    drag = Edit(step=playhead.step, move=CityMove(city=3, place=(1.6, -0.3)))
    playhead.run = playhead.run.changed(edits=[drag])
    playhead.apply_due_edits(new_trace(0))
    view = go_on(playhead, STEP)
    assert str(view.sentence).startswith("A city moved")
    assert not circled(view)
    assert gaps(playhead, go_on(playhead, REST)).max() < 0.06
    assert go_on(playhead, STEP).phase == labels.WARM
    assert playhead.state.clock.best_length == pytest.approx(playhead.best_length)


AWKWARD = {
    **{shape: shaped(shape, 40, 0) for shape in SHAPES},
    "one spot": Cities(points=[[2, 2]] * 30),
    "two spots": Cities(points=[[0, 0], [1, 1]] * 20),
    "four": presets.uniform(4),
    "space": Cities(points=np.random.default_rng(0).random((30, 5))),
}


@both
@pytest.mark.parametrize("shape", AWKWARD)
@pytest.mark.parametrize("points", [1, 3])
def test_awkward_maps_are_warmed_and_keep_a_true_best_tour(name, shape, points):
    playhead = rested(AWKWARD[shape], name, {"points_per_city": points})
    for _ in range(12):
        length = playhead.best_length
        assert np.isfinite(ring_in(go_on(playhead, STEP))).all()
        assert np.isfinite(list(go_on(playhead, MINIMUM).levels.values())).all()
        assert playhead.state.clock.best_length == pytest.approx(playhead.best_length, rel=1e-9)
        assert playhead.best_length <= length

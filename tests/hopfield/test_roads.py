"""The network on the roads, held to its formulas by a plain NumPy energy."""

import numpy as np
import pytest

from benchmarks.maps import SHAPES, shaped
from solvers import Cities, InputError, optimum, solve
from solvers.clock import MINIMUM, MOMENT, ROUND, STEP, WORK
from solvers.hopfield.roads import cycle, worked_step
from solvers.hopfield.roads.network import road_keys
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.solver import Action
from solvers.view import Discs, Marks, Matrix

NAME = "hopfield-roads"


def started(cities, seed=0, **settings):
    return Playhead(new_run(cities, NAME, settings, seed))


def neurons(playhead):
    net, count = playhead.state.net, len(playhead.solver.distinct)
    x = np.zeros((count, count))
    x[*net.roads.ends[net.neurons.on].T] = 1
    return x + x.T


def moats(playhead):
    walls = playhead.state.net.walls
    every = ((frozenset(walls.members_of(wall).tolist()), walls.moats[wall]) for wall in range(walls.size[0]))
    return {members: moat for members, moat in every if moat > 0}


def cut(x, members):
    inside = np.isin(np.arange(len(x)), list(members))
    return x[inside][:, ~inside].sum()


def energy(playhead, x):
    learned, excess = playhead.state.net.learned, x.sum(axis=1) - 2
    at_cities = learned.penalties @ excess**2 / 2 + learned.thresholds @ excess
    at_walls = sum(moat * (2 - cut(x, members)) for members, moat in moats(playhead).items())
    return (playhead.solver.distinct.distances * x).sum() / 2 + at_cities + at_walls


def with_road(x, a, b, value):
    x = x.copy()
    x[a, b] = x[b, a] = value
    return x


@pytest.mark.parametrize("shape", ["uniform", "clustered", "no road"])
def test_neurons_only_descend_and_coefficients_only_climb_or_fade(shape):
    playhead, events = started(shaped(shape, 22, 1)), set()
    scale = playhead.state.net.learned.spacings.mean()
    for step in range(1, 2500):
        before, playhead = playhead, playhead.copy()
        playhead.advance({STEP: step})
        if before.ended:
            break
        event, old, x = playhead.state.progress.event, neurons(before), neurons(playhead)
        thresholds, penalties = np.subtract(playhead.state.net.learned[:2], before.state.net.learned[:2])
        old_moats, new_moats, excess = moats(before), moats(playhead), x.sum(axis=1) - 2
        events.add(event)
        assert playhead.state.progress.energy == pytest.approx(energy(playhead, x), abs=1e-7 * scale)
        if event == cycle.FLIPPED:
            assert np.abs(x - old).sum() == 2
            assert energy(playhead, x) < energy(playhead, old)
        else:
            assert (x == old).all()
        if event == cycle.LEARNED:
            assert (np.sign(thresholds) == np.sign(excess)).all()
            assert ((penalties > 0) == (excess != 0)).all()
            for members in {*old_moats, *new_moats}:
                change = new_moats.get(members, 0) - old_moats.get(members, 0)
                assert np.sign(change) == np.sign(2 - cut(x, members))
        else:
            assert (not thresholds.any(), new_moats) == (True, old_moats)
            assert (penalties <= 0).all() if event == cycle.FADED else not penalties.any()
    assert events >= {cycle.FLIPPED, cycle.LEARNED, cycle.FADED, cycle.NEW_TOUR, cycle.REWIRED}


def test_at_a_minimum_no_road_with_a_neuron_can_lower_the_energy_and_the_shown_sum_is_its_change():
    playhead = started(shaped("clustered", 16, 2))
    for minimum in (1, 5, 20, 45, 80):
        playhead.advance({MINIMUM: minimum})
        x, net = neurons(playhead), playhead.state.net
        for a, b in net.roads.ends.tolist():
            change = energy(playhead, with_road(x, a, b, 1)) - energy(playhead, with_road(x, a, b, 0))
            length, discs, widths, penalties = worked_step.road_sum(net, playhead.solver.rule, a, b)
            assert length - discs - widths + penalties == pytest.approx(change, abs=1e-9 * length)
            assert change * (1 - 2 * x[a, b]) > -1e-9 * length


def test_a_learning_step_can_be_redone_from_its_table():
    playhead, kinds = started(shaped("clustered", 20, 3)), set()
    for step in range(1, 400):
        playhead.advance({STEP: step})
        if playhead.state.progress.event == cycle.LEARNED:
            rates = cycle.present_rates(playhead.solver.rule, playhead.state.progress)
            for lesson in worked_step.lessons(playhead.state.net, rates, playhead.solver.picture.names):
                after = lesson.before + lesson.rate * lesson.size * lesson.slope
                assert lesson.after == pytest.approx(max(after, 0) if lesson.symbol == "μ" else after)
                kinds.add(lesson.symbol)
    assert kinds == {"λ", "A", "μ"}


@pytest.mark.parametrize("count", [30, 700])
def test_a_tour_is_exactly_the_roads_that_fire(count):
    playhead = started(presets.uniform(count, seed=2))
    for tours in range(1, 4):
        playhead.advance({MOMENT: tours})
        tour, x = playhead.state.tour, neurons(playhead)
        assert sorted(tour) == list(range(count))
        assert (x.sum(), x[tour, np.roll(tour, 1)].sum()) == (2 * count, count)


@pytest.mark.parametrize("shape", SHAPES)
def test_it_comes_near_the_optimum_of_every_shape(shape):
    cities = shaped(shape, 40, 99)
    assert solve(cities, NAME).length <= 1.01 * optimum(cities).length


def test_it_claims_a_proof_only_at_the_optimum():
    proofs = 0
    for seed in range(40):
        cities = presets.uniform(9, seed=seed)
        playhead = started(cities)
        playhead.advance({STEP: 20_000})
        if "none is shorter" in str(playhead.solver.observe(playhead.state, None).sentence):
            proofs += 1
            assert cities.length(playhead.state.tour) == pytest.approx(optimum(cities).length)
    assert proofs > 5


def test_without_moats_loops_stay_and_no_tour_is_reported():
    result = solve(presets.clusters(24, seed=3), NAME, moat_rate=0)
    assert (result.status, result.tour) == ("invalid", None)


def test_pricing_finds_the_cheapest_roads_under_discs_and_moats():
    playhead = started(shaped("tight clusters", 150, 4))
    while playhead.state.progress.event != cycle.REWIRED:
        playhead.advance({STEP: playhead.step + 1})
    net, prices = playhead.state.net, playhead.solver.problem.distances.copy()
    prices += net.learned.thresholds + net.learned.thresholds[:, None] + np.diag(np.full(150, np.inf))
    for members, moat in moats(playhead).items():
        inside = np.isin(np.arange(150), list(members))
        prices -= moat * (inside != inside[:, None])
    cheapest = np.column_stack([np.arange(150).repeat(3), np.argsort(prices)[:, :3].ravel()])
    assert np.isin(road_keys(cheapest, 150), road_keys(net.roads.ends, 150)).all()


def test_the_only_tour_of_a_matrix_is_found_among_missing_roads():
    tour = np.random.default_rng(0).permutation(60)
    matrix = np.full((60, 60), 999_999.0) * (1 - np.eye(60))
    matrix[tour, np.roll(tour, 1)] = matrix[np.roll(tour, 1), tour] = 7
    assert solve(Cities(metric="matrix", matrix=matrix), NAME).length == 420


def test_cities_at_one_point_share_their_neurons():
    points = presets.uniform(30).points
    crowd = Cities(points=np.random.default_rng(0).permutation(points.repeat(20, axis=0)))
    assert solve(crowd, NAME).length == pytest.approx(optimum(Cities(points=points)).length, rel=0.005)


def test_a_late_step_costs_no_more_on_a_large_map():
    def work_a_step(count):
        playhead = started(presets.uniform(count))
        playhead.advance({ROUND: 150})
        before = playhead.count(WORK), playhead.step
        playhead.advance({STEP: playhead.step + 30_000})
        return (playhead.count(WORK) - before[0]) / (playhead.step - before[1])

    assert work_a_step(4000) < 3 * work_a_step(400)


def test_moats_that_swap_two_loops_do_not_hold_the_network_for_ever():
    playhead = started(shaped("uniform", 50, 4), moat_rate=0.05, roads=6)
    playhead.advance({STEP: 300_000, MOMENT: 1})
    assert playhead.best_tour is not None


def test_any_road_can_be_set_by_hand_and_its_cities_show_the_fault():
    cities = presets.circle(40)
    playhead = started(cities)
    playhead.advance({MOMENT: 1})

    def setting(*values):
        edit = Edit(step=playhead.step, action=Action(name="set-neuron", values=values))
        edited = Playhead(playhead.run.changed(edits=[edit]))
        edited.advance({STEP: playhead.step})
        return {type(each): each for each in edited.solver.observe(edited.state, None).layers}

    far = int(cities.distances[0].argmax())
    layers = setting(0, far, 1)
    assert layers[Matrix].values[0, far] == layers[Matrix].values[far, 0] == 1
    assert (layers[Marks].cities.tolist(), layers[Marks].counts.tolist()) == ([0, far], [1, 1])
    assert layers[Discs].radii[-40:] == pytest.approx(np.maximum(0, -playhead.state.net.learned.thresholds))
    with pytest.raises(InputError, match="two different places"):
        setting(3, 3, 1)

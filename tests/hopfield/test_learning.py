"""The learning network: its rule, its cycle, and what it finds."""

import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.maps import SHAPES, shaped
from solvers import Cities, optimum, solve
from solvers.clock import MINIMUM, ROUND, STEP, WORK
from solvers.hopfield.learning import cycle, sampling
from solvers.hopfield.learning.dynamics import EDGE, ROW, THRESHOLD
from solvers.hopfield.readout import tour_of
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.solver import Action
from solvers.trace import NO_TRACE, new_trace
from solvers.view import Edges, Table
from tests.hopfield.potts import energy

NAME = "hopfield-learning"


def started(cities, seed=0, trace=NO_TRACE, edits=(), **settings):
    return Playhead(new_run(cities, NAME, settings, seed).changed(edits=edits), trace)


def view(playhead, focus=None):
    return playhead.solver.observe(playhead.state, focus)


def steps_that(playhead, stage, count):
    """The learner before and after each of the next steps that end in this stage."""
    while count:
        before = copy.deepcopy(playhead.state.learner)
        playhead.advance({ROUND: playhead.count(ROUND) + 1})
        if playhead.state.learner.progress.stage == stage:
            yield before, playhead.state.learner
            count -= 1


def slope(learner, kind, i, k):
    """The energy's derivative by one coefficient, from finite differences."""
    energies = []
    for nudge in (1e-4, -1e-4):
        nudged = copy.deepcopy(learner.learned)
        if kind == EDGE:
            nudged.edges[i, k] = nudged.edges[k, i] = nudged.edges[i, k] + nudge
        else:
            nudged[kind][i] += nudge
        energies.append(energy(nudged, learner.neurons.y))
    return (energies[0] - energies[1]) / 2e-4


@given(
    shape=st.sampled_from(["uniform", "clustered", "duplicates", "no road"]),
    count=st.integers(5, 9),
    seed=st.integers(0, 1000),
    temperature=st.sampled_from([0, 0.2, 0.5]),
)
def test_each_increment_is_its_rate_times_the_derivative_of_the_plotted_energy(
    shape, count, seed, temperature
):
    playhead = started(shaped(shape, count, seed), seed, temperature=temperature)
    p = playhead.solver.parameters
    for before, after in steps_that(playhead, cycle.LIFTED, 6):
        a = before.learned.rows
        rates = {
            EDGE: p.edge_rate * np.minimum.outer(a, a),
            ROW: np.diag(p.row_rate * a),
            THRESHOLD: np.diag(p.threshold_rate * a),
        }
        expected = copy.deepcopy(before.learned)
        for kind, i, k, noise in after.changes.entries[["kind", "city", "other", "noise"]][
            : after.changes.used[0]
        ]:
            assert 0 <= noise <= 2
            increment = rates[kind][i, k] * noise * slope(before, kind, i, k)
            if kind == EDGE:
                expected.edges[i, k] = expected.edges[k, i] = expected.edges[i, k] + increment
            else:
                expected[kind][i] += increment
        for found, wanted in zip(after.learned, expected, strict=True):
            assert found == pytest.approx(wanted, rel=1e-6, abs=1e-6)
        assert np.array_equal(after.neurons.y, before.neurons.y)
        plotted = view(playhead).levels[sampling.ENERGY]
        assert plotted == pytest.approx(energy(after.learned, after.neurons.y))
        assert plotted > energy(before.learned, before.neurons.y)


@pytest.mark.parametrize("count", [12, 30])
def test_the_temperature_never_changes_and_the_chart_rises_only_by_learning(count):
    trace = new_trace(len(sampling.SERIES))
    playhead = started(presets.uniform(count), trace=trace)
    playhead.advance({STEP: 1700}, trace)
    curve = trace.curve(sampling.ENERGY)
    rises, roles = np.diff(curve["value"]), curve["role"][1:]
    assert trace.thinnings == 0
    assert set(trace.curve(sampling.TEMPERATURE)["value"]) == {
        np.float32(playhead.run.parameters["temperature"])
    }
    assert rises[roles == Role.STATE].max() < 1e-5
    assert rises[roles == Role.LIFT].min() > 0
    assert Role.HEAT not in roles


def test_the_best_tour_has_no_say_in_what_happens_next():
    playhead = started(presets.uniform(12, seed=1))
    playhead.advance({MINIMUM: 30})
    twin = playhead.copy()
    twin.state.best[:], twin.state.clock.best_length = np.arange(12), 1e-3
    for each in (playhead, twin):
        each.advance({MINIMUM: 300})
    assert np.array_equal(playhead.state.learner.neurons.y, twin.state.learner.neurons.y)


@pytest.mark.parametrize(
    ("rate", "kind"), [("edge_rate", EDGE), ("row_rate", ROW), ("threshold_rate", THRESHOLD)]
)
def test_each_kind_of_coefficient_can_be_switched_off(rate, kind):
    playhead = started(presets.classic(), **{rate: 0, "rows": 3})
    playhead.advance({MINIMUM: 40})
    pairs = zip(playhead.state.learner.learned[:3], playhead.solver.setup.rule.original, strict=False)
    assert [np.array_equal(*pair) for pair in pairs] == [each == kind for each in range(3)]


def test_fading_takes_coefficients_part_of_the_way_back():
    playhead = started(presets.uniform(12, seed=1))
    original, p = playhead.solver.setup.rule.original, playhead.solver.parameters
    for before, after in steps_that(playhead, cycle.FADED, 10):
        lifts = before.learned.edges - original.edges
        assert after.learned.edges - original.edges == pytest.approx((1 - p.fading) * lifts, abs=1e-9)
        kept = (after.learned.rows - p.rows) / (before.learned.rows - p.rows)
        assert kept == pytest.approx(kept[0], abs=1e-3)
        assert 1 - 2 * p.row_fading <= kept[0] <= 1


@pytest.mark.parametrize("count", [10, 20])
@pytest.mark.parametrize("stage", [cycle.LIFTED, cycle.FADED])
def test_a_step_can_be_redone_from_its_table(count, stage):
    playhead, seen = started(presets.uniform(count)), 0
    for _, learner in steps_that(playhead, stage, 8):
        [table] = [each for each in view(playhead).layers if isinstance(each, Table)]
        for row in table.rows:
            before, rate, noise, derivative, after = (float(each.replace("−", "-")) for each in row.cells[1:])
            assert before + rate * noise * derivative == pytest.approx(after, rel=0.01, abs=0.003)
            if row.cells[0].startswith("A "):
                city = playhead.run.problem.labels.index(row.cells[0][2:])
                assert after == pytest.approx(learner.learned.rows[city], abs=0.001)
                seen += 1
    assert seen


def test_a_lift_at_a_tour_marks_all_its_edges():
    playhead = started(presets.uniform(12, seed=1))
    learner = next(after for _, after in steps_that(playhead, cycle.LIFTED, 99) if after.progress.length < 99)
    lifted, standing = (
        each for each in view(playhead).layers if isinstance(each, Edges) and each.role == Role.LIFT
    )
    assert {*map(tuple, standing.pairs)} & {*map(tuple, lifted.pairs)}
    tour = tour_of(learner.neurons.y)
    assert set(map(frozenset, lifted.pairs)) == set(map(frozenset, zip(tour, np.roll(tour, 1), strict=True)))


def test_every_best_tour_is_what_the_neurons_spell_and_is_announced():
    playhead, bests = started(presets.uniform(15, seed=2)), [None]
    for minimum in range(1, 100):
        playhead.advance({MINIMUM: minimum})
        improved = playhead.best_length != bests[-1]
        assert ("shorter tour" in str(view(playhead).sentence)) == (improved and len(bests) > 1)
        if improved:
            assert np.array_equal(playhead.best_tour, tour_of(playhead.state.learner.neurons.y))
            bests.append(playhead.best_length)
    assert len(bests) > 2


@pytest.mark.parametrize("count", [10, 15])
def test_most_minima_of_a_small_map_are_tours(count):
    lengths = []
    for seed in range(20):
        playhead = started(presets.uniform(count, seed), seed)
        for minimum in range(1, 51):
            playhead.advance({MINIMUM: minimum})
            lengths.append(playhead.state.learner.progress.length)
    assert np.isfinite(lengths).mean() > 0.5


def test_without_learning_it_stays_until_the_rate_is_raised():
    cities = presets.uniform(15, seed=3)
    stuck = started(cities, rate=0, rows=4)
    stuck.advance({MINIMUM: 9})
    assert (stuck.count(MINIMUM), stuck.status) == (1, "finished")
    assert "learning rate" in view(stuck).sentence.text.advice[0].text.en
    freed = started(cities, rate=0, rows=4, edits=[Edit(step=stuck.step, parameters={"rate": 1})])
    freed.advance({MINIMUM: 100})
    assert freed.best_length < stuck.best_length


@pytest.mark.parametrize("way_out", [{"warming": 1}, {"restart": True}])
def test_the_comparisons_escape_without_changing_a_weight(way_out):
    playhead = started(presets.uniform(12, seed=3), rate=0, rows=3, **way_out)
    playhead.advance({MINIMUM: 1})
    first = playhead.state.clock.best_length
    playhead.advance({MINIMUM: 200})
    assert playhead.best_length < first
    assert all(map(np.array_equal, playhead.state.learner.learned, playhead.solver.setup.rule.original))


def test_a_tour_built_by_hand_is_held_and_can_be_broken():
    tour = [3, 0, 5, 1, 4, 2]
    clicks = [(city, stop, 1) for stop, city in enumerate(tour)] + [(3, 0, 0)]
    edits = [Edit(step=0, action=Action(name="set-neuron", values=click)) for click in clicks]
    built, broken = (started(presets.uniform(6), edits=each) for each in (edits[:-1], edits))
    assert tour_of(built.state.learner.neurons.y).tolist() == tour
    assert view(built).levels[sampling.ROW_TERM] == pytest.approx(0)
    assert tour_of(broken.state.learner.neurons.y) is None
    assert view(broken).levels[sampling.ROW_TERM] > 0


def test_the_numbers_shown_for_a_neuron_are_its_next_update():
    playhead = started(presets.classic())
    playhead.advance({STEP: 13})
    predicted = [float(str(view(playhead, (city, 3)).detail[-1]).split()[-1]) for city in range(10)]
    playhead.advance({STEP: 14})
    assert predicted == pytest.approx(playhead.state.learner.neurons.y[:, 3], abs=0.006)


@pytest.mark.parametrize("count", [14, 20])
@pytest.mark.parametrize("scale", [2.0**-60, 2.0**70])
def test_the_scale_of_the_map_changes_nothing(count, scale):
    points = presets.uniform(count, seed=4).points
    plain, scaled = (solve(each, NAME, steps=100_000) for each in (points, points * scale))
    assert (scaled.tour, scaled.length) == (plain.tour, plain.length * scale)


@pytest.mark.parametrize("count", [9, 18])
@pytest.mark.parametrize("shape", SHAPES)
def test_it_reaches_the_optimum_of_small_maps(shape, count):
    for seed in range(2):
        cities = shaped(shape, count, seed)
        playhead, shortest = started(cities, seed), optimum(cities).length
        while playhead.state.clock.best_length > shortest * (1 + 1e-9) and playhead.count(WORK) < 5e9:
            playhead.advance({WORK: playhead.count(WORK) + 10**7})
        assert playhead.best_length == pytest.approx(shortest, rel=1e-9)


@pytest.mark.parametrize("piles", [(19, 1), (10, 10), (12, 5, 3), (6, 4, 2)])
@pytest.mark.slow
def test_cities_piled_on_a_few_points_get_the_shortest_tour(piles):
    corners = np.array([[0, 0], [3, 0], [3, 4]], float)[: len(piles)]
    result = solve(Cities(points=np.repeat(corners, piles, axis=0)), NAME)
    assert result.length == pytest.approx(6 if len(piles) == 2 else 12)


def test_a_missing_road_is_avoided_even_where_the_way_round_it_is_short():
    """Only the cities in file order have roads, and the first city to all."""
    distances, zigzag = Cities(points=presets.circle(9).points * 100).distances, np.arange(9)
    matrix = np.full((9, 9), 999999.0) * (1 - np.eye(9))
    for ends in ((zigzag, np.roll(zigzag, 1)), (np.roll(zigzag, 1), zigzag), (0, zigzag), (zigzag, 0)):
        matrix[ends] = distances[ends]
    cities = Cities(metric="matrix", matrix=matrix)
    assert solve(cities, NAME).length == pytest.approx(optimum(cities).length)

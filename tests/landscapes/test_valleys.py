import numpy as np
import pytest

from solvers.clock import MINIMUM, STEP
from solvers.hopfield.readout import tour_of
from solvers.landscapes.valleys import PLACES, Valleys
from solvers.problems import presets
from solvers.problems.samples import sample
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.reading import HasEnergy
from solvers.runs.run import new_run
from solvers.runs.timeline import Timeline
from tests.runs.test_timeline import go
from tests.states import fingerprint

LEARNING = new_run(presets.uniform(14, 283), "hopfield-learning", {"rows": 2.5}, 35)
NETWORKS = [name for name in SOLVERS if issubclass(solver_class(name), HasEnergy)]


def free_energy(coefficients, y):
    """The learning network's F, written out."""
    w, a, thresholds, (temperature,) = coefficients
    excess = y.sum(axis=1) - 1
    distance = np.einsum("ij,ik,kj", y, w, np.roll(y, -1, axis=1))
    rows = a @ (excess**2 + (y * (1 - y)).sum(axis=1)) / 2
    return distance + rows + thresholds @ excess + temperature * (y[y > 0] * np.log(y[y > 0])).sum()


def at_minimum(run, count):
    playhead = Playhead(run)
    playhead.advance({MINIMUM: count})
    return playhead


def test_the_ground_is_the_energy_along_straight_cuts_between_four_minima():
    corners = np.array([at_minimum(LEARNING, count).state.learner.neurons.y for count in (1, 2, 3, 4)])
    timeline = Timeline(LEARNING)
    go(timeline, STEP, at_minimum(LEARNING, 3).step - 1)
    ground, _ = Valleys().at(timeline)
    shares = np.maximum(0, 1 - abs(PLACES[:, None] - np.arange(-1, 3)))
    states = np.tensordot(shares, corners, 1)
    learned = timeline.playhead.state.learner.learned
    assert ground.energies == pytest.approx([free_energy(learned, y) for y in states])
    faded = at_minimum(LEARNING, 2)
    faded.advance({STEP: faded.step + 1})
    assert ground.ghost == pytest.approx([free_energy(faded.state.learner.learned, y) for y in states])


def test_the_ball_rests_is_lifted_with_its_well_and_rolls_into_the_next():
    timeline, valleys = Timeline(LEARNING), Valleys()
    ground, ball = valleys.at(timeline)
    assert [well.kind for well in ground.wells] == ["start", "ahead", "ahead", "ahead"]
    assert ball.place == -1
    go(timeline, MINIMUM, 1)
    ground, resting = valleys.at(timeline)
    assert (resting.place, ground.ghost) == (0, None)
    assert [well.length for well in ground.wells] == [None, timeline.playhead.best_length, None, None]
    go(timeline, STEP, timeline.count(STEP) + 1)
    ground, lifted = valleys.at(timeline)
    assert lifted.place == 0
    assert ground.ghost[PLACES == 0] == resting.energy < lifted.energy == ground.energies[PLACES == 0]
    go(timeline, MINIMUM, 2)
    ground, ball = valleys.at(timeline)
    assert ball == (1, ground.energies[PLACES == 1])
    assert ground.wells[2].length == LEARNING.problem.length(
        tour_of(timeline.playhead.state.learner.neurons.y)
    )


@pytest.mark.parametrize("name", NETWORKS)
def test_the_ball_has_the_charted_energy_however_its_step_was_reached(name):
    kind = solver_class(name).problem_kinds[0]
    problem = presets.classic() if kind == "cities" else sample(kind)
    timeline, valleys = Timeline(new_run(problem, name, seed=1)), Valleys()
    for step in (0, 3, 150, 151, 400, 2500, 900, 20):
        timeline.jump_before(STEP, step)
        go(timeline, STEP, step)
        playhead = timeline.playhead
        untouched = fingerprint(playhead)
        (ground, ball), (afresh, _) = valleys.at(timeline), Valleys().at(timeline)
        assert fingerprint(timeline.playhead) == untouched
        assert ball.energy == pytest.approx(playhead.solver.observe(playhead.state, None).levels[0])
        assert (ground.energies.tolist(), ground.wells) == (afresh.energies.tolist(), afresh.wells)


@pytest.mark.parametrize("name", ["hopfield", "hopfield-binary"])
def test_a_last_minimum_is_a_well_with_no_other_ahead(name):
    timeline = Timeline(new_run(presets.classic(), name, seed=1))
    go(timeline, MINIMUM, 1)
    ground, ball = Valleys().at(timeline)
    assert [well.place for well in ground.wells] == [-1, 0]
    assert PLACES[ground.energies.argmin()] == ball.place == 0

import numpy as np
import pytest

from solvers import solve
from solvers.clock import REST, ROUND, STEP
from solvers.hopfield.chaotic import dynamics, sampling
from solvers.hopfield.engines.sigmoid.neurons import set_state
from solvers.hopfield.readout import tour_of
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from solvers.solver import Action
from solvers.trace import NO_TRACE, new_trace
from solvers.view import Plot


def started(**settings):
    playhead = Playhead(new_run(presets.classic(), "chaotic", settings))
    return playhead, playhead.state.chaos


def view(playhead, focus=None):
    return playhead.solver.observe(playhead.state, focus)


def test_a_sweep_follows_the_formula():
    playhead, chaos = started()
    x, y, d = chaos.network.x.copy(), chaos.network.y.copy(), playhead.solver.distances
    for i, j in np.ndindex(10, 10):
        u = 1 - y[i].sum() - y[:, j].sum() + 2 * y[i, j] - d[i] @ (y[:, j - 1] + y[:, (j + 1) % 10])
        x[i, j] = 0.9 * x[i, j] + 0.015 * u - 0.08 * (y[i, j] - 0.65)
        y[i, j] = 1 / (1 + np.exp(-x[i, j] / 0.004))
    playhead.advance({ROUND: 1})
    assert chaos.network.x == pytest.approx(x)
    assert chaos.progress.feedback == pytest.approx(0.08 * 0.997)


@pytest.mark.parametrize(("feedback", "chaotic"), [(0.08, True), (0, False)])
def test_self_feedback_makes_a_tiny_difference_grow(feedback, chaotic):
    (one, first), (other, second) = started(feedback=feedback), started(feedback=feedback)
    set_state(second.network, 4, 4, second.network.x[4, 4] + 1e-12, dynamics.STEEPNESS)
    for playhead in (one, other):
        playhead.advance({ROUND: 150, REST: 1})
    assert (np.abs(first.network.y - second.network.y).max() > 1e-3) == chaotic


def test_the_energy_also_rises():
    playhead, _ = started()
    trace = new_trace(7)
    playhead.advance({ROUND: 100}, trace)
    assert (np.diff(trace.curve(sampling.ENERGY)["value"]) > 0).sum() > 20


def test_most_random_maps_get_a_tour():
    results = [solve(presets.uniform(12, seed), "chaotic", seed=seed) for seed in range(200, 220)]
    assert sum(result.tour is not None for result in results) >= 17


def test_it_rests_on_its_neurons_tour_and_then_starts_again():
    playhead, chaos = started()
    playhead.advance({REST: 1})
    assert tour_of(chaos.network.y).tolist() == playhead.best_tour.tolist()
    playhead.advance({STEP: playhead.step + 1})
    assert (playhead.status, chaos.progress.feedback) == ("running", 0.08)


def test_the_bifurcation_trace_is_bounded_and_true():
    playhead, chaos = started(decay=0.0002)
    outputs = []
    for sweep in range(1, 1501):
        playhead.advance({ROUND: sweep})
        outputs.append(chaos.network.y[0, 0])
    dots = next(layer for layer in view(playhead).layers if isinstance(layer, Plot)).lines[0]
    assert (dots.x[0], dots.x[-1]) == (0, 1499)
    assert len(dots.x) <= sampling.HISTORY
    assert dots.y.tolist() == [outputs[int(sweep)] for sweep in dots.x]


def test_the_numbers_shown_are_those_of_the_next_update():
    playhead, chaos = started()
    playhead.advance({STEP: 523})
    shown = str(view(playhead, (2, 3)).detail[2])
    playhead.advance({STEP: 524})
    assert shown.replace("−", "-").endswith(f"= {chaos.network.x[2, 3]:+.4f}")


def test_a_neuron_set_by_hand_raises_the_penalties_and_is_traced():
    playhead, _ = started()
    playhead.advance({REST: 1})
    city, before = playhead.best_tour[0], view(playhead).levels
    playhead.solver.act(playhead.state, Action(name="set-neuron", values=(city, 5, 1)), NO_TRACE)
    for term in (sampling.ROW_TERM, sampling.COLUMN_TERM):
        assert view(playhead).levels[term] > before[term] + 0.3
    assert (playhead.state.probe.traced.city, playhead.state.probe.traced.stop) == (city, 5)


def test_neurons_that_are_all_faint_are_not_taken_for_settled():
    points = np.vstack([presets.uniform(19).points, [[100, 100]]])
    assert solve(points, "chaotic").tour is not None

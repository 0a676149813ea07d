import numpy as np
import pytest

from benchmarks.dense_sweep import sweep_in_turn
from solvers import solve
from solvers.clock import MINIMUM, STEP
from solvers.hopfield.engines.sigmoid.sweep import neuron_at
from solvers.hopfield.plain import sampling
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from solvers.trace import new_trace
from tests.discrete.runs import click


def view(playhead, focus=None):
    return playhead.solver.observe(playhead.state, focus)


@pytest.mark.parametrize("cities", [6, 15, 40])
def test_the_defaults_mostly_end_on_a_tour(cities):
    results = [solve(presets.uniform(cities, seed), "hopfield", seed=seed) for seed in range(20)]
    assert sum(result.tour is not None for result in results) >= 12


def test_it_stops_where_every_neuron_agrees_with_its_input_and_plots_a_fall():
    trace = new_trace(12)
    playhead = Playhead(new_run(presets.classic(), "hopfield"), trace)
    playhead.advance({}, trace)
    network = playhead.state.descent.network
    x, y = network.x.copy(), network.y.copy()
    sweep_in_turn(x, y, playhead.solver.setup, list(np.ndindex(10, 10)))
    assert np.abs(y - network.y).max() < 1e-3
    assert (playhead.count(MINIMUM), view(playhead).phase) == (1, 1)
    curve = trace.curve(sampling.FREE_ENERGY)["value"]
    assert len(curve) > 100
    assert (np.diff(curve) <= 0).all()


def test_too_much_distance_weight_is_named():
    playhead = Playhead(new_run(presets.classic(), "hopfield", {"distance_weight": 4}))
    playhead.advance({})
    assert playhead.status == "invalid"
    assert view(playhead).sentence.advice[-1].needs == "parameter:distance_weight"


def test_the_detail_foretells_an_update_and_then_reports_it():
    playhead = Playhead(new_run(presets.classic(), "hopfield"))
    playhead.advance({STEP: 437})
    neuron = neuron_at(37, 10)
    foretold = [str(line) for line in view(playhead, neuron).detail]
    playhead.advance({STEP: 438})
    reported = [str(line) for line in view(playhead).detail]
    assert reported[1:] == [line.replace("will move", "moved") for line in foretold[1:]]
    assert reported[3].endswith(f"= {playhead.state.descent.network.y[neuron]:.2f}")


def test_a_neuron_set_by_hand_moves_the_penalties_and_wakes_the_network():
    settled = Playhead(new_run(presets.uniform(8), "hopfield"))
    settled.advance({})
    y = settled.state.descent.network.y
    city, stop = np.unravel_index(y.argmin(), y.shape)
    edited = Playhead(settled.run.changed(edits=[click("set-neuron", city, stop, 1, step=settled.step)]))
    edited.advance({STEP: settled.step})
    for term in (sampling.ROW_TERM, sampling.COLUMN_TERM, sampling.DISTANCE_TERM):
        assert view(edited).levels[term] > view(settled).levels[term] + 0.1
    assert "visited twice" in str(view(edited).sentence)
    edited.advance({})
    assert edited.count(MINIMUM) == 2

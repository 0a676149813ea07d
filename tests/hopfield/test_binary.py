import numpy as np
import pytest

from solvers import Cities
from solvers.clock import REST, STEP
from solvers.hopfield.binary.sampling import ENERGY
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from solvers.trace import new_trace
from tests.discrete.runs import click, view


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_the_default_network_descends_to_a_valid_tour(scale):
    for seed in range(10):
        points = presets.uniform(5 + 3 * seed, seed).points * scale
        trace = new_trace(5)
        playhead = Playhead(new_run(Cities(points=points), "hopfield-binary", seed=seed), trace)
        playhead.advance({REST: 1}, trace)
        assert playhead.status == "finished"
        assert (np.diff(trace.curve(ENERGY)["value"]) <= 0).all()


def test_synchronous_updates_cycle_on_the_grid():
    playhead = Playhead(new_run(presets.classic(), "hopfield-binary", {"update": "synchronous"}))
    playhead.advance({STEP: 1000})
    assert playhead.status == "cycling"
    assert "two states alternate" in str(view(playhead).sentence)


@pytest.mark.parametrize("name", ["hopfield-binary", "boltzmann"])
def test_the_penalties_respond_to_a_tour_built_and_broken_by_hand(name):
    built = [click("set-neuron", city, stop, city == stop) for city in range(5) for stop in range(5)]
    for edits, penalties, words in (
        (built, (0, 0), "valid tour"),
        ([*built, click("set-neuron", 0, 2, 1)], (0.5, 1.5), "visited twice"),
    ):
        run = new_run(presets.uniform(5), name, {"column_weight": 3})
        seen = view(Playhead(run.changed(edits=edits)))
        assert (seen.levels[1], seen.levels[2]) == penalties
        assert words in str(seen.sentence)

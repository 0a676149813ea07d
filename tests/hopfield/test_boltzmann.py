import numpy as np

from solvers import solve
from solvers.clock import REST, STEP
from solvers.hopfield.binary.sampling import ENERGY
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from solvers.trace import new_trace


def test_only_uphill_flips_take_the_colour_of_heat_and_cooling_begins_again():
    trace = new_trace(8)
    playhead = Playhead(new_run(presets.uniform(5), "boltzmann", {"sweeps": 30, "temperature": 0.4}), trace)
    playhead.advance({REST: 1}, trace)
    curve = trace.curve(ENERGY)
    assert np.array_equal(np.diff(curve["value"]) > 0, curve["role"][1:] == Role.HEAT)
    assert (curve["role"] == Role.HEAT).sum() == playhead.state.cooling.uphill > 0
    assert playhead.state.cooling.temperature == 0
    playhead.advance({STEP: playhead.step + 1})
    assert (playhead.status, playhead.state.cooling.temperature) == ("running", 0.4)


def test_cooling_finds_shorter_tours_than_descending():
    for seed in range(5):
        cities = presets.uniform(12, 50 + seed)
        assert solve(cities, "boltzmann").length < solve(cities, "hopfield-binary").length

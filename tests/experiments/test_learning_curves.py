import numpy as np
import pytest

from solvers.clock import MINIMUM
from solvers.hopfield.readout import tour_of
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from tests.experiments.trials import carried_out, plan

CLASSIC = presets.classic()


def _valid_at_minima(seed, settings, count):
    playhead = Playhead(new_run(CLASSIC, "hopfield-abd", settings, seed))
    for minimum in range(1, count + 1):
        playhead.advance({MINIMUM: minimum})
        yield tour_of(playhead.state.descent.network.y) is not None, playhead.best_tour is not None


def test_learning_curves_follow_the_state_and_the_best():
    settings = {"learning_rate": 0.2}
    contenders = [{"solver": "hopfield-abd", "settings": settings}, {"solver": "hopfield"}]
    learner, plain = carried_out(plan(contenders=contenders, learning_steps=8)).summary()["groups"]
    state, best = np.mean([list(_valid_at_minima(seed, settings, 9)) for seed in range(20)], axis=0).T
    assert len(set(state)) > 1
    assert learner["learning"]["state"]["valid"] == pytest.approx(state)
    assert learner["learning"]["best"]["valid"] == pytest.approx(best)
    assert plain["learning"]["state"]["valid"] == [plain["valid"]["share"]] * 9

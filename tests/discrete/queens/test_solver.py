from itertools import combinations

import numpy as np
import pytest

from solvers import solve
from solvers.clock import STEP
from solvers.discrete.queens.dynamics import ENERGY, LIFT
from solvers.problems.networks import Queens
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from tests.states import fingerprint


def is_solution(neurons, size):
    squares = np.argwhere(np.reshape(neurons, (size, size)))
    gaps = (np.abs(a - b) for a, b in combinations(squares, 2))
    return len(squares) == size and all(down and across and down != across for down, across in gaps)


@pytest.mark.parametrize("size", [4, 6, 8, 30])
def test_it_stops_at_a_solution(size):
    for seed in range(5):
        assert is_solution(solve(Queens(size=size), "queens", seed=seed).neurons, size)


def test_without_learning_it_mostly_stays_stuck():
    assert (
        sum(is_solution(solve(Queens(), "queens", seed=seed, rate=0).neurons, 8) for seed in range(20)) < 10
    )


def test_only_a_lift_raises_the_energy_and_single_steps_equal_many():
    run = new_run(Queens(size=6), "queens", seed=1)
    playhead, at_once, energy = Playhead(run), Playhead(run), np.inf
    while not playhead.ended:
        playhead.advance({STEP: playhead.step + 1})
        view = playhead.solver.observe(playhead.state, (1, 2))
        assert view.levels[ENERGY] <= energy + 1e-12 or view.phase == LIFT
        energy = view.levels[ENERGY]
    at_once.advance({})
    assert energy == 0
    assert fingerprint(at_once) == fingerprint(playhead)

"""Parameters at the ends of their ranges, crossed with degenerate problems: a seeded sample."""

import random

import numpy as np
import pytest

from solvers import BinaryProblem, Cities, Colouring, MaxCut, Rule, Sudoku
from solvers.clock import REST, WORK
from solvers.problems import presets
from solvers.problems.binary.queens import Queens
from solvers.problems.networks import Network, Patterns
from solvers.registry import SOLVERS, solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from tests.test_every_solver import AWKWARD, check_best, check_view, variations

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SEVEN = presets.uniform(7).points
DEGENERATE = {
    "cities": [
        *AWKWARD.values(),
        Cities(points=(2 * SEVEN - 1) * 1e30),
        Cities(points=SEVEN * 1e-160),
        Cities(points=np.vstack([SEVEN * 1e-20, [[1e20, 0]]])),
        Cities(metric="EUC_2D", points=0.7 * SEVEN),
        Cities(metric="matrix", matrix=np.zeros((5, 5))),
        Cities(metric="great-circle", points=[[0, 0], [0, 180], [90, 0], [-90, 0], [0, 90], [0, -90]]),
        presets.uniform(60),
    ],
    "network": [
        Network(weights=[[0]], thresholds=[0], start=[1]),
        Network(weights=[[0] * 12] * 12, thresholds=[0] * 12, start=[1] * 12),
        Network(weights=[[1e6, -1e6], [1e6, 1e-320]], thresholds=[-1e6, 0], start=[0, 1]),
    ],
    "patterns": [
        Patterns(side=2, stored=[], cue="0000"),
        Patterns(side=2, stored=["0000"] * 100, cue="1111"),
        Patterns(side=20, stored=["01" * 200, "10" * 200], cue="0" * 400),
    ],
    "queens": [Queens(size=4), Queens(size=6), Queens(size=100)],
    "sudoku": [Sudoku(puzzle="0" * 81), Sudoku(puzzle="12345678" + "0" * 73)],
    "colouring": [Colouring(vertices=count, edges=[(0, 1)][:count], colours=1) for count in (0, 2)],
    "max-cut": [MaxCut(vertices=0, edges=[]), MaxCut(vertices=3, edges=[(0, 0, 1e15), (1, 2, 1e-300)])],
    "binary": [
        BinaryProblem(neurons=1),
        BinaryProblem(neurons=2, cost=[1e15, 0], rules=[Rule(name="too many", neurons=[0, 1], exactly=3)]),
        BinaryProblem(neurons=2, rules=[Rule(name="of none", neurons=[], exactly=1)]),
    ],
}


@pytest.mark.parametrize("name", SOLVERS)
def test_extreme_settings_on_degenerate_problems_stay_finite(name):
    rng, extremes = random.Random(name), list(variations(name))
    for problem in [each for kind in solver_class(name).problem_kinds for each in DEGENERATE[kind]] * 3:
        settings = rng.choice(extremes) | rng.choice(extremes)
        playhead = Playhead(new_run(problem, name, settings))
        playhead.advance({REST: 1, WORK: 200_000})
        check_view(playhead)
        check_best(playhead)


@pytest.mark.parametrize("count", [2, 3, 30, 1000])
@pytest.mark.parametrize("height", [0, 1])
def test_a_matrix_of_flat_distances_is_laid_out_truly_at_any_size(count, height):
    matrix = Cities(points=presets.uniform(count).points * [1, height]).distances
    layout = Cities(metric="matrix", matrix=matrix).layout
    np.testing.assert_allclose(Cities(points=layout).distances, matrix, atol=1e-9)

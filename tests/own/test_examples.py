from pathlib import Path

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree

from solvers import menu, optimum, solve
from solvers.clock import STEP
from solvers.own import examples
from solvers.own.classical import SENTENCES
from solvers.problems.presets import classic, uniform
from solvers.registry import BUILT_IN, CLASSICAL
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run

FOLDER = Path(examples.__file__).parent


@pytest.mark.parametrize("name", CLASSICAL)
def test_a_classical_method_ends_on_a_tour_and_speaks_both_languages(name):
    for cities in (uniform(7), uniform(4).model_copy(update={"points": np.zeros((4, 2))})):
        playhead = Playhead(new_run(cities, name))
        while not playhead.ended:
            playhead.advance({STEP: playhead.step + 1})
            assert playhead.solver.observe(playhead.state, None).sentence.text in SENTENCES
        assert playhead.status == "finished"


@pytest.mark.parametrize("seed", range(3))
def test_the_guarantees_hold(seed):
    cities = uniform(9, seed)
    assert solve(cities, "branch-and-bound").length == pytest.approx(optimum(cities).length)
    doubled, tree = solve(cities, "double-tree"), minimum_spanning_tree(cities.distances).sum()
    assert doubled.curves["tree"].values[-1] == pytest.approx(tree)
    assert doubled.length <= 2 * tree


def test_the_numpy_network_descends_and_its_learning_finds_a_shorter_tour():
    plain = solve(classic(), FOLDER / "numpy_hopfield.py", temperature=1e-6)
    assert (np.diff(plain.curves["energy"].values) <= 1e-6).all()
    first, later = (solve(classic(), FOLDER / "numpy_learning.py", lessons=each) for each in (0, 100))
    assert later.length < 1.03 * optimum(classic()).length < (first.length or np.inf)


def test_the_menus_list_every_solver_once_with_a_line():
    listed = menu.entries("tours") + menu.entries("networks")
    assert sorted(each.name for each in listed) == sorted(BUILT_IN)
    assert all(each.line.zh for each in listed)

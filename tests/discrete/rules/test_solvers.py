"""The three solvers of binary problems, held to a plain NumPy energy and to brute force."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from benchmarks.puzzles import completions, lowest_value, minimal_sudoku, planted_colouring, random_qubo
from solvers import BinaryProblem, Colouring, MaxCut, Network, Queens, Rule, Sudoku, solve
from solvers.clock import MINIMUM, STEP
from solvers.discrete.rules import sampling
from solvers.problems.samples import sample
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from tests.states import fingerprint

LEARNING = "binary-learning"
every_solver = pytest.mark.parametrize("name", [LEARNING, "binary-descent", "binary-boltzmann"])


def mixed(seed):
    """A cost with pairs, and rules of both kinds with several bounds."""
    rng = np.random.default_rng(seed)
    bounds = [{"exactly": 2}, {"at_most": 1}, {"at_most": 3}, {"exactly": 1}, {"at_most": 0}]
    sizes = (6, 3, 7, 4, 1)
    rules = [
        Rule(name="a rule", neurons=rng.choice(10, size, replace=False), **bound)
        for size, bound in zip(sizes, bounds, strict=True)
    ]
    pairs = np.column_stack([rng.integers(10, size=(15, 2)), rng.normal(size=15)])
    return BinaryProblem(neurons=10, cost=rng.normal(size=10) - 1, pairs=pairs, rules=rules)


def energy(playhead, y):
    problem, net = playhead.run.problem.formulation, playhead.state.net
    excess = problem.rules.sums(y) - problem.rules.targets
    faults = np.where(problem.rules.at_most, excess.clip(0) * (excess + 1), excess**2) / 2
    learned = net.penalties @ faults + net.multipliers @ excess + net.thresholds @ (y[problem.free] - 0.5)
    return problem.cost.of(y) + learned


def state(playhead):
    return playhead.solver.neurons(playhead.state).ravel().astype(int)


@pytest.mark.parametrize("problem", [mixed(0), mixed(3), Queens(size=6), sample("sudoku"), sample("max-cut")])
def test_neurons_only_descend_and_coefficients_only_climb_or_fade(problem):
    playhead = Playhead(new_run(problem, LEARNING, seed=1))
    while playhead.step < 700 and not playhead.ended:
        before, playhead = playhead, playhead.copy()
        playhead.advance({STEP: playhead.step + 1})
        event, old, y = playhead.state.progress.event, state(before), state(playhead)
        net, was = playhead.state.net, before.state.net
        assert net.totals.energy == pytest.approx(energy(playhead, y), abs=1e-9)
        assert net.totals.cost == pytest.approx(problem.formulation.cost.of(y), abs=1e-9)
        assert net.totals.broken == len(problem.broken(y))
        assert np.abs(y - old).sum() == (event == sampling.FLIPPED)
        if event == sampling.FLIPPED:
            assert energy(playhead, y) < energy(before, old)
        if event == sampling.LIFTED:
            rules, excess = problem.formulation.rules, problem.formulation.rules.excesses(y)
            assert ((net.penalties > was.penalties) == (excess != 0)).all()
            assert (np.sign(net.multipliers - was.multipliers) == np.sign(excess) * ~rules.at_most).all()
        for lesson in playhead.solver.lessons(playhead.state):
            assert lesson.after == pytest.approx(lesson.before + lesson.rate * lesson.size * lesson.slope)


def test_at_a_minimum_no_flip_helps_and_the_valleys_show_the_mean_energy():
    playhead, corners = Playhead(new_run(mixed(1), LEARNING)), np.array(list(product((0, 1), repeat=10)))
    for minimum in (1, 30, 300):
        playhead.advance({MINIMUM: minimum})
        y = state(playhead)
        assert min(energy(playhead, y ^ flip) for flip in np.eye(10, dtype=int)) >= energy(playhead, y) - 1e-9
    chances = np.random.default_rng(0).random(10)
    mean = np.where(corners, chances, 1 - chances).prod(axis=1) @ [energy(playhead, each) for each in corners]
    assert playhead.solver.energy_at(playhead.state, chances[None]) == pytest.approx(mean)


@every_solver
@pytest.mark.parametrize("problem", [mixed(2), Queens(size=6)])
def test_single_steps_equal_many(name, problem):
    singly, at_once = (Playhead(new_run(problem, name)) for _ in range(2))
    for step in range(1, 600):
        singly.advance({STEP: step})
        singly.solver.observe(singly.state, (0, step % 12))
    at_once.advance({STEP: singly.step})
    assert fingerprint(at_once) == fingerprint(singly)


def test_learning_solves_a_sudoku_that_descent_does_not():
    puzzle = minimal_sudoku(7)
    (answer,) = completions([int(digit) for digit in puzzle.puzzle])
    assert solve(puzzle).solution == "".join(map(str, answer))
    for stuck in (solve(puzzle, "binary-descent"), solve(puzzle, rate=0)):
        assert (stuck.status, stuck.solution) == ("invalid", None)
        assert stuck.broken


@every_solver
def test_a_full_sudoku_is_its_own_solution(name):
    full = solve(sample("sudoku")).solution
    assert solve(Sudoku(puzzle=full), name).solution == full


def test_it_colours_a_planted_graph():
    graph = planted_colouring(200, 1)
    colours = np.array(solve(graph).solution)
    assert set(colours) == {0, 1, 2}
    assert (colours[graph.ends[:, 0]] != colours[graph.ends[:, 1]]).all()


def test_with_no_solution_it_reports_the_best_state_and_what_is_broken():
    result = solve(Colouring(vertices=4, edges=list(combinations(range(4), 2))), patience=500)
    assert (result.status, result.solution, len(result.broken)) == ("invalid", None, 1)


@pytest.mark.parametrize("size", [4, 6, 8, 30])
def test_queens_do_not_attack(size):
    columns = solve(Queens(size=size), "queens").solution
    assert all(abs(columns[a] - columns[b]) not in (0, b - a) for a, b in combinations(range(size), 2))


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_a_qubos_lowest_value(seed):
    q = random_qubo(14, seed)
    result = solve(BinaryProblem.from_qubo(q), patience=50_000)
    x = np.array(result.solution)
    assert result.value == pytest.approx(x @ q @ x) == pytest.approx(lowest_value(q))


@every_solver
def test_a_cuts_value_is_the_weight_between_the_sides(name):
    edges = [(0, 1, 2.5), (1, 2, -1), (2, 0, 4), (2, 3, 1), (1, 0, 1), (3, 3, 9)]
    result = solve(MaxCut(vertices=5, edges=edges), name)
    assert result.value == sum(weight for a, b, weight in edges if result.solution[a] != result.solution[b])
    assert name == "binary-descent" or result.value == 8.5


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_it_finds_the_cheapest_assignment_at_any_scale(scale):
    prices, x = scale * np.random.default_rng(5).integers(1, 100, (15, 15)), np.arange(225).reshape(15, 15)
    rules = [Rule(name="a line", neurons=line, exactly=1) for line in (*x, *x.T)]
    result = solve(BinaryProblem(neurons=x.shape, cost=prices, rules=rules), patience=3000)
    assert result.value == pytest.approx(prices[linear_sum_assignment(prices)].sum())


def test_a_written_out_network_escapes_from_where_descent_stops():
    weights = [[0, 4, -3], [4, 0, -3], [-3, -3, 0]]
    network = Network(weights=weights, thresholds=(1, 1, -1), start=(0, 0, 1))
    assert solve(network, "binary-descent").value == -1
    assert (solve(network, LEARNING).solution, solve(network, LEARNING).value) == ([1, 1, 0], -2)

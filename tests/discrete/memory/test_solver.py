"""Hebb's rule, recall, and the ways in which recall fails."""

import numpy as np
import pytest

from solvers.discrete.examples import EXAMPLES
from solvers.discrete.memory.dynamics import as_spins, hebb, projection
from solvers.hopfield.engines.binary.wiring import field, new_neurons
from solvers.problems.networks import Patterns
from solvers.problems.samples import THREE_PICTURES
from solvers.trace import new_trace
from tests.discrete.runs import click, ended, neurons, started, view

SPINS = np.array([[2 * int(pixel) - 1 for pixel in pattern] for pattern in THREE_PICTURES.stored])


def cued(problem, cue):
    return Patterns(side=problem.side, stored=problem.stored, cue=cue)


def drawn(playhead):
    return "".join(map(str, neurons(playhead)))


def test_a_field_is_half_that_of_the_rule_for_spins():
    y = np.random.default_rng(0).integers(2, size=100)
    weights = SPINS.T @ SPINS - 3 * np.eye(100)
    wiring = started(THREE_PICTURES).solver.setup.wiring
    assert [2 * field(wiring, new_neurons(y), neuron) for neuron in range(100)] == list(weights @ (2 * y - 1))


@pytest.mark.parametrize("pattern", range(3))
def test_a_noisy_picture_is_recalled_as_the_energy_falls(pattern):
    problem, exact = cued(THREE_PICTURES, THREE_PICTURES.stored[pattern]), 0
    for seed in range(20):
        assert sum(a != b for a, b in zip(drawn(started(problem, seed)), problem.cue, strict=True)) == 20
        trace = new_trace(2)
        playhead = ended(problem, seed=seed, trace=trace)
        assert (np.diff(trace.curve(0)["value"]) <= 0).all()
        said = f"recalled pattern {pattern + 1} exactly" in str(view(playhead).sentence)
        assert said == (drawn(playhead) == problem.cue) == (trace.curve(1)["value"][-1] == 1)
        exact += said
    assert exact >= 18


def test_an_inverse_and_a_mixture_are_named():
    assert "pattern 2 inverted" in str(view(ended(THREE_PICTURES, noise=1)).sentence)
    patterns = np.random.default_rng(1).integers(2, size=(3, 400))
    stored = ["".join(map(str, pattern)) for pattern in patterns]
    mixture = "".join(map(str, patterns.sum(axis=0) // 2))
    playhead = ended(Patterns(side=20, stored=stored, cue=mixture), noise=0)
    assert drawn(playhead) == mixture
    assert "spurious" in str(view(playhead).sentence)


def test_a_wrong_pattern_is_named():
    edits = [
        click("set-neuron", *divmod(neuron, 10), int(pixel))
        for neuron, pixel in enumerate(THREE_PICTURES.stored[0])
    ]
    sentence = view(ended(THREE_PICTURES, edits=edits)).sentence
    assert "wrong pattern: 1, though the cue is most like 2" in str(sentence)


def test_overload_is_named_with_the_patterns_still_stable():
    problem = Patterns(side=10, stored=EXAMPLES["overloaded"].problem.stored[3:21], cue=THREE_PICTURES.cue)
    stable = sum(drawn(ended(cued(problem, cue), noise=0)) == cue for cue in problem.stored)
    assert 0 < stable < 18
    assert f"18 patterns where about 14 fit; {stable} still stable" in str(view(ended(problem)).sentence)


def test_an_empty_memory_leaves_the_cue_to_the_tie_rule():
    empty = Patterns(side=2, stored=(), cue="0110")
    assert [drawn(ended(empty, noise=0, ties=ties)) for ties in ("off", "on", "keep")] == [
        "0000",
        "1111",
        "0110",
    ]
    assert "Nothing is stored" in str(view(ended(empty), (1, 1)).sentence)


def thin(inked):
    return "".join(str(int(inked(*divmod(pixel, 10)))) for pixel in range(100))


THIN_LETTERS = (
    thin(lambda row, column: (row == 2 and 2 <= column <= 7) or (column == 4 and 2 <= row <= 7)),
    thin(lambda row, column: (row == 7 and 2 <= column <= 7) or (column == 2 and 2 <= row <= 7)),
    thin(lambda row, column: 2 <= row <= 7 and column in (row, 9 - row)),
)


@pytest.mark.parametrize("letter", THIN_LETTERS, ids="TLX")
def test_thin_letters_defeat_hebb_but_not_the_projection_rule_that_is_advised(letter):
    problem = Patterns(side=10, stored=THIN_LETTERS, cue=letter)
    blended = ended(problem, noise=0)
    assert drawn(blended) != letter
    assert "counting blank ones" in str(view(blended).sentence)
    assert sum(drawn(ended(problem, seed=seed, storage="projection")) == letter for seed in range(20)) >= 18


def test_the_projection_rule_is_hebbs_for_orthogonal_patterns():
    spins = as_spins(("1100", "1010"), 4)
    assert projection(spins) == pytest.approx(hebb(spins))


@pytest.mark.parametrize("stored", [(), ("0110", "0110", "1001"), ("0110", "0111")])
def test_the_projection_rule_copes_with_an_empty_memory_and_with_repeats(stored):
    playhead = started(Patterns(side=2, stored=stored, cue="0110"), storage="projection")
    assert playhead.solver.setup.stable == len(stored)

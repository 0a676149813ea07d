"""The small network: ties, clicks, cycles, the map of states and the table of theorems."""

import numpy as np
import pytest

from solvers import InputError
from solvers.discrete.examples import EXAMPLES
from solvers.discrete.network import dynamics
from solvers.problems.networks import Network
from solvers.problems.samples import THREE_NEURONS
from solvers.roles import Role
from solvers.runs.run import Edit
from solvers.view import States
from tests.discrete.runs import click, ended, neurons, started, view


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("ties", ["off", "on", "keep"])
def test_typed_decimals_tie(ties, start):
    problem = Network(
        weights=((0, 0.1, 0.2), (0.1, 0, 0), (0.2, 0, 0)), thresholds=(0.3, -1, -1), start=(start, 1, 1)
    )
    playhead = ended(problem, ties=ties)
    assert neurons(playhead)[0] == {"off": 0, "on": 1, "keep": start}[ties]
    assert str(view(playhead, (0, 0)).detail[1]).endswith("0.1·1 + 0.2·1 − 0.3 = 0")


def test_a_tiny_field_is_no_tie():
    assert neurons(ended(Network(weights=((0,),), thresholds=(-1e-30,), start=(0,)), ties="off")) == (1,)


def test_a_click_updates_that_neuron_by_the_rule():
    playhead = started(THREE_NEURONS, edits=[click("update-neuron", 0, 1, 0)])
    assert (neurons(playhead), playhead.step) == ((1, 1, 1), 0)
    assert "Neuron 2 has z = 1 and becomes 1: the energy falls from 4 to 3" in str(view(playhead).sentence)


@pytest.mark.parametrize("values", [(), (0, 3, 0), (0, -1, 0), (0, 0.5, 0), (1, 0, 0)])
def test_a_click_beside_the_neurons_is_refused(values):
    with pytest.raises(InputError, match="column from 0 to 2"):
        started(THREE_NEURONS, edits=[click("update-neuron", *values)])


def test_a_changed_rule_does_not_inherit_a_cycle():
    edit = Edit(step=3, parameters={"ties": "off"})
    assert ended(THREE_NEURONS, update="synchronous", ties="on").step == 3
    assert ended(THREE_NEURONS, edits=[edit], update="synchronous", ties="on").status == "finished"


def test_a_long_cycle_is_found_at_its_first_repeat():
    ring = np.roll(np.eye(12), 1, axis=0)
    ring[0] *= -1  # a twisted shift register
    problem = Network(weights=ring.tolist(), thresholds=[-0.5] + [0.5] * 11, start=[0] * 12)
    playhead = ended(problem, update="synchronous")
    assert (playhead.status, playhead.step) == ("cycling", 24)
    assert "24 steps ago" in str(view(playhead).sentence)
    assert not any(isinstance(layer, States) for layer in view(playhead).layers)


def test_a_random_order_stops_as_hopeless_only_where_it_is(monkeypatch):
    rng = np.random.default_rng(0)
    outcomes = set()
    for seed in range(60):
        weights, thresholds = rng.integers(-3, 4, (4, 4)).tolist(), rng.integers(-2, 3, 4).tolist()
        playhead = ended(
            Network(weights=weights, thresholds=thresholds, start=[0] * 4), seed=seed, update="random"
        )
        states = view(playhead).layers[1]
        reached = {states.present}
        for _ in range(16):
            reached |= {to for origin, to in states.transitions if origin in reached}
        assert bool(reached & set(states.equilibria)) == (playhead.status == "finished")
        assert (states.present in states.cyclic) == (playhead.status == "cycling")
        outcomes.add(playhead.status)
    assert outcomes == {"finished", "cycling"}
    monkeypatch.setattr(dynamics, "PATIENCE", 1)
    assert "have not found it" in str(view(ended(THREE_NEURONS, update="random", seed=0)).sentence)


def test_the_map_of_the_worked_example():
    states = view(started(THREE_NEURONS, update="synchronous", ties="on")).layers[1]
    assert states.energies.tolist() == [0, 3, 3, 5, 3, 4, 3, 3]
    assert (states.present, states.equilibria.tolist(), states.minima.tolist()) == (5, [0, 7], [0, 6, 7])
    assert {2, 4} <= set(states.cyclic)
    assert [5, 2] in states.transitions.tolist()
    assert not len(view(started(THREE_NEURONS, update="in-turn", ties="on")).layers[1].cyclic)
    chase = EXAMPLES["theorem-2-symmetric"].problem
    assert view(started(chase, update="in-turn")).layers[1].cyclic.tolist() == [0, 1, 2, 3]


def test_the_table_names_the_condition_that_fails():
    rows = view(started(THREE_NEURONS, ties="off")).layers[-1].rows
    assert [(str(row.cells[1]), row.role) for row in rows if row.role is not None] == [
        ("No: W is not positive definite", Role.INVALID),
        ("Not as stated (ties do not turn on), yet it holds", Role.VALID),
        ("No: ties do not keep their value", Role.INVALID),
        ("Yes", Role.VALID),
    ]
    offered = {row.example for row in rows if row.example}
    assert offered == {name for name in EXAMPLES if name.startswith("theorem")}

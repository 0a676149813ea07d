"""What tour solvers promise, for the discrete network and the memory."""

import pytest

from solvers.clock import STEP
from solvers.discrete.examples import EXAMPLES
from solvers.hopfield.engines.binary.update import UPDATES
from solvers.trace import new_trace
from tests.discrete.runs import ended, started, view
from tests.states import fingerprint


@pytest.mark.parametrize("update", UPDATES)
@pytest.mark.parametrize("name", EXAMPLES)
def test_watched_single_steps_and_copies_equal_one_long_run(name, update):
    example, trace = EXAMPLES[name], new_trace(2)
    settings = {**example.settings, "update": update}
    watched = started(example.problem, trace=trace, **settings)
    assert not watched.ended
    while not watched.ended:
        step = watched.step + 1
        watched.advance({STEP: step}, trace)
        assert watched.step == step
        if step < 20 or watched.ended:
            seen = view(watched, (step % 2, step % 13))
            assert all(each.render("zh") for each in (seen.sentence, *seen.detail))
            watched = watched.copy()
    assert fingerprint(watched) == fingerprint(ended(example.problem, **settings))
    assert trace.curve(0)["value"][-1] == pytest.approx(view(watched).levels[0])

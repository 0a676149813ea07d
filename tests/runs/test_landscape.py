import pytest

from solvers.clock import MINIMUM, STEP
from solvers.problems import presets
from solvers.registry import SOLVERS, solver_class
from solvers.runs.landscape import HasLandscape, Landscape
from solvers.runs.run import new_run
from solvers.runs.timeline import Timeline
from tests.runs.test_timeline import go
from tests.states import fingerprint


@pytest.mark.parametrize("name", [name for name in SOLVERS if issubclass(solver_class(name), HasLandscape)])
def test_the_landscape_is_the_charted_energy_along_the_run(name):
    timeline, landscape = Timeline(new_run(presets.classic(), name, seed=1)), Landscape()

    def charted():
        solver = timeline.playhead.solver
        return solver.observe(timeline.playhead.state, None).levels[solver.charts[0].series[0]]

    assert len(landscape.plot(timeline).lines) == 2
    go(timeline, MINIMUM, 1)
    stuck = charted()
    go(timeline, STEP, timeline.count(STEP) + 1)
    untouched = fingerprint(timeline.playhead)
    before, after, rise, _, ball = landscape.plot(timeline).lines
    assert fingerprint(timeline.playhead) == untouched
    assert before.y[0] == pytest.approx(stuck)
    assert after.y[0] == pytest.approx(charted()) == ball.y[0]
    assert rise.y[0] == before.y[0] < after.y[0] == rise.y[1]
    go(timeline, MINIMUM, 2)
    *_, now, ball = landscape.plot(timeline).lines
    assert (ball.x[0], ball.y[0]) == pytest.approx((now.x[-1], charted()))

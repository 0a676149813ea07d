"""Short ways to run the solvers that have no cities."""

from solvers.clock import STEP
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit, new_run
from solvers.solver import Action
from solvers.trace import NO_TRACE


def started(problem, seed=0, edits=(), trace=NO_TRACE, **settings):
    solver = {"network": "discrete", "patterns": "memory"}[problem.kind]
    return Playhead(new_run(problem, solver, settings, seed=seed).changed(edits=list(edits)), trace)


def ended(problem, **options):
    playhead = started(problem, **options)
    playhead.advance({STEP: 10**6}, options.get("trace", NO_TRACE))
    assert playhead.ended
    return playhead


def click(name, *values, step=0):
    return Edit(step=step, action=Action(name=name, values=values))


def view(playhead, focus=None):
    return playhead.solver.observe(playhead.state, focus)


def neurons(playhead):
    return tuple(playhead.state.best.tolist())

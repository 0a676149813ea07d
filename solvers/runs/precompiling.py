"""Compiling a solver's kernels, or loading them from the cache, before any clock runs.

A kernel is compiled with all that it calls, and its types depend on neither the size nor the metric of a
problem. So a whole run on a small sample covers them, but for those that Python calls only for a larger
problem. A solver calls these in its own `precompile`.
"""

from collections.abc import Iterator
from functools import cache

from solvers.clock import REST, STEP, WORK
from solvers.parameters import Settings, Value
from solvers.problems.samples import sample
from solvers.registry import solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.reading import HasEnergy
from solvers.runs.revisions import renewed
from solvers.runs.run import Edit, Run, new_run
from solvers.trace import new_trace

_WHOLE_RUN = {WORK: 3_000_000, REST: 1}  # a few milliseconds, in which a sample run meets every phase


@cache
def precompile(solver_name: str) -> None:
    """All that playing, watching and editing a run of this solver calls, with any settings."""
    if not (kind := solver_class(solver_name)).compiled:
        kind.load()
        return
    for settings in _choices(solver_name):
        run = _sample_run(solver_name, settings)
        trace = new_trace(len(solver_class(solver_name).series))
        playhead = Playhead(run.changed(edits=[Edit(step=2, parameters=run.parameters)]), trace)
        playhead.solver.precompile()
        for goal in ({STEP: 0}, {STEP: 1}, _WHOLE_RUN):
            playhead.advance(goal, trace)
            for focus in (None, (0, 1)):
                playhead.solver.observe(playhead.state, focus)
        if isinstance(solver := playhead.solver, HasEnergy):
            solver.energy_at(playhead.state, solver.neurons(playhead.state))


def precompile_for_solving(run: Run) -> None:
    """Only what this run calls when nobody watches, since a command waits for every kernel that is loaded."""
    if not (kind := solver_class(run.solver)).compiled:
        kind.load()
        return
    if run.edits:
        precompile(run.solver)
    choices = tuple(item for item in renewed(run).parameters.items() if isinstance(item[1], str | bool))
    _solve_sample(run.solver, choices)


@cache
def _solve_sample(solver_name: str, choices: tuple[tuple[str, Value], ...]) -> None:
    playhead = Playhead(_sample_run(solver_name, dict(choices)))
    playhead.solver.precompile()
    playhead.advance(_WHOLE_RUN)


def _sample_run(solver_name: str, settings: Settings) -> Run:
    return new_run(sample(solver_class(solver_name).problem_kinds[0]), solver_name, settings)


def _choices(solver_name: str) -> Iterator[Settings]:
    """The defaults, then each value that may pick another kernel."""
    model = solver_class(solver_name).parameters_model
    yield {}
    for name, control in model.controls().items():
        switches = (True, False) if model.model_fields[name].annotation is bool else ()
        for value in (*control.choices, *switches):
            yield {name: value}

"""Compiling a solver's kernels before anyone waits for them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from solvers.clock import REST, STEP, WORK
from solvers.parameters import Settings
from solvers.problems.samples import sample
from solvers.registry import solver_class
from solvers.runs.playhead import Playhead
from solvers.runs.revisions import renewed
from solvers.runs.run import Edit, Run, new_run
from solvers.trace import new_trace

_WORK = 3_000_000  # far enough for a toy run to reach its later phases


def precompile(solver_name: str) -> None:
    """Compile, or load from the cache, what playing, watching and editing a run of this solver calls."""
    for settings in _choices(solver_name):
        _rehearse(solver_name, settings)


def precompile_for_solving(run: Run) -> None:
    """Only what this run calls when nobody watches, since a command waits for every kernel that is loaded."""
    _start_toy(
        run.solver, tuple(item for item in renewed(run).parameters.items() if isinstance(item[1], str))
    )


@cache
def _start_toy(solver_name: str, choices: tuple[tuple[str, Any], ...]) -> None:
    Playhead(_toy(solver_name, dict(choices))).advance({WORK: 2000})


def _toy(solver_name: str, settings: Settings) -> Run:
    return new_run(sample(solver_class(solver_name).problem_kinds[0]), solver_name, settings)


def _choices(solver_name: str) -> Iterator[Settings]:
    """The defaults, then each value that may pick another kernel."""
    model = solver_class(solver_name).parameters_model
    yield {}
    for name, control in model.controls().items():
        switches = (True, False) if model.model_fields[name].annotation is bool else ()
        for value in (*control.choices, *switches):
            yield {name: value}


def _rehearse(solver_name: str, settings: Settings) -> None:
    run = _toy(solver_name, settings)
    trace = new_trace(len(solver_class(solver_name).series))
    playhead = Playhead(run.changed(edits=[Edit(step=2, parameters=run.parameters)]), trace)
    for goal in ({STEP: 0}, {STEP: 1}, {WORK: _WORK, REST: 1}):
        playhead.advance(goal, trace)
        for focus in (None, (0, 1)):
            playhead.solver.observe(playhead.state, focus)

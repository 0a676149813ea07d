"""Opening a saved run or a link, running it again, and starting a variation of it."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path

from solvers import formats, stored
from solvers.problems.cities import Cities
from solvers.result import Result
from solvers.revisions import RuleChanged, acting, renewed, rule_change
from solvers.run import Run, new_run, resolve_parameters
from solvers.solving import Budget, execute


def is_link(source: str | Path) -> bool:
    return stored.LINK_MARK in str(source) and not os.path.exists(source)


def open_run(source: str | Path) -> Result:
    """The result that a saved run or a link records. Nothing is solved."""
    return _with_warning(_read(source))


def _read(source: str | Path) -> Result:
    return stored.from_link(str(source)) if is_link(source) else stored.from_file(formats.read_file(source))


def load(source: str | Path, **options: object) -> Cities:
    """The cities in a file, a saved run or a link. The options are those of `ReadOptions`."""
    # Only a regular file is looked into first, since a pipe cannot be read twice.
    if is_link(source) or (os.path.isfile(source) and stored.is_saved_run(formats.read_file(source))):
        return _read(source).cities
    return formats.load(source, **options)


def replay(result: Result) -> Result:
    """Solve the same run afresh, with its edits, to the same step, by its solver's present rule."""
    return execute(_with_warning(result).run, Budget(steps=result.steps))


def _with_warning(result: Result) -> Result:
    if remark := rule_change(result.run, result.length):
        warnings.warn(str(remark), RuleChanged, stacklevel=3)
    return result


def varied(result: Result, solver: str | None, seed: int | None, settings: Mapping[str, object]) -> Run:
    """The result's own run if these change nothing. Else a new one, on the problem as the edits left it."""
    run = result.run
    solver, seed = solver or run.solver, run.seed if seed is None else seed
    if (solver, seed) == (run.solver, run.seed) and not _changes(run, settings):
        return run
    problem = result.cities if isinstance(run.problem, Cities) else run.problem
    layers = [run.parameters, *(edit.parameters for edit in result.edits)] if solver == run.solver else []
    kept = {name: value for layer in layers for name, value in layer.items()}
    return new_run(problem, solver, {**acting(solver, kept), **settings}, seed)


def _changes(run: Run, settings: Mapping[str, object]) -> bool:
    """Settings may be text, so they are compared once converted."""
    if not settings:
        return False
    run = renewed(run)
    before = resolve_parameters(run.problem, run.solver, run.parameters)
    return before != resolve_parameters(run.problem, run.solver, {**run.parameters, **settings})

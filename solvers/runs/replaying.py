"""Running a stored result again, and starting a variation of it."""

import warnings
from collections.abc import Mapping

from solvers.problems.cities import Cities
from solvers.runs.result import Result
from solvers.runs.revisions import RuleChanged, acting, lacks_code, renewed, rule_change
from solvers.runs.run import Run, new_run, resolve_parameters
from solvers.runs.solving import Budget, execute


def replay(result: Result) -> Result:
    """Solve the same run afresh, with its edits, to the same step, by its solver's present rule."""
    return execute(with_rule_warning(result).run, Budget(steps=result.steps))


def with_rule_warning(result: Result) -> Result:
    if not lacks_code(result.run) and (remark := rule_change(result.run, result.length)):
        warnings.warn(str(remark), RuleChanged, stacklevel=3)
    return result


def varied(result: Result, solver: str | None, seed: int | None, settings: Mapping[str, object]) -> Run:
    """The result's own run if these change nothing. Else a new one, on the problem as the edits left it."""
    run = result.run
    solver, seed = solver or run.solver, run.seed if seed is None else seed
    same = solver == run.solver and getattr(solver, "algorithm", None) == getattr(
        run.solver, "algorithm", None
    )
    if same and seed == run.seed and not _changes(run, settings):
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

"""`solve`, `start` and `optimum` as users call them, with cities in any form that `load` takes."""

from solvers.bounds import methods
from solvers.bounds.best_known import Yardstick
from solvers.formats.loading import cities_in
from solvers.formats.options import ReadOptions
from solvers.problems.kinds import Problem
from solvers.registry import Named, default_solver, named_solver
from solvers.runs.result import Result
from solvers.runs.run import new_run
from solvers.runs.solving import Budget, execute
from solvers.runs.stepper import Stepper


def solve(
    problem: object,
    solver: Named | None = None,
    *,
    seed: int = 0,
    time_limit: float | None = None,
    steps: int | None = None,
    **parameters: object,
) -> Result:
    """Solve a problem, or the cities in whatever `load` takes. Other keywords are solver parameters."""
    if not isinstance(problem, Problem):
        problem = cities_in(problem, ReadOptions(), stacklevel=3)
    budget = Budget.checked({"time_limit": time_limit, "steps": steps})
    return execute(new_run(problem, _solver_for(problem, solver), parameters, seed), budget)


def start(problem: object, solver: Named | None = None, *, seed: int = 0, **parameters: object) -> Stepper:
    """The run that `solve` would make, at step 0, for the caller to step."""
    if not isinstance(problem, Problem):
        problem = cities_in(problem, ReadOptions(), stacklevel=3)
    return Stepper(new_run(problem, _solver_for(problem, solver), parameters, seed))


def _solver_for(problem: Problem, solver: Named | None) -> str:
    return default_solver(problem.kind) if solver is None else named_solver(solver)


def optimum(cities: object, seconds: float = methods.SECONDS) -> Yardstick:
    """The optimal tour, or the best one found and a lower bound if `seconds` are too few for a proof."""
    return methods.optimum(cities_in(cities, ReadOptions(), stacklevel=3), seconds)

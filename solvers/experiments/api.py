"""An experiment in one call."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

import numpy as np

from solvers.experiments.execution.executors import engine
from solvers.experiments.experiment import Experiment
from solvers.experiments.plan import Plan
from solvers.formats.loading import cities_in
from solvers.formats.options import ReadOptions
from solvers.own.loading import several
from solvers.problems.kinds import Problem
from solvers.registry import BUILT_IN, Named, default_solver, solver_class

Entry = Named | tuple[Named, Mapping[str, object]]  # a solver, perhaps with settings of its own


def experiment(
    problem: object = None,
    solver: Named | Sequence[Entry] | None = None,
    *,
    runs: int = 100,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    sweep: Mapping[str, Iterable[object]] = {},
    fresh_cities: int | None = None,
    learning_steps: int | None = None,
    time_limit: float | None = None,
    steps: int | None = None,
    **parameters: object,
) -> Experiment:
    """Run each solver with `runs` seeds. Other keywords are parameters, for each solver that has them."""
    if problem is not None and not isinstance(problem, Problem):
        problem = cities_in(problem, ReadOptions(), stacklevel=3)
    if solver is None:
        solver = default_solver("cities" if problem is None else problem.kind)
    plan = Plan.checked(
        {
            "problem": problem,
            "fresh_cities": fresh_cities,
            "contenders": contenders(
                solver if isinstance(solver, list | tuple) else [cast(Named, solver)], parameters
            ),
            "runs": runs,
            "seed": seed,
            "budget": {"time_limit": time_limit, "steps": steps},
            "sweep": [{"parameter": name, "values": [*map(_plain, sweep[name])]} for name in sweep],
            "learning_steps": learning_steps,
        }
    )
    with engine(workers, scheduler) as (executor, count):
        made = Experiment(plan, executor, count)
        made.run()
    return made


def contenders(entries: Sequence[Entry], shared: Mapping[str, object]) -> list[dict[str, object]]:
    """A shared setting goes to each solver that has it. One that none has goes to all, to be refused."""
    given = [entry if isinstance(entry, tuple | list) else (entry, {}) for entry in entries]
    pairs = [(solver, own) for named, own in given for solver in _solvers(named)]
    unknown = set(shared).difference(*(_parameter_names(solver) for solver, _ in pairs))

    def settings(solver: str, own: Mapping[str, object]) -> dict[str, object]:
        taken = {name: shared[name] for name in shared if name in _parameter_names(solver) or name in unknown}
        return {name: _plain(value) for name, value in {**taken, **own}.items()}

    return [{"solver": solver, "settings": settings(solver, own)} for solver, own in pairs]


def _solvers(named: Named) -> list[str]:
    """A built-in's name wins over a folder of that name."""
    return [named] if isinstance(named, str) and named in BUILT_IN else several(named)


def _parameter_names(solver: str) -> Iterable[str]:
    return solver_class(solver).parameters_model.model_fields


def _plain(value: object) -> object:
    return value.item() if isinstance(value, np.generic) else value

"""Who takes part in a race or an experiment, and on which problem."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from solvers.experiments import Contender
from solvers.problems.presets import classic
from solvers.registry import default_solver, solver_class
from solvers.runs.revisions import acting
from solvers.runs.run import Run, Seed, fits, new_run
from solvers.runs.scoring import TaggedComparable
from solvers.validation import Model

LETTERS = "ABCD"
MOST_CONTENDERS = len(LETTERS)
Contenders = Annotated[tuple[Contender, ...], Field(min_length=1, max_length=MOST_CONTENDERS)]


class Lineup(Model):
    problem: TaggedComparable = Field(default_factory=classic)
    contenders: Contenders
    seed: Seed = 0

    def runs(self) -> list[Run]:
        return [new_run(self.problem, each.solver, each.settings, self.seed) for each in self.contenders]

    def changed(self, **fields: object) -> Self:
        return self.checked({**dict(self), **fields})

    def renewed(self) -> Self:
        """Without the settings that have been retired since a tab stored it."""
        entries = [contender(each.solver, acting(each.solver, each.settings)) for each in self.contenders]
        return self.changed(contenders=entries)

    @property
    def mismatched(self) -> bool:
        """Whether every contender is for another kind of problem."""
        return not any(
            self.problem.kind in solver_class(each.solver).problem_kinds for each in self.contenders
        )

    def fitted(self) -> Self:
        """With the default solver in place of any that cannot take this problem."""
        default = contender(default_solver(self.problem.kind))
        able = [each if fits(self.problem, each.solver) else default for each in self.contenders]
        return self.changed(contenders=able)


def contender(solver: str, settings: Mapping[str, object] = {}) -> Contender:
    return Contender.checked({"solver": solver, "settings": settings})

"""Who takes part in a race or an experiment, and on which cities."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field

from solvers.experiments import Contender
from solvers.problems.cities import Cities
from solvers.problems.presets import classic
from solvers.registry import DEFAULT_SOLVER
from solvers.runs.revisions import acting
from solvers.runs.run import Run, Seed, fits, new_run
from solvers.validation import Model

LETTERS = "ABCD"
MOST_CONTENDERS = len(LETTERS)
Contenders = Annotated[tuple[Contender, ...], Field(min_length=1, max_length=MOST_CONTENDERS)]


class Lineup(Model):
    problem: Cities = Field(default_factory=classic)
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

    def fitted(self) -> Self:
        """With the default solver in place of any that cannot take these cities."""
        able = [
            each if fits(self.problem, each.solver) else contender(DEFAULT_SOLVER) for each in self.contenders
        ]
        return self.changed(contenders=able)


def contender(solver: str, settings: Mapping[str, object] = {}) -> Contender:
    return Contender.checked({"solver": solver, "settings": settings})

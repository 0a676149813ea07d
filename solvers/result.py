"""What a run came to."""

from typing import Any, Literal, Self

from pydantic import model_validator

from solvers.problems.city_checks import checked_tour
from solvers.run import Run, Step
from solvers.validation import Model

Outcome = Literal["finished", "invalid", "diverged", "cycling", "time-limit", "step-limit"]


class Result(Model):
    run: Run
    status: Outcome
    tour: list[int] | None  # the best valid tour, as 0-based positions in the input
    length: float | None
    neurons: list[int] | None = None  # the final state, where the problem is not a tour
    steps: Step  # solving the same run for this many steps repeats the result
    seconds: float = 0.0

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.tour is not None:
            checked_tour(self.tour, len(self.run.problem))
        return self

    def summary(self) -> dict[str, Any]:
        """The object that `tourscape solve --json` prints."""
        return {
            "cities": len(self.run.problem),
            "solver": self.run.solver,
            "parameters": self.run.parameters,
            "seed": self.run.seed,
            **self.model_dump(exclude={"run", "neurons"}),
        }

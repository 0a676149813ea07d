"""Every kind of problem, as one type."""

from typing import Annotated, TypeAlias

from pydantic import Field

from solvers.problems.cities import Cities
from solvers.problems.networks import Network, Patterns, Queens

Problem: TypeAlias = Cities | Network | Patterns | Queens
TaggedProblem = Annotated[Problem, Field(discriminator="kind")]

"""Every kind of problem, as one type."""

from typing import Annotated, TypeAlias

from pydantic import Field

from solvers.problems.binary.general import BinaryProblem
from solvers.problems.binary.graphs import Colouring, MaxCut
from solvers.problems.binary.queens import Queens
from solvers.problems.binary.sudoku import Sudoku
from solvers.problems.cities import Cities
from solvers.problems.networks import Network, Patterns

Problem: TypeAlias = Cities | Network | Patterns | Queens | Sudoku | Colouring | MaxCut | BinaryProblem
TaggedProblem = Annotated[Problem, Field(discriminator="kind")]

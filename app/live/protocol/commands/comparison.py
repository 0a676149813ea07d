"""Commands of the race and the experiment."""

from itertools import pairwise
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator

from app.live.protocol.commands.fields import Index
from app.live.protocol.lineup import Contenders, Lineup
from solvers.experiments import Axis
from solvers.experiments.route_table import TabulatedSteps
from solvers.runs.run import Step
from solvers.runs.solving import Budget
from solvers.validation import Model


def _in_order(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    if any(earlier > later for earlier, later in pairwise(edge for span in spans for edge in span)):
        raise ValueError("spans overlap")
    return spans


class SetContenders(Model):
    type: Literal["contenders"]
    contenders: Contenders


class StartExperiment(Model):
    """The fields are those of `Plan`, but for the last two, with which a page brings a result back."""

    type: Literal["start"]
    runs: int
    fresh_cities: int | None = None
    budget: Budget = Budget()
    sweep: tuple[Axis, ...] = ()
    learning_steps: int | None = None
    lineup: Lineup | None = None  # instead of the room's
    only: list[Annotated[list[tuple[Step, Step]], AfterValidator(_in_order)]] | None = (
        None  # see `Experiment`
    )


class CancelExperiment(Model):
    type: Literal["cancel"]


class ListTrials(Model):
    type: Literal["trials"]
    group: Index = 0
    order: Literal["seed", "length"] = "seed"
    start: Step = 0


class TabulateLearning(Model):
    """The paper's table, through one run of each contender."""

    type: Literal["tabulate"]
    learning_steps: TabulatedSteps
    lineup: Lineup | None = None  # instead of the room's


class TakeResults(Model):
    """A trial, a row of the paper's table or a race's lane, to open in Explore; or all results, as a file."""

    type: Literal["take"]
    what: Literal["trial", "row", "lane", "csv", "json"]
    index: Step = 0
    contender: Index = 0


ComparisonCommand: TypeAlias = (
    SetContenders | StartExperiment | CancelExperiment | ListTrials | TabulateLearning | TakeResults
)

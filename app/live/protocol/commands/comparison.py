"""Commands of the race and the experiment."""

from typing import Literal, TypeAlias

from app.live.protocol.commands.fields import Index
from app.live.protocol.lineup import Contenders
from solvers.experiments import Axis
from solvers.experiments.route_table import TabulatedSteps
from solvers.runs.run import Step
from solvers.runs.solving import Budget
from solvers.validation import Model


class SetContenders(Model):
    type: Literal["contenders"]
    contenders: Contenders


class StartExperiment(Model):
    """On the room's line-up. The other fields are those of `Plan`."""

    type: Literal["start"]
    runs: int
    fresh_cities: int | None = None
    budget: Budget = Budget()
    sweep: tuple[Axis, ...] = ()
    learning_steps: int | None = None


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


class TakeResults(Model):
    """One trial or one row of the paper's table, to open in Explore; or all results, as a file."""

    type: Literal["take"]
    what: Literal["trial", "row", "csv", "json"]
    index: Step = 0
    contender: Index = 0


ComparisonCommand: TypeAlias = (
    SetContenders | StartExperiment | CancelExperiment | ListTrials | TabulateLearning | TakeResults
)

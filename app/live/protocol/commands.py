"""Everything that a page may say to the server."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError

from app.live.protocol.lineup import Contenders, Lineup
from solvers import limits
from solvers.experiments import Axis
from solvers.experiments.route_table import TabulatedSteps
from solvers.parameters import Settings
from solvers.problems.kinds import TaggedProblem
from solvers.runs.run import Place, Run, Seed, Step
from solvers.runs.solving import Budget
from solvers.solver import Action
from solvers.text import InputError, Language
from solvers.validation import TOO_LONG, Model, input_error

SLOWEST, FLAT_OUT = -4, 10  # speeds are powers of two of a unit's pace

Index = Annotated[int, Field(ge=0, le=limits.CITIES)]
Word = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]
Tour = Annotated[tuple[Index, ...], Field(max_length=limits.CITIES)]
Speed = Annotated[float, Field(ge=SLOWEST, le=FLAT_OUT)]


class Hello(Model):
    """The first message. With the room's key a page controls it; without, it follows."""

    type: Literal["hello"]
    key: Word = ""
    shelf: Annotated[str, Field(pattern="^(explore|network|race|experiment)(-embedded)?$")] = "explore"


class LessonStep(Model):
    name: Word
    step: Annotated[int, Field(ge=1, le=limits.LESSON_STEPS)]


class Present(Model):
    """Let followers see this room, or stop."""

    type: Literal["present"]
    on: bool
    lesson: LessonStep | None = None  # that the room is part of


class Ping(Model):
    """A page that has heard nothing for a while asks whether the line is still there."""

    type: Literal["ping"]


class Ack(Model):
    """A message has been drawn, so another may come."""

    type: Literal["credit"]


class Open(Model):
    """Show one of these at this step; with none, the opening example."""

    type: Literal["open"]
    run: Run | None = None
    example: Word = ""
    race: Lineup | None = None
    experiment: Lineup | None = None
    stored: str = ""  # a link, or the text of a saved run; beside `run`, only its result is shown
    step: Step = 0
    unit: Index | None = None
    speed: Speed = 0.0


class Press(Model):
    type: Literal["play", "pause", "step", "step-back", "next-minimum", "finish", "reset"]


class Seek(Model):
    type: Literal["seek"]
    step: Step


class Pace(Model):
    type: Literal["pace"]
    unit: Index | None = None
    speed: Speed | None = None


class Reseed(Model):
    type: Literal["seed"]
    seed: Seed | None = None


class ChooseSolver(Model):
    type: Literal["solver"]
    name: Word


class SetParameters(Model):
    """Over the present values, or over the defaults."""

    type: Literal["set"]
    parameters: Settings
    from_defaults: bool = False


class Act(Model):
    type: Literal["act"]
    action: Action


class Point(Model):
    type: Literal["point"]
    at: tuple[Index, Index] | None


class ShowLandscape(Model):
    """It costs a replay, so it is only worked out while someone looks."""

    type: Literal["landscape"]
    shown: bool


class OpenExample(Model):
    type: Literal["example"]
    name: Word


class HandTour(Model):
    type: Literal["hand"]
    tour: Tour


class Polish(Model):
    """Start local search from the best tour so far, or from the one drawn by hand."""

    type: Literal["polish"]
    by_hand: bool = False


class Export(Model):
    type: Literal["export"]
    what: Literal["link", "run", "tour-csv", "tour-tsplib", "trace", "python", "command"]
    recorded: bool = False  # the result that was opened, in place of the run as it plays
    language: Language = "en"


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
    contender: Index = 0  # whose table the row is in


class Branch(Model):
    """A copy of the run, for a follower to go on with."""

    type: Literal["branch"]


class SetChallenge(Model):
    type: Literal["challenge"]
    open: bool


class Submit(Model):
    type: Literal["submit"]
    entrant: Word
    nickname: Annotated[str, Field(max_length=limits.NICKNAME_CHARACTERS)]
    tour: Tour


class ExportBoard(Model):
    type: Literal["board"]
    language: Language = "en"


class AddCity(Model):
    type: Literal["add-city"]
    place: Place


class MoveCity(Model):
    type: Literal["move-city"]
    city: Index
    place: Place
    continues: bool = False  # the same drag as the last move, and so the same undo step


class DeleteCity(Model):
    type: Literal["delete-city"]
    city: Index


class ChoosePreset(Model):
    type: Literal["preset"]
    name: Word
    count: Annotated[int, Field(ge=1, le=limits.CITIES)] = 12
    seed: Seed | None = None


class SetProblem(Model):
    type: Literal["problem"]
    problem: TaggedProblem


class Revise(Model):
    type: Literal["clear", "undo", "redo"]


ProblemCommand: TypeAlias = AddCity | MoveCity | DeleteCity | ChoosePreset | SetProblem | Revise
RunCommand: TypeAlias = Open | OpenExample | Reseed | ChooseSolver | SetParameters | Act | Polish
ComparisonCommand: TypeAlias = (
    SetContenders | StartExperiment | CancelExperiment | ListTrials | TabulateLearning | TakeResults
)
ViewCommand: TypeAlias = Press | Seek | Pace | Point | ShowLandscape | HandTour | Export
ClassCommand: TypeAlias = Branch | SetChallenge | Submit | ExportBoard
Command: TypeAlias = ClassCommand | ViewCommand | RunCommand | ProblemCommand | ComparisonCommand
# What can make a room take much more memory at one stroke.
Enlarging: TypeAlias = Open | ChooseSolver | ChoosePreset | SetProblem | SetContenders | StartExperiment
Incoming: TypeAlias = Hello | Ping | Ack | Present | Command

_INCOMING: TypeAdapter[Incoming] = TypeAdapter(Annotated[Incoming, Field(discriminator="type")])


def parse(message: str | bytes, limit: int = limits.MESSAGE_BYTES) -> Incoming:
    if len(message) > limit:
        raise InputError(TOO_LONG(name="message", max_length=limit))
    try:
        return _INCOMING.validate_json(message)
    except ValidationError as error:
        raise input_error(error) from None


def supersedes(later: Command, earlier: Command) -> bool:
    """Whether a waiting command can be skipped, as when a pointer moves faster than the room works."""
    match later, earlier:
        case (Seek(), Seek()) | (Point(), Point()):
            return True
        case MoveCity(continues=True), MoveCity(continues=True):
            return True
        case SetParameters(from_defaults=False), SetParameters(from_defaults=False):
            return later.parameters.keys() == earlier.parameters.keys()
    return False
